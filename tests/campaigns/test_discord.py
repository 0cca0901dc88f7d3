import pytest

from app.campaigns.notifying import notifier
from app.campaigns.notifying.messages import packed, plain
from app.config import Config
from tests.api import blockade
from tests.discord import error
from tests.servers import eventually

EL = "123456789012345678"


def put(campaign, what, by="GM", **body):
    return campaign.client.put(
        f"/api/campaigns/{campaign.id}/discord/{what}", json=body, headers=campaign.headers(by)
    )


@pytest.fixture
def channel(discord):
    return discord.channel()


@pytest.fixture
def table(client, channel, monkeypatch):
    monkeypatch.setattr(notifier, "GATHER_SECONDS", 0.01)
    campaign = blockade(client, real_dice=True)
    put(campaign, "webhook", url=channel.address).raise_for_status()
    channel.hears("now posted to Discord")
    return campaign


def offer(table, terms="We turn back."):
    table.do("concession.offer", by="El", character="El", to="Follower 1", terms=terms)


def test_results_and_verdicts_are_posted_once(table, channel):
    table.do("roll.declare", by="Donna", character="Donna", stakes="Climb", contested=False)
    table.do("roll.ready", by="Donna", character="Donna", dice=[6, 4], key="ready")
    table.do("roll.ready", by="Donna", character="Donna", dice=[6, 4], key="ready")
    offer(table)
    table.do("concession.reject", character="Follower 1")
    table.do("vote.close", verdict="fair")

    channel.hears("The GM rules the offer fair")
    assert channel.text.count("Donna rolls 10") == 1


def test_only_someone_who_gave_their_own_id_is_pinged(table, channel):
    put(table, "user", by="El", user_id=EL).raise_for_status()
    offer(table, f"@everyone <@{EL}>")
    assert channel.hears("Waiting for GM to answer")["allowed_mentions"] == {"parse": [], "users": []}

    table.do("concession.accept", character="Follower 1")

    call = channel.hears(f"Waiting for <@{EL}> to narrate: <http://testserver/c/{table.id}>")
    assert call["allowed_mentions"] == {"parse": [], "users": [EL]}
    assert table.get("/discord", by="Donna").json()["user_id"] is None


def test_something_unrelated_calls_nobody_again(table, channel):
    offer(table)
    channel.hears("Waiting for GM")
    table.do("character.adjust", character="Frank", stamina=-1)
    table.do("conflict.end")

    channel.hears("Nobody wins")
    assert channel.text.count("Waiting for GM") == 1


def test_it_hears_only_what_a_spectator_may(table, channel):
    table.do("character.create", name="Thorn Warden", stamina=9, visibility="hidden")
    table.do("undo")
    table.do("encounter.set", every=1, chance=6)
    table.do("chat.say", text="/roll 2d6 for the ambush")
    for _ in range(7):
        table.do("turn.pass", character=table.view()["conflict"]["turn"])
    table.do("conflict.end")

    channel.hears("Nobody wins")
    assert "Encounter check" in table.get("/events").text
    assert not any(secret in channel.text for secret in ("Thorn", "ncounter", "takes back", "ambush"))


def test_an_anonymous_vote_is_posted_the_same_whoever_gave_which_verdict(client, discord, monkeypatch):
    monkeypatch.setattr(notifier, "GATHER_SECONDS", 0.01)

    def posted(ballots, verdicts):
        table, channel = blockade(client, ballots=ballots), discord.channel()
        put(table, "webhook", url=channel.address).raise_for_status()
        channel.hears("now posted to Discord")
        offer(table)
        table.do("concession.reject", character="Follower 1")
        for by, verdict in zip(table.seats, verdicts, strict=True):
            table.do("vote.cast", by, verdict=verdict)
        table.do("conflict.end")
        channel.hears("Nobody wins")
        return [line for line in channel.text.splitlines() if "Waiting for" not in line]

    one, other = ["unfair", "fair", "fair", "abstain"], ["fair", "abstain", "unfair", "fair"]
    anonymous = posted("anonymous", one)

    assert any("2 fair, 1 unfair" in line for line in anonymous)
    assert anonymous == posted("anonymous", other)
    assert posted("named", one) != posted("named", other)


def test_the_address_is_never_shown_again(table, channel):
    token = channel.path.rpartition("/")[2]
    for by in ("GM", "El"):
        roads = [table.get(path, by) for path in ("", "/events", "/discord")] + [table.page("/discord", by)]
        assert all(road.is_success and token not in road.text for road in roads)
    assert put(table, "webhook", by="El", url=None).status_code == 403


@pytest.mark.parametrize(
    "start",
    [
        "http://discord.com/api",
        "https://discord.com.example/api",
        "https://notdiscord.com/api",
        "https://discord.com@example.test/api",
        "https://discord.com:444/api",
        "https://example.test/?https://discord.com/api",
        "https://discord.com/api/../elsewhere",
    ],
)
def test_only_discords_own_addresses_are_accepted(client, channel, start):
    campaign = blockade(client, start=False)

    assert put(campaign, "webhook", url=start + channel.path).status_code == 422
    assert campaign.get("/discord").json()["connected"] is False


def test_a_name_is_not_a_user_id(table):
    assert "number" in put(table, "user", by="El", user_id="el#1234").json()["detail"]


