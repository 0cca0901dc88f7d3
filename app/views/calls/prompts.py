"""What calls ask of a seat, and what it can add to the answers of others."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from app.rules.core import called_rolls
from app.rules.core.called_rolls import Asked
from app.rules.values import Id
from app.views.calls.wording import call_views
from app.views.part import Part, Piece
from app.views.viewer import MOST_OWN, Viewer

_AT_ONCE = 2  # a seat that owes more rolls than this has the rest in a fold


class Tucked(Piece):
    """Prompts that are built only when it is opened."""

    template = "calls/_tucked.html"

    title: str
    parts: tuple[Part, ...] | None


class CallButton(Piece):
    """For the GM, while something else has the place of the interlude."""

    template = "calls/_button.html"


def prompts(viewer: Viewer, characters: Sequence[Id], tucked: bool = True) -> Iterator[Part]:
    """Nothing is `tucked` away when the GM acts for someone."""
    state, rolls = viewer.state, viewer.audience.ruleset.called
    if not (state.play.calls and rolls) or state.play.concession:
        return
    views, mine, asked = call_views(state), set(characters), list(called_rolls.still_open(state))
    owed = [one for one in asked if one.answer.character in mine and called_rolls.awaited(rolls, state, one)]
    for one in owed[:_AT_ONCE] if tucked else owed:
        yield from views.prompts(viewer, one)
    if tucked and (rest := owed[_AT_ONCE:]):
        title = f"{len(rest)} more to roll"
        yield _tucked(viewer, "more-calls", title, rest, views.prompts)
    for call in state.play.calls.values():
        for answer in call.answers if called_rolls.is_fresh(state, call) else ():
            if answer.result and answer.character in mine:
                yield from views.afterwards(viewer, Asked(call, call.task(answer.task), answer))
    allies = [who for who in characters if called_rolls.can_answer(state, who)][:MOST_OWN]
    others = [one for one in asked if any(who != one.answer.character for who in allies)]

    def assists(opened: Viewer, one: Asked) -> Iterable[Part]:
        return views.assists(opened, one, [who for who in allies if who != one.answer.character])

    if not tucked:
        yield from (part for one in others for part in assists(viewer, one))
    elif not viewer.seat.is_gm and (others := [one for one in others if views.can_assist(state, one)]):
        yield _tucked(viewer, "assists", "Help with another's roll", others, assists)


def _tucked(
    viewer: Viewer,
    id: str,
    title: str,
    asked: Sequence[Asked],
    build: Callable[[Viewer, Asked], Iterable[Part]],
) -> Tucked:
    if viewer.audience.folded(id):
        return Tucked(id, title, None)
    opened = Viewer(viewer.audience.unfolded(), viewer.seat)
    return Tucked(id, title, tuple(part for one in asked for part in build(opened, one)))
