"""Nothing that is entered in a sheet or a list is lost on saving."""

import pytest

from app.web import forms
from tests.archive import parsed
from tests.ferry import crossing, dice

SENTENCE = (
    "Because I grew up among the wreckers of the Sound,\nI get +2 when I Sneakily create an advantage "
    "from fog, rocks or a false light on the shore."
)


@pytest.fixture
def ferry(client):
    return crossing(client)


def save(ferry, fields):
    headers = ferry.headers() | {"HX-Request": "true"}
    return ferry.client.post(f"/c/{ferry.id}/editor", data={"name": "Pilot"} | fields, headers=headers)


def test_a_stunt_that_is_only_a_sentence_is_kept_whole_and_shown_once(ferry):
    save(ferry, {"stunts.0.name": "", "stunts.0.bonus": "", "stunts.0.text": SENTENCE})

    pilot = ferry.character("Pilot")
    (stunt,) = pilot["stunts"]
    assert (stunt["name"], stunt["text"]) == ("Because I grew up among the wreckers of…", SENTENCE)
    for page in (ferry.page(f"/cards/{pilot['id']}"), ferry.page("/editor", character=pilot["id"])):
        assert parsed(page.text).text().count("Because I grew up") == 1


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"stunts.0.name": "", "stunts.0.bonus": "2"}, "needs a name or a text"),
        ({"skills.0.name": "", "skills.0.rating": "3"}, "has a rating and no name"),
        (
            {
                "skills.0.name": "Fight",
                "skills.0.rating": "3",
                "skills.1.name": "Fight",
                "skills.1.rating": "1",
            },
            "Fight is listed twice",
        ),
    ],
)
def test_a_row_that_cannot_be_kept_is_refused(ferry, fields, refusal):
    reply = save(ferry, fields)

    assert (reply.status_code, refusal in reply.text) == (422, True)


@pytest.mark.parametrize(
    ("rows", "untouched", "entered"),
    [
        ("traits", {"grade": "1"}, {"grade": "3"}),
        ("items", {"grade": "0", "load": "0", "stowed": "false"}, {"load": "2"}),
        ("items", {"grade": "0", "load": "0", "stowed": "false"}, {"stowed": "true"}),
        ("items", {"grade": "0", "load": "0", "stowed": "false"}, {"grade": "1"}),
        ("stunts", {"id": "s1", "bonus": "", "text": ""}, {"text": "0"}),
        ("tracks", {"boxes": "1, 2", "skill": ""}, {"skill": "Rapport"}),
    ],
)
def test_a_row_with_no_name_is_dropped_only_if_it_is_untouched(rows, untouched, entered):
    def read(row):
        return forms.nested({f"{rows}.0.{column}": value for column, value in ({"name": ""} | row).items()})

    assert (read(untouched)[rows], len(read(untouched | entered)[rows])) == ([], 1)


@pytest.mark.parametrize("whose", ["campaign", "character"])
@pytest.mark.parametrize(
    "tracks",
    [
        [{"name": "body", "boxes": [1, 2]}, {"name": "mental", "boxes": [1, 2]}],
        [{"name": "body", "boxes": [1, 2], "was": "physical"}],
    ],
)
def test_a_renamed_track_keeps_its_ticks(ferry, whose, tracks):
    ferry.do("stress.mark", character="Mara", track="physical", box=2)
    if whose == "campaign":
        ferry.do("campaign.customize", tracks=tracks)
    else:
        ferry.do("character.update", character="Mara", tracks=tracks)

    assert ferry.character("Mara")["stress"]["body"] == [False, True]


def test_a_mental_attack_still_lands_on_the_renamed_mental_track(ferry):
    tracks = [{"name": "body", "skill": "Physique"}, {"name": "nerve", "skill": "Will"}]
    ferry.do("campaign.customize", tracks=[track | {"boxes": [1, 2]} for track in tracks])
    attack = {"action": "attack", "skill": "Provoke", "target": "Deckhand", "track": "mental"}
    ferry.do("roll.declare", character="Mara", **attack, dice=dice(1))
    ferry.do("roll.decline", character="Deckhand")
    for who in ("Mara", "Deckhand"):
        ferry.do("roll.ready", character=who)
    ferry.do("harm.take", character="Deckhand", boxes=[1])

    assert ferry.character("Deckhand")["stress"] == {"body": [False, False], "nerve": [True, False]}


def test_tracks_and_slots_sent_back_after_the_sheet_has_changed_still_follow_its_skills(ferry):
    read = ferry.character("Mara")
    ferry.do("character.update", "Mara", character="Mara", skills={"Physique": 5})

    ferry.do("character.update", character="Mara", tracks=read["tracks"], slots=read["slots"])
    now = ferry.character("Mara")
    assert (now["tracks"][0]["boxes"], len(now["slots"])) == ([1, 2, 3, 4], 4)

    read["tracks"][0]["boxes"] = [1, 2]
    ferry.do("character.update", character="Mara", tracks=read["tracks"])
    assert ferry.character("Mara")["tracks"][0]["boxes"] == [1, 2]


def test_the_log_gives_both_names_of_a_renamed_aspect(ferry):
    first, *others = ferry.character("Mara")["aspects"]
    ferry.do("character.update", character="Mara", aspects=[first | {"name": "Retired smuggler"}, *others])

    assert "Best smuggler on the Sound → Retired smuggler" in parsed(ferry.page().text).text()