def test_a_redirect_is_not_followed(table, channel, discord):
    elsewhere = discord.channel()
    channel.replies.append((307, {"Location": discord.url + elsewhere.path}))
    offer(table)
    eventually(lambda: not channel.replies)
    table.do("conflict.end")

    channel.hears("Nobody wins")
    assert not elsewhere.requests


@pytest.mark.parametrize(
    "reply",
    [
        (429, {"Retry-After": "0.4"}),
        (429, {"Retry-After": "400"}, {"retry_after": 0.4}),
        (204, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "0.4"}),
    ],
)
def test_it_waits_as_long_as_discord_asks_and_loses_nothing(table, channel, reply):
    channel.replies.append(reply)
    offer(table)
    eventually(lambda: len(channel.requests) > 1)
    table.do("conflict.end")

    channel.hears("Nobody wins")
    assert channel.requests[2][0] - channel.requests[1][0] >= 0.39
    assert channel.text.count("We turn back") == 1


def test_play_goes_on_while_discord_hangs(table, channel):
    channel.open.clear()
    offer(table)
    channel.hears("We turn back")

    table.do("conflict.end")

    assert "Nobody wins" not in channel.text
    channel.open.set()
    channel.hears("Nobody wins")


@pytest.mark.parametrize("reply", [error(404, 10015), error(401, 50027), error(400, 10003), (404, {})])
def test_a_deleted_webhook_or_thread_is_not_tried_again_and_the_gm_is_told(table, channel, reply):
    channel.replies.append(reply)
    offer(table)
    eventually(lambda: table.get("/discord").json()["refused"])
    table.do("conflict.end")
    eventually(lambda: table.id not in table.client.app.state.library.notifier._outboxes)

    assert len(channel.requests) == 2
    assert "no longer knows" in table.page("/discord").text


@pytest.mark.parametrize(
    ("replies", "words"),
    [
        ([(403, {})], "403 Forbidden"),
        ([error(400, 200000)], "error code 200000"),
        ([error(403, 160005)], "thread is locked"),
        ([error(400, 220001), error(400, 40067)], "without a tag"),
        ([(500, {})], "500"),
        ([(429, {"Retry-After": "0.01"})] * 4, "429"),
        ([None], "did not answer"),
    ],
)
def test_any_other_failure_is_shown_until_a_post_gets_through(table, channel, replies, words):
    channel.replies += replies
    table.do("session.start", title="Dusk")

    assert words in eventually(lambda: table.get("/discord").json()["failure"])
    assert words in table.page("/discord").text

    table.do("session.start", title="Dawn")
    channel.hears("Dawn")
    eventually(lambda: table.get("/discord").json()["failure"] is None)


def test_a_new_webhook_is_not_blamed_for_the_old_ones_failure(table, channel, discord):
    channel.deleted, new = True, discord.channel()
    channel.open.clear()
    offer(table)
    eventually(lambda: len(channel.requests) == 2)
    put(table, "webhook", url=new.address).raise_for_status()
    new.open.clear()

    channel.open.set()
    new.hears("now posted to Discord")

    status = table.get("/discord").json()
    new.open.set()
    assert (status["refused"], status["failure"]) == (False, None)


@pytest.mark.parametrize("fault", ["deleted", "cut short"])
def test_a_webhook_that_discord_does_not_know_is_refused_and_the_old_one_stays(
    table, channel, discord, fault
):
    new = discord.channel()
    new.deleted = fault == "deleted"

    reply = put(table, "webhook", url=new.address if new.deleted else new.address[:-1])

    assert (reply.status_code, reply.json()["code"]) == (422, "unknown_webhook")
    offer(table)
    channel.hears("We turn back")


def test_in_a_forum_one_post_is_made_and_holds_all_that_follows(table, discord):
    forum = discord.channel(forum=True)
    table.do("campaign.update", name="The Long Road " * 8)
    put(table, "webhook", url=forum.address).raise_for_status()
    opening = forum.hears("now posted to Discord")

    offer(table)

    later = forum.hears("We turn back")
    assert opening["thread_name"].startswith("The Long Road")
    assert list(forum.threads.values()) == [[opening, later]]


@pytest.mark.parametrize("query", ["?thread_id={}", "?wait=true&thread_id={}", "/?thread_id={}&wait=false"])
def test_a_thread_that_the_address_names_is_used(table, discord, query):
    forum = discord.channel(forum=True)
    forum.threads[EL] = []

    put(table, "webhook", url=forum.address + query.format(EL)).raise_for_status()

    assert [forum.hears("now posted to Discord")] == forum.threads[EL]


def test_discord_itself_is_always_spoken_to_in_version_10(monkeypatch):
    monkeypatch.delenv("CONCEDE_DISCORD_API")
    given = [{}, {"discord_api": "https://discord.com/api/"}]

    assert {Config(database_url="unused", **one).discord_api for one in given} == {
        "https://discord.com/api/v10"
    }


def test_users_words_stay_words():
    assert (
        plain("# **Hi**\n[me](https://x.test) @here :joy:")
        == r"\# \*\*Hi\*\* \[me\](https\://x.test) \@here \:joy:"
    )


def test_no_message_is_longer_than_discord_allows():
    lines = [plain("*" * 10_000), plain("🎲" * 10_000), *(f"line {n}" for n in range(500))]

    messages = list(packed(lines))

    assert max(len(message.encode("utf-16-le")) // 2 for message in messages) <= 2000
    assert "\n".join(messages).splitlines() == lines
