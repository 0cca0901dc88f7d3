import pytest

from app.rules.refusal import Forbidden, Invalid, Unknown
from app.rules.state import Role


def test_a_players_character_starts_open_with_three_points_and_a_gms_veiled_with_one(camp):
    assert camp.fate_points("Donna", "Follower 1") == (3, 1)
    assert [camp.character(name).visibility for name in ("Donna", "Follower 1")] == ["open", "veiled"]


def test_the_first_fate_points_are_a_transfer_from_the_bank(camp):
    mule = camp.create("Mule", seat="donna")

    (paid,) = camp.happened("points.transferred")
    assert (paid.source, paid.target, paid.amount, paid.reason) == ("bank", mule, 3, "a new character")


@pytest.mark.parametrize(
    "field",
    [
        {"fate_points": 9},
        {"visibility": "hidden"},
        {"gm_notes": "x"},
        {"seat": "frank"},
        {"claimable": True},
        {"slots": ["severe"]},
    ],
)
def test_some_fields_are_for_the_gm_alone(camp, field):
    with camp.refused("gm_only", Forbidden):
        camp.create("Mule", by="Donna", **field)
    with camp.refused("gm_only", Forbidden):
        camp.do("character.update", by="Donna", character="Donna", **field)


def test_a_player_edits_only_their_own(camp):
    with camp.refused("not_yours", Forbidden):
        camp.do("character.update", by="Donna", character="Frank", name="Fred")


def test_a_hidden_character_is_answered_as_an_unknown_one(camp):
    camp.create("Warden", visibility="hidden")
    answers = []
    for character in ("Warden", "nobody"):
        with camp.refused("not_found", Unknown) as refusal:
            camp.do("character.update", by="Donna", character=character, name="Found you")
        answers.append(refusal.value.detail)

    assert answers[0] == answers[1]


@pytest.mark.parametrize("change", [{"visibility": "hidden"}, {"retired": True}])
def test_nobody_vanishes_from_a_conflict(blockade, change):
    with blockade.refused("in_play"):
        blockade.do("character.update", character="Follower 1", **change)


def test_a_retired_character_is_out_of_play(camp):
    camp.do("character.update", character="El", retired=True)

    with camp.refused("retired"):
        camp.start()
    with camp.refused("retired"):
        camp.declare("El", contested=False)


def test_a_spectator_is_given_no_character(camp):
    with camp.refused("not_a_player"):
        camp.create("Mule", seat=camp.seat("Watcher", Role.SPECTATOR))


def test_a_prepared_character_is_claimed_once(camp):
    camp.create("Scout", claimable=True)
    camp.do("character.claim", by="Frank", character="Scout")

    assert (camp.character("Scout").seat, camp.fate_points("Scout")) == ("frank", (3,))
    with camp.refused("not_claimable"):
        camp.do("character.claim", by="El", character="Scout")


def test_a_character_given_to_a_player_is_opened_and_gains_the_three_slots(camp):
    camp.do("character.update", character="Follower 1", seat="el")

    assert camp.character("Follower 1").visibility == "open"
    assert camp.sheet("Follower 1").slots == ("mild", "moderate", "severe")


def test_copies_are_numbered_fresh_and_have_things_of_their_own(camp):
    camp.set_stamina("Follower 1", 2)
    camp.wound("Follower 1", "Split bark")
    camp.do("character.copy", character="Follower 1", count=2)

    assert (camp.stamina("Follower 4", "Follower 5"), camp.fate_points("Follower 5")) == ((6, 6), (1,))
    assert camp.character("Follower 4").consequences == ()
    assert len({camp.item(f"Follower {n}", "Quarterstaff").id for n in (1, 4, 5)}) == 3


def test_a_group_is_numbered_from_one(camp):
    mule = camp.do("character.create", name="Mule", stamina=4)
    camp.do("character.copy", character=mule, count=2, as_group=True)

    assert camp.stamina("Mule 1", "Mule 2", "Mule 3") == (4, 4, 4)


def test_a_group_made_during_a_conflict_enters_beside_its_original(blockade):
    copy = blockade.do("character.copy", character="Follower 1", as_group=True)

    assert (blockade.state.name(copy), blockade.state.conflict.members[copy]) == ("Follower 4", "Followers")


def test_the_gm_records_and_clears_consequences_slot_or_no_slot(camp):
    camp.wound("Follower 1", "Split bark", "severe")
    camp.wound("Follower 1", "Scorched", "severe")
    camp.do("consequence.clear", character="Follower 1", consequence="Split bark")

    assert [held.name for held in camp.character("Follower 1").consequences] == ["Scorched"]
    with camp.refused("not_found", Unknown):
        camp.do("consequence.clear", character="Donna", consequence="Scorched")
    with camp.refused("invalid", Invalid):
        camp.wound("Donna", "Doomed", "fatal")


def test_a_game_session_raises_players_to_three_and_lowers_nobody(camp):
    for name, points in {"Donna": -1, "Frank": 5, "El": 2, "Follower 1": 0}.items():
        camp.set_fate_points(name, points)
    camp.do("session.start", title="The ford")

    assert camp.fate_points("Donna", "Frank", "El", "Follower 1") == (3, 5, 3, 0)
    assert [paid.amount for paid in camp.happened("points.transferred")] == [4, 1]


@pytest.mark.parametrize("name", ["a.b", 'O\'Neil "Ox"', "<b>Bold</b>", "🐺", "זאב", "Donna"])
def test_any_name_is_kept_as_typed(camp, name):
    made = camp.create(name)

    assert camp.state.name(made) == name


def test_a_wrong_claim_is_given_back_for_someone_else_to_make(camp):
    camp.create("Scout", claimable=True)
    camp.do("character.claim", by="Frank", character="Scout")
    with camp.refused("not_yours", Forbidden):
        camp.do("character.release", by="El", character="Scout")

    camp.do("character.release", by="Frank", character="Scout")
    with camp.refused("not_claimed"):
        camp.do("character.release", by="GM", character="Scout")
    camp.do("character.claim", by="El", character="Scout")

    assert camp.character("Scout").seat == "el"
