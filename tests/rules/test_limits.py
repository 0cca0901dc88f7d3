import pytest

from app.rules.engine import problems
from app.rules.refusal import Invalid
from app.rules.rulesets import RULESETS


@pytest.mark.parametrize(
    ("type", "field", "limit", "others"),
    [
        ("character.create", "name", 120, {"stamina": 1}),
        ("character.create", "gm_notes", 50_000, {"name": "Mule", "stamina": 1}),
        ("chat.say", "text", 10_000, {}),
        ("concession.offer", "terms", 10_000, {"character": "El", "to": "Follower 1"}),
    ],
)
def test_a_text_is_kept_whole_or_refused_with_its_limit(blockade, type, field, limit, others):
    with blockade.refused("invalid", Invalid) as refusal:
        blockade.do(type, **others, **{field: "🐺" * (limit + 1)})
    assert f"{limit:,} characters" in refusal.value.detail

    blockade.do(type, **others, **{field: "🐺" * limit})

    assert "🐺" * limit in blockade.passages[-1].entry.events[0].to_json()


def test_numbers_on_a_sheet_stay_within_9999(camp):
    camp.create("Giant", stamina=9_999, fate_points=-9_999)

    with camp.refused("invalid", Invalid):
        camp.create("Titan", stamina=10_000)
    with camp.refused("invalid", Invalid):
        camp.do("character.adjust", character="Giant", fate_points=-1)


def test_a_campaign_has_fifty_seats(camp):
    for number in range(46):
        camp.seat(f"Guest {number}")

    with camp.refused("limit"):
        camp.seat("One more")


def test_a_campaign_has_two_thousand_characters(camp):
    for count in [200] * 9 + [194]:
        camp.do("character.copy", character="Follower 1", count=count)
        camp.passages.clear()

    with camp.refused("limit"):
        camp.create("One more")
    with camp.refused("limit"):
        camp.do("character.copy", character="Donna")


def test_a_conflict_has_two_hundred_characters(camp):
    camp.do("character.copy", character="Follower 1", count=197)
    horde = [f"Follower {number}" for number in range(1, 201)]
    with camp.refused("limit"):
        camp.start(parties={"Pilgrims": ["Donna"], "Followers": horde})

    camp.start(parties={"Pilgrims": ["Donna"], "Followers": horde[1:]})

    with camp.refused("limit"):
        camp.add("El", "Pilgrims")


def test_a_conflict_has_two_hundred_parties(blockade):
    for number in range(198):
        blockade.remove("El")
        blockade.add("El", f"Sect {number}", new_party=True)
    blockade.remove("El")

    with blockade.refused("limit"):
        blockade.add("El", "One more", new_party=True)


def test_a_sheet_has_five_hundred_traits_and_items_together(camp):
    traits, items = [{"name": "Knack", "grade": 1}] * 250, [{"name": "Pebble"}] * 250
    camp.create("Hoarder", traits=traits, items=items)

    with camp.refused("invalid", Invalid):
        camp.do("scar.give", character="Hoarder", name="Stoop", grade=-1)
    with camp.refused("invalid", Invalid):
        camp.do("character.update", character="Hoarder", items=[*items, {"name": "Straw"}])


@pytest.mark.parametrize(
    ("limit", "type", "fields"),
    [
        (100, "consequence.record", {"character": "El", "name": "Bruise", "severity": "mild"}),
        (200, "effect.add", {"name": "Smoke", "rounds": 1}),
        (1_000, "roll.justify", {"character": "Donna", "label": "Luck", "modifier": 1}),
    ],
)
def test_nothing_else_grows_without_end(blockade, limit, type, fields):
    blockade.declare("Donna")
    for _ in range(limit):
        blockade.do(type, **fields)

    with blockade.refused("limit"):
        blockade.do(type, **fields)


@pytest.mark.parametrize(
    ("type", "fields", "sentence"),
    [
        ("chat.say", {}, "Text is needed."),
        ("roll.declare", {"character": "x", "contested": False}, "Stakes are needed."),
        ("chat.say", {"text": " \n"}, "Text cannot be empty."),
        ("chat.say", {"text": "a\x00"}, "Text cannot hold a NUL character."),
        ("chat.say", {"text": "\ud800"}, "Text holds a broken character."),
        ("chat.say", {"text": "a", "\x00": 1}, "“?” is not a field that belongs here."),
        ("rest", {"characters": "El"}, "Characters must be a list."),
        ("session.start", {"title": "a\x85b"}, "Title must be one line, with no tabs or control characters."),
        ("roll.push", {"character": "a", "times": 0}, "The number of pushes must be at least 1."),
        (
            "campaign.update",
            {"settings": {"harm": 3}},
            "The setting “harm” must be true, false or one of the setting's choices.",
        ),
    ],
)
def test_a_malformed_command_gets_a_sentence(type, fields, sentence):
    with pytest.raises(Invalid) as refusal:
        problems.read(RULESETS["pilgrims"].commands[type], fields)

    assert refusal.value.detail == sentence
