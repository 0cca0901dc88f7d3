"""This ruleset's part of play: sheets, the scene, and the roll."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from app.rules import limits
from app.rules.core.settings import Group, Labels, Settings
from app.rules.core.zones import Board, FollowsBoard, ZoneName
from app.rules.core.zones import Zone as Zone
from app.rules.engine.game import Game
from app.rules.fate.contest_state import Contest
from app.rules.fate.gear_state import NO_RATING, Arms, Rating
from app.rules.fate.growth_state import Changes, Growth, Milestone
from app.rules.fate.limits import BOXES, MOB, SLOTS, TIED_SKILLS, TRACKS
from app.rules.fate.recovery_state import Condition, Extreme, Recovery
from app.rules.fate.skill_state import SkillName as SkillName
from app.rules.fate.skill_state import SkillRoles, SkillRules
from app.rules.state import DESCRIPTION, State
from app.rules.values import (
    Amount,
    CharacterId,
    Count,
    FieldOf,
    Id,
    Keyword,
    Name,
    Number,
    OptionalText,
    Text,
    Value,
    Words,
    match_key,
    memoized,
    without,
)

POOL = "pool"  # the account that the GM's characters share

AspectName = Annotated[Name, Words("An aspect")]
Face = Annotated[int, Field(ge=-1, le=1)]
Dice = tuple[Face, Face, Face, Face]
Shifts = Annotated[int, Field(ge=0, le=10**9)]
Boxes = Annotated[tuple[Count, ...], Field(max_length=BOXES)]  # what each box absorbs
Heads = Annotated[int, Field(ge=0, le=MOB)]
MemberBoxes = Annotated[int, Field(ge=0, le=2)]  # as Core gives the nameless


class FateSettings(Settings):
    preset: Annotated[Literal["core", "condensed", "accelerated"], Group.GAME] = Field(
        "core",
        title="Which Fate",
        description="Condensed has one-point boxes and you pick who is next. Accelerated has six approaches.",
    )
    concessions: Annotated[Literal["negotiated", "book"], Group.CONCESSIONS, Labels(book="By the book")] = (
        Field(
            "negotiated",
            title="Conceding",
            description="An offer, an answer and a vote, or no bargaining and fate points at the end.",
        )
    )
    weapon_ratings: Annotated[bool, Group.HARM] = Field(
        True,
        title="Weapon and armor ratings",
        description="A sheet's Weapon adds to its hits, and its Armor takes from those against it.",
    )
    healing: Annotated[bool, Group.HARM] = Field(
        False,
        title="Consequences heal by the book",
        description="They clear after a scene, a game session or a milestone. Off, only a treated one does.",
    )
    extreme_consequences: Annotated[bool, Group.HARM] = Field(
        False,
        title="Extreme consequences",
        description="A player can give up an aspect to absorb 8 shifts. Accelerated has none.",
    )
    conditions: Annotated[bool, Group.HARM] = Field(
        False,
        title="Conditions",
        description="A hit marks boxes such as Hurt and Shaken, in place of consequences that need a name.",
    )
    harm: Literal["each", "shared"] = Field(
        "each", exclude=True, description="Accepted and not kept: a Fate hit has one target."
    )


class AspectKind(StrEnum):
    CHARACTER = "character"
    SITUATION = "situation"
    BOOST = "boost"
    CONSEQUENCE = "consequence"


class Aspect(Value):
    id: Id
    name: AspectName
    kind: AspectKind
    on: CharacterId | None  # None: the scene
    public: bool = True  # a hidden one is not, nor a veiled character's own, until it comes into play


class AspectIndex:
    """Finds aspects in a long list without reading it through."""

    def __init__(self, aspects: Iterable[Aspect]) -> None:
        self.by_id: dict[Id, Aspect] = {}
        self.on: dict[Id | None, list[Aspect]] = {}
        self.names: set[str] = set()  # as `match_key` gives them
        for aspect in aspects:
            self.by_id.setdefault(aspect.id, aspect)
            self.on.setdefault(aspect.on, []).append(aspect)
            self.names.add(match_key(aspect.name))


class Skill(Value):
    name: SkillName
    rating: Number


class Stunt(Value):
    id: Id
    name: Annotated[Name, Words("A stunt's name")]
    text: Annotated[OptionalText, Words("A stunt's text")] = ""
    bonus: Number = 0


RolledAs = Literal["overcome", "advantage", "attack", "defend"]


class StuntTie(Value):
    """When a stunt applies. With no skills it takes any, and likewise with no actions."""

    stunt: Id
    skills: Annotated[tuple[SkillName, ...], Field(max_length=TIED_SKILLS)] = ()
    actions: Annotated[tuple[RolledAs, ...], Field(max_length=4)] = ()

    def suits(self, skill: str | None, action: RolledAs) -> bool:
        """A `skill` of None is yet to be chosen."""
        if self.actions and action not in self.actions:
            return False
        return skill is None or not self.skills or match_key(skill) in map(match_key, self.skills)


class Track(Value):
    name: Keyword
    boxes: Boxes
    skill: SkillName | None = None  # a good rating in it adds boxes


class Slot(Value):
    severity: Keyword
    absorbs: Count
    track: Keyword | None = None  # set if it takes that kind of harm only


class Tick(Value):
    track: Keyword
    box: Count


class Sheet(Value):
    refresh: Amount = 3
    aspects: Annotated[tuple[Aspect, ...], Field(max_length=limits.ON_SHEET)] = ()
    skills: Annotated[tuple[Skill, ...], Field(max_length=limits.ON_SHEET)] = ()
    stunts: Annotated[tuple[Stunt, ...], Field(max_length=limits.ON_SHEET)] = ()
    full: bool = False  # whether it has the campaign's consequence slots
    tracks: Annotated[tuple[Track, ...], Field(max_length=TRACKS)] | None = None  # as the GM set them
    slots: Annotated[tuple[Slot, ...], Field(max_length=SLOTS)] | None = None
    ticks: tuple[Tick, ...] = ()

    @property
    def size(self) -> int:
        return len(self.aspects) + len(self.skills) + len(self.stunts)

    def rating(self, skill: str) -> int:
        return self._ratings().get(match_key(skill), 0)

    @memoized
    def _ratings(self) -> Mapping[str, int]:
        return {match_key(held.name): held.rating for held in reversed(self.skills)}

    @memoized
    def index(self) -> AspectIndex:
        return AspectIndex(self.aspects)


class Mob(Value):
    count: Heads  # those who are still standing
    boxes: MemberBoxes  # each absorbs 1
    stress: MemberBoxes = 0  # how many are ticked, on the next member to fall


class HouseRules(Value):
    """The lists that the campaign has made its own. None leaves one to the preset."""

    skills: Annotated[tuple[SkillName, ...], Field(max_length=limits.ON_SHEET)] | None = None
    tracks: Annotated[tuple[Track, ...], Field(max_length=TRACKS)] | None = None
    slots: Annotated[tuple[Slot, ...], Field(max_length=SLOTS)] | None = None


class SetAside(Value):
    """The campaign's own lists for a preset that it has left."""

    preset: Keyword
    house: HouseRules
    roles: SkillRoles
    lasting: Annotated[tuple[Keyword, ...], Field(max_length=TRACKS)]  # the tracks that outlast a conflict


