import pytest

from app.rules.engine.deciding import objection
from app.rules.engine.waiting import waiting
from app.rules.refusal import Forbidden, Invalid, Unknown
from app.rules.rulesets import RULESETS
from app.rules.state import Role

FOR_THE_GM = {
    *("character.adjust", "consequence.record", "consequence.clear", "scar.give", "effect.add"),
    *("conflict.start", "conflict.add", "conflict.remove", "conflict.end", "roll.throw", "vote.close"),
    *("seat.remove", "rest", "session.start", "undo"),
}


@pytest.mark.parametrize("type", sorted(FOR_THE_GM))
def test_a_player_cannot_give_the_gms_commands(blockade, type):
    with blockade.refused("gm_only", Forbidden):
        blockade.run(blockade.state.table.seats["donna"], blockade.ruleset.commands[type].model_construct())


def test_a_spectator_may_only_chat_and_pause(blockade):
    blockade.seat("Watcher", Role.SPECTATOR)
    watcher = blockade.state.table.seats["watcher"]
    blockade.do("chat.say", by="Watcher", text="Go, Donna!")

    assert blockade.happened("chat.said")[0].seat == "watcher"
    for type, command in RULESETS["pilgrims"].commands.items():
        if type not in ("chat.say", "pause.call"):
            assert (
                objection(blockade.state, watcher, command.model_construct()) == "A spectator can only chat."
            )


@pytest.mark.parametrize(
    ("type", "fields"),
    [("seat.update", {"away": True}), ("seat.update", {"role": "spectator"}), ("seat.remove", {})],
)
def test_the_gm_is_asked_in_place_of_a_player_who_is_not_there(blockade, type, fields):
    assert [wait.seat for wait in waiting(blockade.state)] == ["donna"]

    blockade.do(type, seat="donna", **fields)

    assert [wait.seat for wait in waiting(blockade.state)] == ["gm"]


def test_a_player_changes_only_their_own_name_and_presence(blockade):
    blockade.do("seat.update", by="Donna", seat="donna", name="Dee", away=True)
    blockade.do("seat.update", by="Donna", seat="donna", away=False)

    seat = blockade.state.table.seats["donna"]
    assert (seat.name, seat.away, seat.role) == ("Dee", False, "player")
    with blockade.refused("gm_only", Forbidden):
        blockade.do("seat.update", by="Donna", seat="frank", away=True)
    with blockade.refused("gm_only", Forbidden):
        blockade.do("seat.update", by="Donna", seat="donna", role="gm")
    with blockade.refused("not_found", Unknown):
        blockade.do("seat.update", seat="nobody", away=True)


def test_a_campaign_is_never_left_without_a_gm(blockade):
    with blockade.refused("last_gm"):
        blockade.do("seat.remove", seat="gm")
    with blockade.refused("last_gm"):
        blockade.do("seat.update", seat="gm", role="player")
    with blockade.refused("already_gm"):
        blockade.do("seat.hand_over", seat="gm")


def test_the_gms_characters_go_with_the_gms_seat(blockade):
    blockade.do("seat.hand_over", seat="frank")
    blockade.pass_until("Follower 1")

    assert [wait.seat for wait in waiting(blockade.state)] == ["frank"]
    with blockade.refused("not_yours", Forbidden):
        blockade.do("turn.pass", by="GM", character="Follower 1")


def test_changing_one_setting_keeps_the_others(camp):
    at_first = camp.state.table.settings
    assert (at_first["real_dice"], at_first["negotiators_vote"], at_first["harm"]) == (False, True, "each")

    camp.do("campaign.update", settings={"harm": "shared"})
    camp.do("campaign.update", settings={"real_dice": True})

    assert camp.state.table.settings == {**at_first, "real_dice": True, "harm": "shared"}


@pytest.mark.parametrize("settings", [{"harm": "none"}, {"preset": "core"}, {"real_dice": [1]}])
def test_a_setting_that_the_ruleset_lacks_is_refused(camp, settings):
    with camp.refused("invalid", Invalid):
        camp.do("campaign.update", settings=settings)
