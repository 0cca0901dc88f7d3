"""Preparing scenes in private."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from app.rules import limits
from app.rules.core import board, setup
from app.rules.core.countdowns import CountdownForm
from app.rules.core.scenery import Plan, PlannedAspect, PlannedZone, Scene
from app.rules.core.world import require_aspects_allowed
from app.rules.engine import problems
from app.rules.engine.command import GM_ONLY, Command, Form
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.refusal import AgainstRules, Invalid, Unknown
from app.rules.state import Setup, State
from app.rules.values import Amount, Count, Id, Name, OptionalText, PictureChoice, Text, match_key, without

Characters = Annotated[list[Id], Field(max_length=limits.IN_CONFLICT)]


class ScenePrepared(Event, type="scene.prepared"):
    plan: Plan

    def apply(self, state: State) -> State:
        return state.with_play(plans={**state.play.plans, self.plan.id: self.plan})


class PlanDropped(Event, type="scene.preparation_dropped"):
    plan: Id

    def apply(self, state: State) -> State:
        return state.with_play(plans=without(state.play.plans, self.plan))


class PlanMoved(Event, type="scene.preparation_moved"):
    plan: Id
    place: Amount

    def apply(self, state: State) -> State:
        plans = list(without(state.play.plans, self.plan).items())
        plans.insert(self.place, (self.plan, state.play.plans[self.plan]))
        return state.with_play(plans=dict(plans))


class ZoneForm(Form):
    name: Name
    next_to: Annotated[list[Name], Field(max_length=limits.PLANNED)] = Field([], description="By name.")
    characters: Characters = Field([], description="Who starts in it. They join the cast.")


class SceneAspectForm(Form):
    name: Name
    hidden: bool = False
    zone: Name | None = Field(None, description="By name. Left out, it is on the scene.")


class ConflictForm(Form):
    """As `conflict.prepare` takes it, with the ruleset's field for how it opens."""

    model_config = ConfigDict(extra="allow")

    objective: Text
    parties: Annotated[list[setup.PartyForm], Field(min_length=1, max_length=limits.IN_CONFLICT)]
    situation: Name | None = None
    encounter_every: Count | None = None


class PrepareScene(Command):
    """Lay out a scene that only the GM sees until it begins."""

    roles = GM_ONLY
    deed = "preparing a scene"

    type: Literal["scene.prepare"] = "scene.prepare"
    name: Name
    description: OptionalText = ""
    picture: PictureChoice = None
    cast: Characters = Field([])
    zones: Annotated[list[ZoneForm], Field(max_length=limits.PLANNED)] = Field([])
    aspects: Annotated[list[SceneAspectForm], Field(max_length=limits.PLANNED)] = Field(
        [], description="In Fate."
    )
    countdowns: Annotated[list[CountdownForm], Field(max_length=limits.COUNTDOWNS)] = Field([])
    conflict: ConflictForm | None = Field(None, description="It starts with the scene.")
    prepared: Id | None = Field(
        None, description="The prepared scene, or prepared conflict, that this takes the place of."
    )

    def run(self, game: Game) -> Id:
        play = game.state.play
        if self.prepared and self.prepared not in play.prepared:
            find(game, self.prepared)
        identity = self.prepared or game.new_id()
        if identity not in play.plans and len(play.plans) >= limits.PREPARED:
            raise AgainstRules("limit", f"A campaign holds at most {limits.PREPARED} prepared scenes.")
        require_aspects_allowed(game, self.aspects)
        zones, conflict = self._zones(game), self._conflict(game, identity)
        placed = (who for zone in zones for who in zone.characters)
        fighting = (who for party in (conflict.parties if conflict else ()) for who in party.characters)
        cast = checked_cast(game, (*self.cast, *placed, *fighting))
        plan = Plan(
            Scene(identity, self.name, self.description, self.picture or None, cast),
            zones,
            tuple(_aspect(one, zones) for one in self.aspects),
            tuple(one.countdown(game) for one in self.countdowns),
        )
        game.record(ScenePrepared(plan))
        if conflict and conflict != play.prepared.get(identity):
            game.record(setup.ConflictPrepared(conflict))
        elif not conflict and identity in play.prepared:
            game.record(setup.PreparationDropped(identity))
        return identity

    def _zones(self, game: Game) -> tuple[PlannedZone, ...]:
        ids = {match_key(zone.name): game.new_id() for zone in self.zones}
        if len(ids) < len(self.zones):
            raise Invalid("Each zone needs a name of its own.")
        board.check_plan(self.zones)
        standing: set[Id] = set()
        for who in (who for zone in self.zones for who in zone.characters):
            if who in standing:
                raise Invalid(f"{game.character(who).name} can start in one zone only.")
            standing.add(who)
        return tuple(
            PlannedZone(
                ids[match_key(zone.name)],
                zone.name,
                tuple(dict.fromkeys(ids[match_key(name)] for name in zone.next_to)),
                tuple(zone.characters),
            )
            for zone in self.zones
        )

    def _conflict(self, game: Game, identity: Id) -> Setup | None:
        if self.conflict is None:
            return None
        fields = self.conflict.model_dump(exclude_unset=True) | {"type": "conflict.prepare", "prepared": None}
        command = problems.read(game.ruleset.commands["conflict.prepare"], fields)
        assert isinstance(command, setup.LayOut)
        conflict = command.setup(game).but(id=identity)
        setup.check(game, conflict)
        if identity not in game.state.play.prepared:
            setup.require_room_to_prepare(game)
        return conflict


