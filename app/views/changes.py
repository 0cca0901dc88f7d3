"""The least that a page must be sent, to get from the part that it shows to a new one."""

from collections.abc import Iterable, Iterator, Mapping

from app.views.part import Part, Piece, pieces_in
from app.views.viewer import Audience


def page_changes(
    audience: Audience, parts: Mapping[str, Part], shown: Mapping[str, Part]
) -> dict[str, list[Part]]:
    """For each part that differs. An audience's pages share most parts, so one answer serves several."""
    compared: dict[str, tuple[Part, Part | None, list[Part]]] = audience.memo.setdefault(page_changes, {})
    found = {}
    for name, part in parts.items():
        if part is (was := shown.get(name)):
            continue
        last = compared.get(name)
        if last is None or last[0] is not part or last[1] is not was:
            last = compared[name] = part, was, changes(part, was)
        if last[2]:
            found[name] = last[2]
    return found


def changes(now: Part, shown: Part | None) -> list[Part]:
    """The pieces inside, at any depth, that have changed, if nothing else has. Otherwise, the whole part."""
    if now is shown:
        return []
    if type(now) is not type(shown):
        return [now]
    found = []
    for new, old in zip(vars(now).values(), vars(shown).values(), strict=True):
        if new is old or new == old:
            continue
        inner, before = (new, old) if isinstance(new, tuple) else ((new,), (old,))
        if not isinstance(before, tuple) or len(inner) != len(before):
            return [now]
        for piece, was in zip(inner, before, strict=True):
            if not isinstance(piece, Part) or type(piece) is not type(was):
                return [now]
            if isinstance(piece, Piece) and piece.id != getattr(was, "id", None):
                return [now]
            found += changes(piece, was)
            if found and not isinstance(found[-1], Piece):  # only a piece can be replaced by itself
                return [now]
    return found


def unchanged_within(parts: Iterable[Part], shown: Iterable[Part]) -> Iterator[Piece]:
    """The outermost pieces inside these parts that the page shows already."""
    before = {(type(piece), piece.id): piece for part in shown for piece in pieces_in(part)}
    inner = [piece for part in parts for piece in part.pieces()]
    for piece in inner:
        if before.get((type(piece), piece.id)) == piece:
            yield piece
        else:
            inner += piece.pieces()
