"""The state that every run of a forecast starts from."""

from random import Random

from app.rules import limits
from app.rules.core import ending, leaving, scenes, setup
from app.rules.core.plain_play import PlainPlay
from app.rules.engine.activities import ACTIVITIES
from app.rules.engine.game import Game
from app.rules.refusal import AgainstRules, Unknown
from app.rules.rulesets import ruleset_of
from app.rules.state import State
from app.rules.values import Id


def plain_play(state: State) -> type[PlainPlay]:
    plain = ruleset_of(state).plain_play
    if plain is None:
        raise AgainstRules("no_forecast", "This ruleset has no forecast.")
    return plain


def starting_state(state: State, prepared: Id | None = None) -> State:
    """The running conflict with any bargaining broken off, or a prepared one as it would begin now."""
    game = Game(plain_play(state).sealed(state), ruleset_of(state), state.gm, Random("start"))
    if prepared:
        _begin(game, prepared)
    else:
        conflict = game.conflict()
        _require_forecastable(len(conflict.parties), len(conflict.present))
        if state.play.concession:
            leaving.lapse_concession(game)
            ending.end_if_unopposed(game)
    for activity in ACTIVITIES:
        activity.carry_on(game)
    return game.state


def _begin(game: Game, prepared: Id) -> None:
    play = game.state.play
    laid_out, plan = play.prepared.get(prepared), play.plans.get(prepared)
    if laid_out is None:
        raise (
            AgainstRules("no_conflict", "That scene has no conflict.")
            if plan
            else Unknown("prepared conflict")
        )
    _require_forecastable(len(laid_out.parties), sum(len(party.characters) for party in laid_out.parties))
    if game.state.running:
        ending.end(game, None, "called")
    elif game.state.open_rolls:
        game.ruleset.close_conflict(game)
    if plan:
        scenes.begin(game, plan.but(countdowns=()))
    else:
        setup.start(game, laid_out)


def _require_forecastable(parties: int, characters: int) -> None:
    if parties < 2:
        raise AgainstRules(
            "no_forecast", "Against a situation the GM says when it is won, so there is nothing to forecast."
        )
    if characters > limits.FORECAST_CHARACTERS:
        raise AgainstRules(
            "limit",
            f"This conflict is too large to forecast: it has {characters} characters, "
            f"and the limit is {limits.FORECAST_CHARACTERS}.",
        )
