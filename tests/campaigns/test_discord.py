import pytest

from app.campaigns.herald import herald
from app.campaigns.herald.messages import packed, plain
from tests.api import blockade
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
    monkeypatch.setattr(herald, "GATHER_SECONDS", 0.01)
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
    [(429, {"Retry-After": "0.4"}), (204, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "0.4"})],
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


def test_a_deleted_webhook_is_not_tried_again_and_the_gm_is_told(table, channel):
    channel.replies.append((404, {}))
    offer(table)
    eventually(lambda: table.get("/discord").json()["refused"])
    table.do("conflict.end")
    eventually(lambda: table.id not in table.client.app.state.library.herald._outboxes)

    assert len(channel.requests) == 2
    assert "no longer knows" in table.page("/discord").text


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