class Action(StrEnum):
    OVERCOME = "overcome"
    ADVANTAGE = "advantage"
    ATTACK = "attack"


class Outcome(StrEnum):
    FAIL = "fail"
    TIE = "tie"
    SUCCEED = "succeed"
    STYLE = "style"

    @classmethod
    def of(cls, shifts: int) -> "Outcome":
        if shifts >= 3:
            return cls.STYLE
        if shifts > 0:
            return cls.SUCCEED
        return cls.TIE if shifts == 0 else cls.FAIL


class Source(StrEnum):
    STUNT = "stunt"
    EFFECT = "effect"
    FULL_DEFENSE = "full_defense"
    TEAMWORK = "teamwork"
    EARLIER_TEAMWORK = "earlier_teamwork"  # given on the helper's own Turn
    MOB = "mob"  # the teamwork of its other members
    PAID_INVOKE = "paid_invoke"
    FREE_INVOKE = "free_invoke"


class Bonus(Value):
    source: Source
    by: CharacterId  # a character, or the pool
    label: Annotated[Name, Words("A bonus to a roll")]
    amount: Number  # 0 for a reroll
    aspect: Id | None = None


class Side(Value):
    """One side of a roll. With no roller, it is a difficulty."""

    roller: CharacterId | None
    skill: SkillName | None = None  # None for a difficulty, and for a target who has not defended
    rating: Number = 0
    bonuses: tuple[Bonus, ...] = ()
    dice: Dice | None = None  # real dice wait here, unseen, until both sides' fall
    real: bool = False
    ready: bool = False
    typed_by: Id | None = None  # the seat whose secret the real dice are until then

    def sealed(self) -> "Side":
        """Without real dice that wait for the throw."""
        return self.but(dice=None, real=False, typed_by=None)

    @property
    def modifier(self) -> int:
        return self.rating + sum(bonus.amount for bonus in self.bonuses)

    @property
    def total(self) -> int:
        return self.modifier + sum(self.dice or ())


