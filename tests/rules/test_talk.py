import pytest

from app.rules.engine.log import NOBODY
from app.rules.refusal import AgainstRules, Forbidden, Invalid, Refusal
from app.rules.rulesets import RULESETS
from app.rules.state import Role
from app.views.story import lines_of
from tests.playing import Playing


@pytest.fixture(params=["pilgrims", "fate"])
def table(request):
    """Zoë plays Inès d’Arcy, Sam plays Brak, and the GM has Voss and the hidden Warden."""
    table = Playing(request.param)
    sheet = {"stamina": 6} if request.param == "pilgrims" else {}
    for seat in ("Zoë", "Sam"):
        table.seat(seat)
    table.seat("Watcher", Role.SPECTATOR)
    table.make = lambda by, name, **more: table.do("character.create", by, name=name, **sheet, **more)
    table.make("Zoë", "Inès d’Arcy")
    table.make("Sam", "Brak")
    table.make("GM", "Voss")
    table.make("GM", "Warden", visibility="hidden")
    return table


def say(table, by, text, **fields):
    """The line's text, and who reads it: "all", or the one seat besides the GM, or None."""
    table.do("chat.say", by, text=text, **fields)
    (line,) = lines_of(table.passages[-1])
    return line.gm, "all" if line.table else line.whisper.seat


def refusal(table, by, text, **fields):
    seq = table.state.seq
    with pytest.raises(Refusal) as refused:
        table.do("chat.say", by, text=text, **fields)
    assert table.state.seq == seq
    return refused.value


@pytest.mark.parametrize(
    "start",
    [
        *("/w Zoë", "/w zoe", "/W ZOE:", "/w @Zoë,", "/whisper Zoë", "/msg zoe", "/tell zoe", "／ｗ　Zoë"),
        *("/w Inès d’Arcy", "/w ines  d'arcy", '/w "Ines d\'Arcy"', "/w “Inès d’Arcy”", "/w 'Ines d'Arcy'"),
        *("/w [Zoë]", " /w Zoe\u0308\n"),
    ],
)
def test_a_seat_is_named_in_any_way_that_people_write_it(table, start):
    assert say(table, "GM", f"{start} The seal.\nYou know it.") == (
        "GM (to Zoë): The seal.\nYou know it.",
        "zoë",
    )


@pytest.mark.parametrize("start", ["/w gm", "/w GM", "/w the GM", "/w Voss", "/gm", "/wgm"])
@pytest.mark.parametrize("by", ["Sam", "Watcher"])
def test_anyone_whispers_to_the_gm(table, by, start):
    assert say(table, by, f"{start} I lie.") == (f"{by} (to the GM): I lie.", by.lower())


def test_a_player_called_gm_gets_nobodys_whispers(table):
    table.do("seat.update", "Zoë", seat="zoë", name="GM")

    assert say(table, "Sam", "/w gm I lie.")[1] == "sam"
    assert say(table, "GM", "/w gm A note.")[1] is None


@pytest.mark.parametrize(
    ("by", "text", "why"),
    [
        ("GM", "/w Zed hush", "Nobody here is called “Zed”"),
        ("GM", "/w Ines hush", "Nobody here is called “Ines”"),
        ("GM", "/w Samuel hush", "Nobody here is called “Samuel”"),
        ("GM", "/w Voss hush", "No player has Voss"),
        ("GM", "/w Sam", "Write your words after “Sam”"),
        ("GM", "/w Sam one\n/w Zoë two", "send each by itself"),
        ("GM", "/blindroll 2d6", "send each by itself"),
        ("GM", "/gmroll lots", "Write dice like /gmroll 2d6+1"),
        ("Sam", "/w Zoë hush", "only to the GM"),
        ("Sam", "/w Inès d’Arcy hush", "only to the GM"),
        ("Sam", "/w Brak hush", "only to the GM"),
    ],
)
def test_what_is_in_doubt_is_refused_with_the_reason(table, by, text, why):
    refused = refusal(table, by, text)

    assert (type(refused), refused.code) == (Invalid, "no_whispers")
    assert why in refused.detail


def test_a_name_that_two_could_answer_to_is_refused(table):
    table.make("Sam", "Zoë")
    table.make("Zoë", "Sam Spade")

    assert "more than one" in refusal(table, "GM", "/w zoe hush").detail
    assert "for Sam or for Sam Spade" in refusal(table, "GM", "/w Sam Spade did it").detail
    assert say(table, "GM", '/w "Sam" Spade did it') == ("GM (to Sam): Spade did it", "sam")
    assert say(table, "GM", '/w "Sam Spade" did it') == ("GM (to Zoë): did it", "zoë")


