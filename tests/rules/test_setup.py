import pytest

from app.rules.refusal import Invalid, Unknown
from tests.blockade import FOLLOWERS, PILGRIMS


def prepare(table, **fields):
    parties = [{"name": "Pilgrims", "characters": table.id(PILGRIMS)}]
    fields = {"objective": "Cross", "initiator": "El", "parties": parties, "situation": "The ford", **fields}
    return table.do("conflict.prepare", **fields)


def test_a_conflict_needs_opposition(camp):
    with camp.refused("no_opposition"):
        camp.start(parties={"Pilgrims": PILGRIMS})


@pytest.mark.parametrize(
    "layout",
    [
        {"parties": {"Pilgrims": PILGRIMS, "Followers": ["Donna"]}},
        {"parties": {"Pilgrims": PILGRIMS, "Followers": []}},
        {"parties": {"Pilgrims": PILGRIMS}, "situation": "Pilgrims"},
    ],
    ids=["in-two-parties", "empty-party", "one-name-twice"],
)
def test_a_muddled_layout_is_refused(camp, layout):
    with camp.refused("invalid", Invalid):
        camp.start(**layout)


def test_the_initiator_is_in_a_party(camp):
    with camp.refused("not_in_conflict"):
        camp.start(parties={"Pilgrims": ["El"], "Followers": FOLLOWERS})


def test_no_conflict_starts_over_an_open_roll(camp):
    camp.declare("El", contested=False)

    with camp.refused("roll_open"):
        camp.start()


def test_one_conflict_runs_at_a_time_and_others_may_be_prepared(blockade):
    ford = prepare(blockade)
    with blockade.refused("conflict_running"):
        blockade.do("conflict.begin", prepared=ford)

    blockade.do("conflict.end")
    blockade.do("conflict.begin", prepared=ford)

    assert (blockade.conflict.situation, blockade.turn, blockade.state.play.prepared) == (
        "The ford",
        "El",
        {},
    )


def test_a_prepared_conflict_can_be_changed_and_discarded(camp):
    ford = prepare(camp)
    prepare(camp, prepared=ford, objective="Swim")
    assert [setup.objective for setup in camp.state.play.prepared.values()] == ["Swim"]

    camp.do("conflict.discard", prepared=ford)

    with camp.refused("not_found", Unknown):
        camp.do("conflict.begin", prepared=ford)


def test_a_hidden_character_stays_so_while_prepared_and_is_veiled_on_entering(camp):
    for name in ("Warden", "Wolf"):
        camp.create(name, visibility="hidden")
    ambush = prepare(
        camp, initiator="Warden", parties=[{"name": "Thorns", "characters": camp.id(["Warden"])}]
    )
    assert camp.character("Warden").hidden

    camp.do("conflict.begin", prepared=ambush)
    camp.add("Wolf", "Thorns")

    assert [camp.character(name).visibility for name in ("Warden", "Wolf")] == ["veiled", "veiled"]


def test_a_newcomer_joins_a_party_that_exists_unless_a_new_one_is_asked_for(blockade):
    blockade.create("Wolf")
    with blockade.refused("invalid", Invalid):
        blockade.add("Wolf", "Wolves")

    blockade.add("Wolf", "Wolves", new_party=True)

    assert blockade.conflict.parties == ("Pilgrims", "Followers", "Wolves")
    with blockade.refused("in_play"):
        blockade.add("Wolf", "Followers")


def test_someone_taken_out_can_be_brought_back(blockade):
    blockade.offer("El", to="Follower 1")
    blockade.accept("Follower 1")
    blockade.narrate("El")
    blockade.add("El", "Followers")

    assert (blockade.taken_out, blockade.conflict.members[blockade.id("El")]) == ([], "Followers")
