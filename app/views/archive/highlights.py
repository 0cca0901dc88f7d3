"""What is worth keeping of an entry, for recaps and histories. Anyone may read a highlight's text."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from app.rules.core.called_rolls import CallEnded
from app.rules.core.conflict import Entered
from app.rules.core.ending import ConflictEnded
from app.rules.core.leaving import Left
from app.rules.core.scenes import SceneBegan, SceneClosed
from app.rules.core.setup import ConflictStarted
from app.rules.core.turns import RoundBegan
from app.rules.engine.event import Event
from app.rules.engine.log import Transition
from app.rules.rulesets import ruleset_of
from app.rules.state import Character, Exit, State, Visibility
from app.rules.values import Id, Value
from app.views.line import Line
from app.views.roll_stats import Clash
from app.views.rulesets import views_of
from app.views.rulings import Ruling, ruling_of
from app.views.sentences.calls import results
from app.views.words import listed, saying

_CHALLENGE = 10  # as a margin: a recap keeps a challenge before any ordinary roll


class Kind(StrEnum):
    OPENING = "opening"
    ROUND = "round"
    ROLL = "roll"
    TWIST = "twist"  # a consequence, an entrance, or a concession that failed
    FALL = "fall"
    INTERLUDE = "interlude"  # a roll between conflicts
    SCENE = "scene"  # one begins or, with no detail, ends


class Side(Value):
    name: str
    members: tuple[str, ...]


class Lineup(Value):
    sides: tuple[Side, ...]
    situation: str | None


class Level(Value):
    character: Id
    name: str
    colour: int
    left: int
    most: int
    out: bool
    visibility: Visibility
    seat: Id | None


class Levels(Value):
    round: int | None  # at its top; None at the conflict's end
    levels: tuple[Level, ...]


class Fall(Value):
    """Someone Taken Out, with the terms if they conceded."""

    name: str
    terms: str | None = None
    modification: str | None = None
    narration: str = ""


class Staging(Value):
    """A scene as it began."""

    name: str
    description: str
    picture: Id | None
    cast: tuple[str, ...]


class Highlight(Value):
    seq: int
    kind: Kind
    text: str = ""
    weight: int = 0
    detail: Lineup | Levels | Fall | Staging | None = None


def highlights_of(passage: Transition, lines: Sequence[Line]) -> Iterator[Highlight]:
    agreed: Ruling | None = None
    for (event, before, after), line in zip(passage, lines, strict=True):
        seq = after.seq
        if isinstance(event, ConflictStarted):
            sides = tuple(Side(one.name, tuple(map(after.name, one.characters))) for one in event.parties)
            yield Highlight(seq, Kind.OPENING, detail=Lineup(sides, event.situation))
        elif isinstance(event, SceneBegan):
            scene = passage.after.play.scene or event.scene  # the description comes in the next event
            cast = tuple(after.name(who) for who in scene.cast if not after.play.characters[who].hidden)
            yield Highlight(
                seq, Kind.SCENE, detail=Staging(scene.name, scene.description, scene.picture, cast)
            )
        elif isinstance(event, SceneClosed) and before.play.scene and not passage.after.play.scene:
            yield Highlight(seq, Kind.SCENE)
        elif isinstance(event, RoundBegan):
            yield Highlight(seq, Kind.ROUND, detail=Levels(event.round, _levels(after, [after])))
        elif isinstance(event, ConflictEnded):
            # A ruleset may restore everyone as the conflict closes, so take the low point of this entry.
            closing = [state for state in passage.states if state.seq <= seq]
            yield Highlight(seq, Kind.ROUND, detail=Levels(None, _levels(after, closing)))
        elif ruling := ruling_of(event, before):
            agreed = ruling
            if not ruling.taken_out:
                yield Highlight(seq, Kind.TWIST, _failed_concession(ruling))
        elif isinstance(event, Left) and event.how is not Exit.REMOVED:
            fall = Fall(after.name(event.character))
            if agreed and event.how is Exit.CONCEDED:
                fall = Fall(fall.name, agreed.terms, agreed.modification, agreed.narration)
            yield Highlight(seq, Kind.FALL, detail=fall)
        elif clash := _clash(event, before):
            yield Highlight(seq, Kind.ROLL if before.running else Kind.INTERLUDE, clash.text, clash.margin)
        elif line.table and (isinstance(event, Entered | Left) or _wounds(after) > _wounds(before)):
            yield Highlight(seq, Kind.TWIST, line.table)


def concerned(event: Event, before: State, after: State, line: Line) -> set[Id]:
    """The characters in whose history this line belongs. The small steps of a roll are in nobody's."""
    if line.tone in ("silent", "turn") or (line.tone == "aside" and ruleset_of(before).rolling(before)):
        return set()
    if isinstance(event, ConflictStarted | ConflictEnded):
        return set(after.conflict.present)
    if ruling := ruling_of(event, before):
        return {one.id for one in ruling.conceders}
    if clash := _clash(event, before):
        return set(clash.rollers)
    named = [getattr(event, field, None) for field in ("character", "by", "to")]
    named += views_of(before).roll_stats.concerns(event, before)
    ids = (one.id if isinstance(one, Character) else one for one in named)
    return {who for who in ids if isinstance(who, str) and who in after.play.characters}


def _clash(event: Event, before: State) -> Clash | None:
    if isinstance(event, CallEnded) and (call := before.play.calls[event.call]).title:
        rollers = (one.character for one in call.answers if one.result)
        return Clash(results(before, call), _CHALLENGE, tuple(dict.fromkeys(rollers)))
    return views_of(before).roll_stats.clash(event, before)


def _wounds(state: State) -> int:
    return len(state.running.wounds) if state.running else 0


def _levels(state: State, states: Sequence[State]) -> tuple[Level, ...]:
    conflict, views = state.conflict, views_of(state)

    def level(character: Character) -> Level:
        who = character.id
        left, most = min(views.level(one, who) for one in states if who in one.play.characters)
        colour = conflict.parties.index(conflict.members[who]) % 6 + 1
        out = who in conflict.left
        return Level(who, character.name, colour, left, most, out, character.visibility, character.seat)

    return tuple(level(state.play.characters[who]) for who in conflict.members)


def _failed_concession(ruling: Ruling) -> str:
    names = listed(one.name for one in ruling.conceders)
    offer = f"{names} {'offer' if ruling.conceders[1:] else 'offers'} to concede"
    judge = "the GM rules" if ruling.ruled_by_gm else "the table finds"
    answer = ruling.opponent.name + ("'s modification is rejected" if ruling.modification else " rejects it")
    return saying(f"{offer}. {answer}, and {judge} it {ruling.verdict}", ruling.modification or ruling.terms)