def test_of_one_seats_two_names_the_longer_is_taken(table):
    table.make("Sam", "Sam Spade")

    assert say(table, "GM", "/w Sam Spade run") == ("GM (to Sam): run", "sam")


def test_a_hidden_name_is_answered_as_an_unknown_one(table):
    assert refusal(table, "Sam", "/w Warden hush").detail == refusal(table, "Sam", "/w Zed hush").detail


def test_a_whisper_by_its_field_and_never_to_another_player_or_a_seat_that_has_gone(table):
    assert say(table, "GM", "Hush", to="sam") == ("GM (to Sam): Hush", "sam")
    assert say(table, "GM", "/w Zoë Hush", to="sam")[1] == "zoë"
    assert refusal(table, "Zoë", "Hush", to="sam").code == "no_whispers"
    table.do("seat.remove", seat="sam")
    assert refusal(table, "GM", "Hush", to="sam").code == "no_whispers"


@pytest.mark.parametrize(
    ("by", "text", "to", "who", "reader"),
    [
        ("Sam", "/gmroll 2d6+1", None, "Sam (to the GM)", "sam"),
        ("Sam", "/gr 2d6+1", None, "Sam (to the GM)", "sam"),
        ("Sam", "/roll 2d6+1", "gm", "Sam (to the GM)", "sam"),
        ("GM", "/gmroll 2d6+1", None, "GM", None),
        ("GM", "/gmroll 2d6+1", "sam", "GM", None),
        ("GM", "/w Brak /roll 2d6+1", None, "GM (to Sam)", "sam"),
    ],
)
def test_secret_rolls(table, by, text, to, who, reader):
    table.dice.faces = [2, 5]

    assert say(table, by, text, to=to) == (f"{who} rolls 2d6+1: 2 +5 +1 = 8.", reader)


def test_voices_and_narration_aloud_and_whispered(table):
    assert say(table, "Sam", "Move.", character="Brak") == ("Brak: Move.", "all")
    assert say(table, "GM", "Move.", character="Brak") == ("Brak: Move. (Played by the GM.)", "all")
    assert say(table, "GM", "Rain.", narration=True) == ("Rain.", "all")
    assert say(table, "GM", "/w Sam Run.", character="Voss") == ("Voss (to Sam): Run.", "sam")
    assert say(table, "GM", "A chill.", narration=True, to="sam") == ("(To Sam) A chill.", "sam")


def test_only_ones_own_voice_and_never_a_hidden_one(table):
    assert refusal(table, "GM", "Boo", character="Warden").code == "hidden_speaker"
    assert refusal(table, "GM", "/w Sam Boo", character="Warden").code == "hidden_speaker"
    assert refusal(table, "Sam", "Boo", character="Warden").code == "not_found"
    assert refusal(table, "Sam", "Boo", character="Voss").code == "not_yours"
    assert refusal(table, "Sam", "Boo", narration=True).code == "gm_only"
    assert refusal(table, "GM", "Boo", narration=True, character="Voss").code == "invalid"
    table.do("seat.update", "GM", seat="sam", role="spectator")
    assert refusal(table, "Sam", "Boo", character="Brak").code == "spectator"


def test_a_pause_holds_up_the_players_moves_until_the_gm_lifts_it(table):
    opens = "initiator" in RULESETS[table.state.table.ruleset].commands["conflict.start"].model_fields
    parties = [{"name": name, "characters": [table.id(name)]} for name in ("Brak", "Voss")]
    table.do("conflict.start", objective="Out", parties=parties, **({"initiator": "Brak"} if opens else {}))
    if table.waiting != [("Brak", "turn")]:
        table.do("turn.pass", character="Voss")
    table.do("pause.call", "Watcher")
    table.do("pause.call", "Sam")

    assert [(one.entry.seat, one.entry.events[0].type) for one in table.passages[-2:]] == [
        (NOBODY, "pause.called"),
        (NOBODY, "nothing_changed"),
    ]
    with pytest.raises(AgainstRules, match="Play is paused"):
        table.do("turn.pass", character="Brak")
    with pytest.raises(Forbidden):
        table.do("pause.lift", "Sam")
    table.do("chat.say", "Sam", text="/w gm Less blood, please.")
    table.do("seat.update", "Sam", seat="sam", name="Samuel")
    table.do("character.update", character="Brak", name="Brakk")
    table.do("undo")
    assert (table.state.table.paused, table.names([table.id("Brak")])) == (True, ["Brak"])
    table.do("pause.lift")
    table.do("turn.pass", character="Brak")
