"""Two people's edits of one text, merged line by line so that neither's words are lost."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

OR = "— or, as written elsewhere at the same time —"

_MOST_LINES = 1_000  # comparing more could hold up the server, so both texts are then kept whole


def merged(opened: str, typed: str, now: str) -> str:
    """Where both rewrote the same lines, the two versions stand one after the other, around `OR`."""
    was, mine, theirs = (re.split(r"\r?\n", text) if text else [] for text in (opened, typed, now))
    in_mine, in_theirs = _kept_lines(was, mine), _kept_lines(was, theirs)
    untouched = [(line, in_mine[line], in_theirs[line]) for line in in_mine if line in in_theirs]
    lines: list[str] = []
    w = m = t = 0
    for next_w, next_m, next_t in [*untouched, (len(was), len(mine), len(theirs))]:
        lines += _stretch(was[w:next_w], mine[m:next_m], theirs[t:next_t])
        lines += was[next_w : next_w + 1]
        w, m, t = next_w + 1, next_m + 1, next_t + 1
    return "\n".join(lines)


def _kept_lines(was: list[str], edited: list[str]) -> dict[int, int]:
    """Where each line that the edit left alone is now."""
    if max(len(was), len(edited)) > _MOST_LINES:
        return {}
    blocks = SequenceMatcher(None, was, edited).get_matching_blocks()
    return {block.a + line: block.b + line for block in blocks for line in range(block.size)}


def _stretch(was: list[str], mine: list[str], theirs: list[str]) -> Iterator[str]:
    if mine in (was, theirs):
        yield from theirs
    elif theirs == was:
        yield from mine
    else:
        yield from (*theirs, *([OR] if was and mine and theirs else []), *mine)