class Stage(StrEnum):
    DECLARED = "declared"
    THROWN = "thrown"
    DECIDED = "decided"


Place = Literal[0, 1]
ACTING: Place = 0
OPPOSING: Place = 1

Choice = Literal["boost", "cost"]


class Attempt(Value):
    character: CharacterId
    action: Action
    text: Annotated[OptionalText, DESCRIPTION] = ""
    aspect: AspectName | None = None  # of an advantage
    known_aspect: Id | None = None
    track: Keyword | None = None  # of an attack


class Roll(Value):
    id: Id
    conflict: Id | None
    attempt: Attempt
    sides: tuple[Side, Side]
    stage: Stage = Stage.DECLARED
    choice: Choice | None = None  # a boost for a shift, or success at a cost
    hit: Shifts = 0
    changes: Shifts = 0  # how often the result has been changed since the dice fell
    part_of: Id | None = None  # set if it is one of `Own.side_rolls` or `Own.called_rolls`
    held: bool = False  # what it is part of decides it: a contest, or an attack on several
    fixed: Place | None = None  # a side whose total comes from elsewhere, and that nobody can add to
    called: bool = False
    secret: bool = False  # its call keeps the difficulty, and a 0 stands in for it here
    cost: str = ""  # of a tie or a failure, in the GM's words
    weapon: Rating = NO_RATING  # the attacker's, once the dice have fallen
    armor: Rating = NO_RATING  # the target's
    cost_left_open: bool = False  # its roller was made ready by an order, and not asked about a cost

    @property
    def initiator(self) -> Id:
        return self.attempt.character

    @property
    def target(self) -> Id | None:
        return self.sides[OPPOSING].roller

    @property
    def rollers(self) -> list[Id]:
        return [side.roller for side in self.sides if side.roller]

    @property
    def helpers(self) -> list[Id]:
        return [bonus.by for side in self.sides for bonus in side.bonuses if bonus.source is Source.TEAMWORK]

    @property
    def participants(self) -> list[Id]:
        return [*self.rollers, *self.helpers]

    @property
    def thrown(self) -> bool:
        return self.stage is not Stage.DECLARED

    @property
    def may_hold_real_dice(self) -> bool:
        return not self.thrown

    @property
    def shifts(self) -> int:
        return self.sides[ACTING].total - self.sides[OPPOSING].total

    @property
    def outcome(self) -> Outcome:
        return Outcome.of(self.shifts)

    @property
    def force(self) -> int:
        """What an attack's hit comes to, before any shift is traded. A weapon counts on a tie."""
        return max(0, self.shifts + self.weapon.amount - self.armor.amount) if self.shifts >= 0 else 0

    @property
    def choice_on_offer(self) -> Choice | None:
        if self.secret or self.held:
            return None
        if self.attempt.action is Action.ATTACK:
            return "boost" if self.outcome is Outcome.STYLE and self.force else None
        return "cost" if self.outcome is Outcome.FAIL and not self.attempt.known_aspect else None

    @property
    def cost_unasked(self) -> bool:
        """Whether it could succeed at a cost, and its roller has not said."""
        return self.choice_on_offer == "cost" and (self.cost_left_open or not self.sides[ACTING].ready)

    def place_of(self, character: Id | None) -> Place | None:
        if character == self.initiator:
            return ACTING
        return OPPOSING if character and character == self.target else None

    def with_side(self, place: Place, **changes: FieldOf[Side]) -> "Roll":
        acting, opposing = self.sides
        changed = self.sides[place].but(**changes)
        return self.but(sides=(changed, opposing) if place == ACTING else (acting, changed))

    def with_bonus(self, place: Place, bonus: Bonus) -> "Roll":
        """After the throw, a new bonus makes both sides unready."""
        roll = self.with_side(place, bonuses=(*self.sides[place].bonuses, bonus))
        return roll if self.stage is Stage.DECLARED else roll.reopened()

    def reopened(self) -> "Roll":
        roll = self.with_side(ACTING, ready=False).with_side(OPPOSING, ready=False)
        return roll.but(choice=None, changes=self.changes + 1, cost_left_open=False)


class Spread(Value):
    """An attack on several targets. With no zone, the attacker will split its total."""

    id: Id
    character: CharacterId
    zone: ZoneName | None
    targets: tuple[CharacterId, ...]  # in the zone


class Pledge(Value):
    """Teamwork given ahead, waiting for the next roll with that skill by the one it helps."""

    helper: CharacterId
    helps: CharacterId
    skill: SkillName