class ReorderScene(Command):
    """Move a prepared scene up or down the list. The first is up next."""

    roles = GM_ONLY
    deed = "moving a scene"

    type: Literal["scene.reorder"] = "scene.reorder"
    prepared: Id
    place: Amount = Field(description="Counted from 0. Past the end, it goes last.")

    def run(self, game: Game) -> None:
        plan, order = find(game, self.prepared), list(game.state.play.plans)
        if (place := min(self.place, len(order) - 1)) != order.index(plan.id):
            game.record(PlanMoved(plan.id, place))


class DiscardScene(Command):
    """Throw a prepared scene away, with its conflict."""

    roles = GM_ONLY
    deed = "discarding a prepared scene"

    type: Literal["scene.discard"] = "scene.discard"
    prepared: Id

    def run(self, game: Game) -> None:
        game.record(PlanDropped(find(game, self.prepared).id))
        if self.prepared in game.state.play.prepared:
            game.record(setup.PreparationDropped(self.prepared))


def find(game: Game, plan: Id) -> Plan:
    if plan not in game.state.play.plans:
        raise Unknown("prepared scene")
    return game.state.play.plans[plan]


def checked_cast(game: Game, named: Iterable[Id]) -> tuple[Id, ...]:
    cast = tuple(game.character(who).id for who in dict.fromkeys(named))
    if len(cast) > limits.IN_CONFLICT:
        raise AgainstRules("limit", f"A scene's cast is at most {limits.IN_CONFLICT} characters.")
    return cast


def cast_of(state: State, plan: Plan) -> tuple[Id, ...]:
    """Who comes on when it begins: its cast and its conflict's Parties, less anyone who has retired."""
    conflict = state.play.prepared.get(plan.id)
    fighting = (who for party in (conflict.parties if conflict else ()) for who in party.characters)
    named = dict.fromkeys((*plan.scene.cast, *fighting))
    return tuple(who for who in named if not state.play.characters[who].retired)[: limits.IN_CONFLICT]


def _aspect(form: SceneAspectForm, zones: tuple[PlannedZone, ...]) -> PlannedAspect:
    zone = next((one.id for one in zones if match_key(one.name) == match_key(form.zone or "")), None)
    if form.zone and zone is None:
        raise Invalid(f"{form.name} is on {form.zone}, which is not one of the scene's zones.")
    return PlannedAspect(form.name, form.hidden, zone)
