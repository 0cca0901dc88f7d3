"""When each consequence clears, and the scenes, game sessions and milestones that bring that nearer."""

from collections.abc import Collection, Iterator
from typing import Literal

from app.rules.core.consequences import ConsequenceCleared
from app.rules.engine.event import Event
from app.rules.fate import conditions, extremes, stress
from app.rules.fate.aspects import forgetting
from app.rules.fate.growth_state import MilestoneKind
from app.rules.fate.presets import STANDARD_SLOTS, in_force
from app.rules.fate.recovery_state import Due, Recovery
from app.rules.fate.state import FateGame, FateSettings, FateState
from app.rules.state import Consequence
from app.rules.values import CharacterId, Id, except_for, without

Cause = Literal["treatment", "milestone", "gm", "time"]

_AT_A_NEW_SESSION = {Due.NEXT_SESSION: Due.THIS_SESSION, Due.LATER_MILESTONE: Due.MILESTONE}


class RecoverySet(Event, type="fate.recovery_set"):
    character: CharacterId
    consequence: Id
    recovery: Recovery | None
    cause: Cause

    def apply(self, state: FateState) -> FateState:
        own, id = state.own, self.consequence
        others = without(own.recoveries, id)
        state = state.with_own(recoveries={**others, id: self.recovery} if self.recovery else others)
        if self.recovery is None:
            state = state.with_own(to_rename=except_for(own.to_rename, id))
        if self.cause == "time" or (self.recovery and self.recovery.due is Due.NEVER):
            return state
        held = {one.id: one for one in state.play.characters[self.character].consequences}
        held[id] = held[id].but(healing=self.recovery is not None)
        return state.with_character(self.character, consequences=tuple(held.values()))


class Healed(ConsequenceCleared, type="fate.healed"):
    def apply(self, state: FateState) -> FateState:
        return forgetting(super().apply(state), {self.consequence})


class NameInvited(Event, type="fate.name_invited"):
    """A consequence that has begun to heal, or an extreme one after its milestone, may get a new name."""

    character: CharacterId
    aspect: Id
    open: bool

    def apply(self, state: FateState) -> FateState:
        others = except_for(state.own.to_rename, self.aspect)
        return state.with_own(to_rename=(*others, self.aspect) if self.open else others)


def by_itself(state: FateState) -> bool:
    return FateSettings.of(state).healing


def shifts(state: FateState, character: Id, consequence: Consequence) -> int:
    """The size of its slot. A condition goes by its severity, as in the book."""
    own = (
        ()
        if conditions.of(state, consequence)
        else stress.slots(in_force(state), state.own.sheets[character])
    )
    slots = (*own, *STANDARD_SLOTS, *in_force(state).slots)
    fitting = (slot.absorbs for slot in slots if slot.severity == consequence.severity)
    return next(fitting, STANDARD_SLOTS[-1].absorbs)


def weight(state: FateState, character: Id, consequence: Consequence) -> str:
    """Its severity or, for one of the campaign's own, the mildest of the book's that absorbs as much."""
    if consequence.severity in (*(slot.severity for slot in STANDARD_SLOTS), extremes.SEVERITY):
        return consequence.severity
    size = shifts(state, character, consequence)
    return next((slot for slot in STANDARD_SLOTS if slot.absorbs >= size), STANDARD_SLOTS[-1]).severity


def wait(state: FateState, character: Id, consequence: Consequence) -> Due | None:
    """When it would clear if its recovery began now. An extreme one never does."""
    waits = dict(zip((slot.severity for slot in STANDARD_SLOTS), in_force(state).heals, strict=True))
    return waits.get(weight(state, character, consequence))


def recovery(state: FateState, character: Id, consequence: Consequence) -> Recovery | None:
    """Nothing is stored for one that heals by the setting alone, until time has passed for it."""
    stored = state.own.recoveries.get(consequence.id)
    if not by_itself(state):
        return None if stored is None or stored.by_setting else stored
    if stored or not (consequence.healing or in_force(state).heals_untreated):
        return stored
    due = wait(state, character, consequence)
    return Recovery(due, by_setting=True) if due else None


def due(state: FateState, character: Id, consequence: Consequence) -> Due | None:
    found = recovery(state, character, consequence)
    return found.due if found else None


def begin(game: FateGame, character: Id, consequence: Consequence, started: Recovery, cause: Cause) -> None:
    game.record(RecoverySet(character, consequence.id, started, cause))
    if not conditions.of(game.state, consequence):
        game.record(NameInvited(character, consequence.id, True))


def scene_began(game: FateGame) -> None:
    _move_on(game, {Due.NEXT_SCENE: Due.THIS_SCENE})


def scene_ended(game: FateGame) -> None:
    _heal(game, Due.THIS_SCENE)


def session_started(game: FateGame) -> None:
    _heal(game, Due.THIS_SESSION)
    _move_on(game, _AT_A_NEW_SESSION)
    if game.state.play.scene is None and not game.state.running:
        scene_began(game)


def rested(game: FateGame, characters: Collection[Id]) -> None:
    """In Accelerated a chance to rest is all that a mild consequence needs."""
    if in_force(game.state).heals_untreated:
        _heal(game, Due.THIS_SCENE, characters)


def milestone_reached(game: FateGame, kind: MilestoneKind, characters: Collection[Id]) -> None:
    """Each kind brings what the lesser ones do. What it heals comes before what it starts on its way."""
    preset = in_force(game.state)
    if preset.heals_untreated:  # Accelerated's milestones end a game session
        _heal(game, Due.THIS_SESSION, characters)
    if kind != "minor":
        _heal(game, Due.MILESTONE, characters)
        _move_on(game, {Due.SECOND_MILESTONE: Due.MILESTONE}, characters)
    if kind == "major" and preset.major_milestone_heals:
        for waiting in (Due.THIS_SESSION, Due.NEXT_SESSION):
            _heal(game, waiting, characters)
    for character in characters:
        if by_itself(game.state) and kind != "minor":
            _begin_untreated(game, character, ("moderate", "severe"))
        elif by_itself(game.state) and not preset.major_milestone_heals:
            _begin_untreated(game, character, ("moderate",))
        if kind == "major" and extremes.is_spent(game.state, character):
            game.record(extremes.ExtremeSet(character, False))
            if aspect := extremes.aspect_of(game.state, character):
                game.record(NameInvited(character, aspect.id, True))


def _begin_untreated(game: FateGame, character: Id, severities: Collection[str]) -> None:
    for held in game.state.play.characters[character].consequences:
        waits = None if recovery(game.state, character, held) else wait(game.state, character, held)
        if waits and weight(game.state, character, held) in severities:
            whole_scenario_ahead = Due.MILESTONE if waits is Due.SECOND_MILESTONE else waits
            begin(game, character, held, Recovery(whole_scenario_ahead, by_setting=True), "milestone")


def _recovering(state: FateState, characters: Collection[Id] | None) -> Iterator[tuple[Id, Id, Recovery]]:
    everyone = state.play.characters
    for who in everyone if characters is None else characters:
        for held in everyone[who].consequences:
            if found := recovery(state, who, held):
                yield who, held.id, found


def _heal(game: FateGame, now: Due, characters: Collection[Id] | None = None) -> None:
    for who, consequence, found in _recovering(game.state, characters):
        if found.due is now:
            game.record(Healed(who, consequence))


def _move_on(game: FateGame, steps: dict[Due, Due], characters: Collection[Id] | None = None) -> None:
    for who, consequence, found in _recovering(game.state, characters):
        if found.due in steps:
            game.record(RecoverySet(who, consequence, found.but(due=steps[found.due]), "time"))