class Compel(Value):
    id: Id
    character: CharacterId
    aspect: AspectName
    text: Annotated[Text, Words("A compel")]
    proposer: CharacterId | None  # who paid to propose it


class Scene(Value):
    aspects: tuple[Aspect, ...] = ()  # situation aspects and boosts, wherever they sit
    zones: tuple[Zone, ...] = ()  # this and `positions` follow `Play.board`, which is the one to change
    positions: Mapping[Id, Id] = field(default_factory=dict)

    @memoized
    def index(self) -> AspectIndex:
        return AspectIndex(self.aspects)


class Anchor(Value):
    """What an aspect that lies in the scene belongs to: a zone, an entry of the world, or neither."""

    zone: Id | None = None
    entry: Id | None = None
    secret: bool = False  # it stays hidden when its entry is revealed


class Tally(Value):
    """Counts that last until the conflict ends or, outside one, until the roll is settled."""

    owed: Mapping[Id, Count] = field(default_factory=dict)  # points paid on each character's aspects
    conceded: tuple[Id, ...] = ()  # by the book
    full_defense: Mapping[Id, Shifts] = field(default_factory=dict)  # the exchange in which each took it
    stepped: Mapping[Id, Shifts] = field(default_factory=dict)  # the exchange of each one's last free step
    untested: tuple[Id, ...] = ()  # who has not had to defend since taking full defense


class Own(Value, FollowsBoard):
    sheets: Mapping[Id, Sheet] = field(default_factory=dict)
    house: HouseRules = HouseRules()
    scene: Scene = Scene()
    free_invokes: Mapping[Id, tuple[Id, ...]] = field(default_factory=dict)  # for each aspect, who holds them
    harm_kinds: Mapping[Id, Name] = field(default_factory=dict)  # the track that each consequence spared
    roll: Roll | None = None
    last_roll: Roll | None = None
    pledges: tuple[Pledge, ...] = ()
    compels: tuple[Compel, ...] = ()
    tally: Tally = Tally()
    carried: Shifts = 0  # what the GM's characters earned at the end of the last conflict
    acting_skills: Mapping[Id, SkillName] = field(default_factory=dict)  # each one's last, to offer again
    defending_skills: Mapping[Id, SkillName] = field(default_factory=dict)
    attacking_skills: Mapping[Id, Mapping[Name, SkillName]] = field(default_factory=dict)  # by kind of harm
    cost_on_offer: bool = False  # the last roll failed, and its roller was never asked about a cost
    untold: Mapping[Id, Id] = field(default_factory=dict)  # whom each attacker took out, and may yet say how
    anchors: Mapping[Id, Anchor] = field(default_factory=dict)  # of the aspects that have one
    side_rolls: Mapping[Id, Roll] = field(default_factory=dict)  # open beside `roll`: see `side_rolls.py`
    called_rolls: Mapping[Id, Roll] = field(default_factory=dict)  # the same, but no part of `open_rolls`
    in_hand: Id | None = None  # the side roll that events act on. None: they act on `roll`
    contest: Contest | None = None  # the running one, else the latest
    spread: Spread | None = None
    mobs: Mapping[Id, Mob] = field(default_factory=dict)
    arms: Mapping[Id, Arms] = field(default_factory=dict)  # of the characters who have any
    stunt_ties: Mapping[Id, tuple[StuntTie, ...]] = field(default_factory=dict)  # by character
    growth: Mapping[Id, Growth] = field(default_factory=dict)  # of those who have had a milestone
    milestones: Mapping[Id, tuple[Milestone, ...]] = field(default_factory=dict)  # with choices left
    unearned: Mapping[Id, Changes] = field(default_factory=dict)  # players' edits, for the GM to read
    arrivals: Mapping[Id, int] = field(default_factory=dict)  # the game session in which each sheet was begun
    skill_rules: SkillRules | None = None  # None: as the book has them
    set_aside: tuple[SetAside, ...] = ()
    recoveries: Mapping[Id, Recovery] = field(default_factory=dict)  # by consequence: see `healing.recovery`
    treatments: Mapping[Id, Id] = field(default_factory=dict)  # the latest roll to treat each consequence
    to_rename: tuple[Id, ...] = ()  # consequences whose players are invited to give them a new name
    extremes: Mapping[Id, Extreme] = field(default_factory=dict)  # by character
    conditions: tuple[Condition, ...] | None = None  # None: the book's
    marked_boxes: Mapping[Id, int] = field(default_factory=dict)  # of a condition's consequence, if not 1
    lasting_tracks: tuple[str, ...] = ()  # the campaign's that outlast a conflict
    own_lasting_tracks: Mapping[Id, tuple[str, ...]] = field(default_factory=dict)  # of sheets with tracks

    @property
    def running_contest(self) -> Contest | None:
        return self.contest if self.contest and self.contest.ended_at is None else None

    @property
    def open_rolls(self) -> Mapping[Id, Roll]:
        return {self.roll.id: self.roll, **self.side_rolls} if self.roll else self.side_rolls

    @property
    def every_roll(self) -> Mapping[Id, Roll]:
        """With those that were called for."""
        return {**self.open_rolls, **self.called_rolls} if self.called_rolls else self.open_rolls

    def following(self, board: Board) -> "Own":
        return self.updated(scene=self.scene.updated(zones=board.zones, positions=board.positions))

    @memoized
    def holders(self) -> frozenset[Id]:
        """Everyone who has a free invoke."""
        return frozenset().union(*self.free_invokes.values())


