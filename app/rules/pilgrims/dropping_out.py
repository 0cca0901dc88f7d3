"""When someone can no longer keep their part in a Roll that is still being built."""

from app.rules.core import ledger
from app.rules.pilgrims import roll
from app.rules.pilgrims.justifications import strike
from app.rules.pilgrims.stamina import unpromised
from app.rules.pilgrims.state import PilgrimsGame, Source, open_roll, stamina
from app.rules.values import Id


def drop_out(game: PilgrimsGame, character: Id) -> None:
    opened = open_roll(game.state)
    own_side = opened.side_of(character)
    if character == opened.initiator:
        game.record(roll.RollDropped(cancelled=False))
        return
    if own_side and own_side.roller == character:
        game.record(roll.SideDropped(character))
        return
    for side in opened.sides:
        for given in side.justifications:
            if character == given.helps or (
                character == given.character and given.source is not Source.EARLIER_HELP
            ):
                strike(game, side, given)
    if own_side:
        game.record(roll.SteppedOut(character))


def strike_what_is_unpaid(game: PilgrimsGame) -> None:
    """What can no longer be paid for, the latest first. The GM or a vote may have taken it."""
    for side in open_roll(game.state).sides:
        for given in reversed(side.justifications):
            short_of_stamina = given.stamina_cost and unpromised(game.state, given.character) < 0
            if short_of_stamina or (
                given.source is Source.FATE_POINT and ledger.spendable(game, given.character) < 0
            ):
                strike(game, side, given)


def drop_broken_promises(game: PilgrimsGame) -> None:
    strike_what_is_unpaid(game)
    for character in [who for side in open_roll(game.state).sides for who in side.characters]:
        opened = game.state.own.roll
        if opened and opened.side_of(character) and not stamina(game.state, character):
            drop_out(game, character)
