"""What a character can do with a Turn, or between conflicts."""

from collections.abc import Iterable

from app.rules.core.turns import Interact, Pass
from app.rules.pilgrims import actions, roll
from app.rules.pilgrims.justifications import habit_of
from app.rules.pilgrims.stakes import Declare
from app.rules.pilgrims.state import Habit, Own, PilgrimsSettings, PilgrimsState, stamina
from app.rules.values import Id, Value
from app.views.part import Choice, Move, Named, Piece
from app.views.pilgrims import previews
from app.views.viewer import MOST_CHOICES, WORDS, Viewer
from app.views.words import listed, signed

LAST_STAMINA = "This is {}'s last Stamina."


class Rolls(Value):
    contested: Move | None
    uncontested: Move
    prayer: Move
    targets: tuple[Named, ...]
    again: Choice | None
    violent: bool
    warning: str | None
    against: Move | None = None  # a Contested Roll outside a conflict
    rivals: tuple[Named, ...] = ()


class TurnPrompt(Piece):
    template = "pilgrims/_turn.html"

    name: str
    own: bool  # false when the GM is acting for a player
    rolls: Rolls
    move: Move
    reach: int
    unpack: tuple[Choice, ...] | None  # a long menu is None while it is folded away
    use: tuple[Choice, ...] | None
    interact: Move
    help: tuple[Choice, ...] | None
    helps: tuple[Named, ...]
    skip: Move


class FreeRollPrompt(Piece):
    template = "pilgrims/_free_roll.html"

    name: str
    rolls: Rolls


def turn_prompt(viewer: Viewer[Own], who: Id) -> TurnPrompt:
    state = viewer.state
    conflict, sheet = state.conflict, state.own.sheets[who]
    id = f"turn-{who}-{conflict.id}-{conflict.round}"
    others = [other for other in conflict.present if other != who]
    others.sort(key=lambda other: conflict.members[other] != conflict.members[who])
    packed = [item for item in sheet.items if item.stowed or item.empty]
    skills = [trait for trait in sheet.traits if trait.grade > 0] if others else []

    def menu(size: int, choices: Iterable[Choice]) -> tuple[Choice, ...] | None:
        return None if size > MOST_CHOICES and viewer.audience.folded(id) else tuple(choices)

    unpack = (
        Choice(
            f"{'Unpack' if item.stowed else 'Load'} {item.name}",
            viewer.may(actions.Unpack(character=who, item=item.id)),
        )
        for item in packed
    )
    use = (
        Choice(f"Use {item.name}", viewer.may(actions.Use(character=who, item=item.id, text=WORDS), ["text"]))
        for item in sheet.items
    )
    lend = (
        Choice(
            f"Lend {trait.name} {signed(trait.grade)}",
            viewer.may(actions.Help(character=who, helps=others[0], trait=trait.id)),
            "costs 1 Stamina",
        )
        for trait in skills
    )
    help = menu(len(skills) and max(len(skills), len(others)), lend)
    return TurnPrompt(
        id=id,
        name=state.name(who),
        own=state.controller(who).id == viewer.seat.id,
        rolls=_rolls(viewer, who),
        move=viewer.may(actions.Move(character=who, feet=0), ["feet"]),
        reach=actions.reach(state, who),
        unpack=menu(len(packed), unpack),
        use=menu(len(sheet.items), use),
        interact=viewer.may(Interact(character=who, text=WORDS), ["text"]),
        help=help,
        helps=tuple(Named(other, state.name(other)) for other in others) if help else (),
        skip=viewer.may(Pass(character=who)),
    )


def free_roll_prompt(viewer: Viewer[Own], who: Id) -> FreeRollPrompt:
    state, rolls = viewer.state, _rolls(viewer, who)
    if PilgrimsSettings.of(state).contested_anytime and (rivals := _rivals(state, who)):
        against = Declare(character=who, stakes=WORDS, contested=True, rivals=(rivals[0].id,))
        rolls = rolls.but(against=viewer.may(against, ["stakes", "rivals"]), rivals=rivals)
    return FreeRollPrompt(f"free-{who}", state.name(who), rolls)


def brought(habit: Habit | None) -> str:
    """What a character used last time, in words. `previews.additions` says how much of it would come."""
    return listed((f"{used.label} {signed(used.modifier)}" for used in habit.used), most=3) if habit else ""


def _rivals(state: PilgrimsState, who: Id) -> tuple[Named, ...]:
    """The players' characters and the scene's cast, or with no cast, everyone."""
    cast = set(state.play.scene.cast if state.play.scene else ())
    near = (one for one in state.play.characters.values() if one.is_players or one.id in cast or not cast)
    return tuple(Named(one.id, one.name) for one in near if one.id != who and roll.can_enter(state, one.id))


def _rolls(viewer: Viewer[Own], who: Id) -> Rolls:
    state = viewer.state
    opponents = roll.able_opponents(state, who) if state.running else []
    habit = habit_of(state, who, opposing=False)

    def declare(**attempt: bool) -> Move:
        return viewer.may(Declare.model_validate({"character": who, "stakes": WORDS, **attempt}), ["stakes"])

    return Rolls(
        contested=declare(contested=True) if state.running and len(state.conflict.parties) > 1 else None,
        uncontested=declare(contested=False),
        prayer=declare(contested=False, prayer=True),
        targets=tuple(Named(opponent, state.name(opponent)) for opponent in opponents),
        again=_again(viewer, who, habit, opponents) if habit else None,
        violent=bool(habit and habit.attempt.violent and state.running),
        warning=LAST_STAMINA.format(state.name(who)) if stamina(state, who) == 1 else None,
    )


def _again(viewer: Viewer[Own], who: Id, habit: Habit, opponents: list[Id]) -> Choice | None:
    attempt = habit.attempt.but(target=habit.attempt.target if habit.attempt.target in opponents else None)
    move, trial = viewer.tries(Declare(character=who, stakes=habit.stakes, repeat=True, **vars(attempt)))
    notes = [
        "Contested" if attempt.contested else "Uncontested",
        "violent" if attempt.violent else "",
        f"at {viewer.state.name(attempt.target)}" if attempt.target else "",
        previews.additions(trial),
    ]
    return (
        None
        if move.reason
        else Choice(f"Again: {habit.stakes}", move, ", ".join(filter(None, notes)), "primary", key="a")
    )