FateState = State[Own]
FateGame = Game[Own]


def open_roll(state: FateState) -> Roll:
    """The roll in hand, for code that only runs when there is one."""
    if state.own.in_hand:
        return state.own.every_roll[state.own.in_hand]
    if state.own.roll is None:
        raise LookupError("No roll is open.")
    return state.own.roll


def with_roll(state: FateState, roll: Roll) -> FateState:
    own = state.own
    if roll.stage is Stage.DECLARED or roll.called:
        return storing(state, roll)
    on_offer = own.cost_on_offer and own.last_roll is not None and own.last_roll.id == roll.id
    return storing(state, roll).with_own(last_roll=roll, cost_on_offer=on_offer)


def storing(state: FateState, roll: Roll) -> FateState:
    """As `with_roll`, but `last_roll` stays as it is."""
    if roll.called:
        return state.with_own(called_rolls={**state.own.called_rolls, roll.id: roll})
    if roll.part_of:
        return state.with_own(side_rolls={**state.own.side_rolls, roll.id: roll})
    return state.with_own(roll=roll)


def closing(state: FateState) -> FateState:
    """The state without the roll in hand."""
    own = state.own
    if own.in_hand and own.in_hand in own.called_rolls:
        return state.with_own(called_rolls=without(own.called_rolls, own.in_hand), in_hand=None)
    if own.in_hand:
        return state.with_own(side_rolls=without(own.side_rolls, own.in_hand), in_hand=None)
    return state.with_own(roll=None)


def contest_of(state: FateState) -> Contest:
    """The latest contest, for code that only runs when there is one."""
    if state.own.contest is None:
        raise LookupError("There has been no contest.")
    return state.own.contest


def with_contest(state: FateState, **changes: FieldOf[Contest]) -> FateState:
    return state.with_own(contest=contest_of(state).updated(**changes))


def with_sheet(state: FateState, character: Id, **changes: FieldOf[Sheet]) -> FateState:
    sheets = state.own.sheets
    return state.with_own(sheets={**sheets, character: sheets[character].updated(**changes)})


def with_scene(state: FateState, **changes: FieldOf[Scene]) -> FateState:
    return state.with_own(scene=state.own.scene.updated(**changes))


def with_tally(state: FateState, **changes: FieldOf[Tally]) -> FateState:
    return state.with_own(tally=state.own.tally.updated(**changes))


def as_rating(total: int) -> int:
    """A total that stands in for a side's rating, which has a narrower range."""
    return max(-limits.NUMBER, min(total, limits.NUMBER))


def conflict_kind(state: FateState) -> str:
    """Physical or mental, as the running conflict was set up. Outside one, physical."""
    return state.conflict.opening if state.running else "physical"


def parties_of(state: FateState) -> Mapping[Id, object]:
    """The Party of everyone in the running conflict or contest."""
    if state.running:
        return state.conflict.members
    return contest.lanes if (contest := state.own.running_contest) else {}


def allied(state: FateState, one: Id, other: Id) -> bool:
    """In a conflict or a contest, of one Party. Outside one, both players' characters or both the GM's."""
    parties = parties_of(state)
    if one in parties and other in parties:
        return parties[one] == parties[other]
    return is_players(state, one) == is_players(state, other)


def is_players(state: FateState, holder: Id) -> bool:
    return holder != POOL and state.play.characters[holder].is_players


def is_onstage(state: FateState, character: Id) -> bool:
    if state.running:
        return state.conflict.has(character)
    found = state.play.characters[character]
    return not (found.hidden or found.retired)


def onstage(state: FateState) -> Sequence[Id]:
    """Those who can have a part in a roll."""
    if state.running:
        return state.conflict.present
    return [one.id for one in state.play.characters.values() if not (one.hidden or one.retired)]
