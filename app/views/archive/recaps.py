"""A conflict or a game session, told briefly. A recap holds nothing that a spectator may not see."""

from collections.abc import Iterator, Sequence

from app.rules.values import Value
from app.views.archive.highlights import Fall, Lineup, Staging
from app.views.words import listed, saying

_ROLLS = 4
_FALLS, _SCENES = 3, 5  # in a reminder


class Beat(Value):
    seq: int
    text: str
    weight: int = 0


class Summary(Value):
    """A conflict in a list."""

    seq: int
    last_seq: int | None
    at: float
    objective: str
    result: str


class Recap(Value):
    conflict: Summary
    lineup: Lineup
    turning_points: tuple[Beat, ...]
    fallen: tuple[tuple[int, Fall], ...]

    @property
    def who(self) -> str:
        sides = [f"{side.name} ({listed(side.members, most=8)})" for side in self.lineup.sides]
        return " against ".join([*sides, *filter(None, [self.lineup.situation])])

    @property
    def headline(self) -> str:
        return f"“{self.conflict.objective}”: {self.who}. {self.conflict.result}."

    @property
    def gist(self) -> str:
        """The headline for those who were there, and know who was on each side."""
        sides = " against ".join(
            [*(side.name for side in self.lineup.sides), *filter(None, [self.lineup.situation])]
        )
        return f"“{self.conflict.objective}”: {sides}. {self.conflict.result}."

    @property
    def falls(self) -> list[str]:
        return [told(fall) for _, fall in self.fallen]

    def sentences(self) -> Iterator[str]:
        yield f"{self.who}."
        yield from (beat.text for beat in self.turning_points)
        yield from self.falls
        yield f"{self.conflict.result}."


class Chapter(Value):
    """A game session, or a day's play before the first one."""

    seq: int
    last_seq: int
    at: float
    number: int | None
    title: str


class SceneRecap(Value):
    seq: int
    staging: Staging | None  # None for play outside any named scene
    recaps: tuple[Recap, ...]
    interludes: tuple[Beat, ...]


class ChapterRecap(Value):
    chapter: Chapter
    recaps: tuple[Recap, ...]  # oldest first
    earlier: int | None  # the last `seq` of the chapter's conflicts that are not among them
    interludes: tuple[Beat, ...]
    scenes: tuple[SceneRecap, ...] = ()  # the same play divided, if any scene has a name

    @property
    def stretches(self) -> tuple[SceneRecap, ...]:
        return self.scenes or (SceneRecap(self.chapter.seq, None, self.recaps, self.interludes),)

    def sentences(self) -> Iterator[str]:
        """In fewer words than each conflict's own recap."""
        for stretch in self.stretches:
            if stretch.staging:
                yield f"Scene: {stretch.staging.name}."
            for recap in stretch.recaps:
                yield recap.headline
                yield from recap.falls
            yield from (beat.text for beat in stretch.interludes)

    @property
    def reminder(self) -> list[str]:
        """The scenes, how each conflict went, and how the last one left things."""
        names = [scene.staging.name for scene in self.scenes if scene.staging][-_SCENES:]
        scenes = [f"{'Scenes' if names[1:] else 'Scene'}: {', then '.join(names)}."] if names else []
        if not self.recaps:
            return [*scenes, *(beat.text for beat in self.interludes)]
        falls = self.recaps[-1].falls
        if len(falls) > _FALLS:
            falls[_FALLS - 1 :] = [f"{len(falls) - _FALLS + 1} more are Taken Out."]
        return [*scenes, *(recap.gist for recap in self.recaps), *falls]


def session_title(number: int, title: str | None) -> str:
    return f"Session {number}: {title}" if title else f"Session {number}"


def result(winner: str | None, rounds: int | None, round_name: str) -> str:
    if rounds is None:
        return "Still being played"
    when = f"{round_name} {rounds}" if rounds else "the opening Turn"
    return f"Victory went to {winner} in {when}" if winner else f"It ended in {when} with no winner"


def told(fall: Fall) -> str:
    if fall.terms is None:
        return f"{fall.name} is Taken Out."
    added = f" {saying('As modified', fall.modification)}" if fall.modification else ""
    return saying(f"{fall.name} concedes", fall.terms) + added


def decisive(rolls: Sequence[Beat]) -> list[Beat]:
    """The last roll, and those with the widest margins."""
    in_order = sorted(rolls, key=lambda beat: beat.seq)
    widest = sorted(in_order[:-1], key=lambda beat: -beat.weight)[: _ROLLS - 1]
    return sorted([*widest, *in_order[-1:]], key=lambda beat: beat.seq)
