"""What each section of a sheet is: by its label, else by its blocks' labels, else by structure and order."""

import re
from collections.abc import Callable, Sequence

from app.importers.fari import labels
from app.importers.fari.file import Block, Section
from app.importers.fari.labels import Kind
from app.rules.values import Value


class Part(Value):
    section: Section
    kind: Kind | None
    by_place: bool = False  # a guess, which the person is told of


def parts(sections: Sequence[Section]) -> list[Part]:
    found = [Part(section, _by_label(section)) for section in sections]

    def claim(kind: Kind, fits: Callable[[int], bool], by_place: bool) -> None:
        if all(part.kind is not kind for part in found):
            index = next((at for at, part in enumerate(found) if _is_free(part, by_place) and fits(at)), None)
            if index is not None:
                found[index] = Part(sections[index], kind, by_place)

    def follows(index: int, kind: Kind) -> bool:
        return index > 0 and found[index - 1].kind is kind

    claim(Kind.ASPECTS, lambda at: _names_aspects(_texts(sections[at])), False)
    claim(Kind.STUNTS, lambda at: _count(_texts(sections[at]), _names_a_stunt) > 1, False)
    claim(Kind.STRESS, lambda at: _is_all(sections[at], "SlotTracker"), False)
    claim(Kind.SKILLS, lambda at: _count(sections[at].blocks, lambda b: b.type == "Skill") > 1, False)
    claim(Kind.SKILLS, lambda at: _count(sections[at].blocks, _has_a_rank) > 1, True)
    claim(Kind.SKILLS, lambda at: _is_all(sections[at], "Numeric") and len(sections[at].blocks) > 3, True)
    claim(Kind.CONSEQUENCES, lambda at: _count(_texts(sections[at]), _has_a_tick_box) > 1, True)
    claim(
        Kind.CONSEQUENCES, lambda at: follows(at, Kind.STRESS) and len(_texts(sections[at])) in (3, 4), True
    )
    claim(
        Kind.ASPECTS, lambda at: len(_texts(sections[at])) > 3, True
    )  # rather than a name and a description
    claim(Kind.ASPECTS, lambda at: len(_texts(sections[at])) > 1, True)
    claim(
        Kind.STUNTS,
        lambda at: follows(at, Kind.ASPECTS) and _could_be_stunts(found[at - 1], sections[at]),
        True,
    )
    return found


def is_for_another_game(sections: Sequence[Section]) -> bool:
    """Fari has sheets for many games. Those that roll only other dice and have no aspects are not Fate's."""
    dice = {die for section in sections for block in section.blocks for die in block.dice}
    has_aspects = any(labels.kind(section.label) is Kind.ASPECTS for section in sections)
    return bool(dice) and not any(die.lower().endswith("df") for die in dice) and not has_aspects


def _by_label(section: Section) -> Kind | None:
    kind = labels.kind(section.label)
    return Kind.CONSEQUENCES if kind in (None, Kind.STRESS) and _names_severities(_texts(section)) else kind


def _is_free(part: Part, by_place: bool) -> bool:
    if by_place:
        return part.kind is None and part.section.page == 0
    return part.kind in (None, Kind.SOMETHING_ELSE)


def _texts(section: Section) -> list[Block]:
    return [block for block in section.blocks if block.type == "Text"]


def _count(blocks: Sequence[Block], test: Callable[[Block], bool]) -> int:
    return sum(map(test, blocks))


def _is_all(section: Section, kind: str) -> bool:
    return {block.type for block in section.blocks} == {kind}


def _names_aspects(blocks: Sequence[Block]) -> bool:
    named = _count(
        blocks, lambda b: labels.says(b.label, labels.CONCEPT) or labels.kind(b.label) is Kind.ASPECTS
    )
    return named > 1


def _names_severities(blocks: Sequence[Block]) -> bool:
    return _count(blocks, lambda block: labels.severity(block.label) is not None) > 1


def _names_a_stunt(block: Block) -> bool:
    return labels.kind(block.label) is Kind.STUNTS


def _has_a_rank(block: Block) -> bool:
    return block.type == "Text" and bool(re.search(r"\+\d", block.label))


def _has_a_tick_box(block: Block) -> bool:
    return block.checked is not None


def _could_be_stunts(aspects: Part, section: Section) -> bool:
    return len(_texts(section)) > (0 if aspects.by_place else 1)
