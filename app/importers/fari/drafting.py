"""A Fari sheet as a draft. Each block fills a field, or is kept in the notes and named in a warning."""

import re
from collections import Counter

from app.importers import cells
from app.importers.cells import Unreadable, shown, shown_all
from app.importers.columns import NONE, written_consequence
from app.importers.drafts import Draft, Reading
from app.importers.fari import extras, labels, layout, ratings, trackers
from app.importers.fari.file import Block, Saved, SavedSheet
from app.importers.fari.labels import Kind
from app.importers.fari.layout import Part
from app.importers.fate import conditions, gear, phrases, skills, ties, tracks
from app.rules import limits
from app.rules.fate.gear import GearForm
from app.rules.fate.limits import GEAR
from app.rules.fate.presets import in_force
from app.rules.fate.state import FateState, Sheet, Skill
from app.rules.rulesets import ruleset_of
from app.rules.values import match_key

_FOR_TEXT = (Kind.ASPECTS, Kind.STUNTS, Kind.CONSEQUENCES, Kind.SKILLS)
_IN_ORDER = ("mild", "moderate", "severe", "extreme")
_NOT_IN_A_RATING = r"(?!(?i:(?<=weapon)|(?<=armor)|(?<=armour)) ?: ?\d)"
_NAME_THEN_TEXT = re.compile(rf"(.{{1,60}}?){_NOT_IN_A_RATING}(?: ?: ?\n?|\n| [-–—] |\. )(.+)", re.DOTALL)
_OWN_NAME_IN_LABEL = re.compile(r"[^:]{1,30}?\d+ ?[-–—:.] ?(\D.*)")


def read(saved: Saved, state: FateState) -> Reading:
    drafts = (_Drafting(sheet, state).draft(number) for number, sheet in enumerate(saved.sheets, 1))
    return Reading(tuple(drafts), saved.warnings)


class _Drafting:
    def __init__(self, sheet: SavedSheet, state: FateState) -> None:
        self.sheet, self.state = sheet, state
        self.cells: dict[str, str] = {}
        self.aspects: dict[str, str] = {}  # by folded name, as are the skills
        self.precedence: dict[str, int] = {}  # of the aspects
        self.skills: dict[str, Skill] = {}
        self.stunts: list[tuple[str, str, int]] = []
        self.gear: list[GearForm] = []
        self.consequences: list[str] = []
        self.trackers: list[tuple[Part, Block]] = []
        self.notes: list[str] = []
        self.not_understood: list[str] = []
        self.warnings: list[str] = []

    def draft(self, number: int) -> Draft:
        name = self._fitted(self.sheet.name) or "Unnamed character"
        if not self.sheet.name:
            self.warnings.append(f"The sheet has no name, so it is called {shown(name)}.")
        if layout.is_for_another_game(self.sheet.sections):
            self.warnings.append("The sheet seems to be for another game than Fate.")
            for section in self.sheet.sections:
                for block in section.blocks:
                    self._keep(Part(section, None), block)
        else:
            for part in layout.parts(self.sheet.sections):
                self._read(part)
        self._read_stress()
        if self.not_understood:
            kept = shown_all(list(dict.fromkeys(self.not_understood)))
            self.warnings.append(f"Kept in the notes, having no place on the sheet here: {kept}.")
        tied = [self._tie(*stunt) for stunt in self.stunts]
        self.cells.update(
            name=name,
            aspects=phrases.written_aspects(self._aspects_in_order()),
            skills=skills.written((skill.name, skill.rating) for skill in self.skills.values()),
            stunts=phrases.written_stunts(self.stunts, tied),
            gear=self._written_gear(),
            consequences="\n".join(self.consequences),
            notes="\n".join(self.notes),
        )
        place = f"Character {number}, {shown(name)}"
        return Draft(place, {field: text for field, text in self.cells.items() if text}, tuple(self.warnings))

    def _tie(self, name: str, text: str, bonus: int) -> ties.Tie | None:
        known = (*in_force(self.state).skills, *(skill.name for skill in self.skills.values()))
        tie = ties.in_prose(text or name, known) if bonus else None
        if tie:
            self.warnings.append(phrases.tied_from_prose(name, bonus, tie))
        return tie

    def _written_gear(self) -> str:
        found = (gear.in_prose(name, text, self.warnings.append) for name, text, _ in self.stunts)
        pieces = [*filter(None, found), *self.gear]
        if len(pieces) > GEAR:
            self.warnings.append(f"A sheet holds {GEAR} pieces of gear, so the rest are only text.")
        spoken_of = any(gear.is_spoken_of(f"{name}. {text}") for name, text, _ in self.stunts)
        return gear.written(pieces[:GEAR]) or (NONE if spoken_of else "")

    def _aspects_in_order(self) -> list[str]:
        """With no label for the High Concept, the sheet's own order is the better guide."""
        known = labels.FIRST in self.precedence.values()
        return [
            self.aspects[key] for key in sorted(self.aspects, key=lambda key: known * self.precedence[key])
        ]

    def _read(self, part: Part) -> None:
        texts = [block for block in part.section.blocks if block.type == "Text"]
        repeated = {label for label, count in Counter(match_key(b.label) for b in texts).items() if count > 1}
        if part.by_place and part.kind and any(block.text for block in part.section.blocks):
            self.warnings.append(
                f"{shown(part.section.label)} was taken for {part.kind.value}, by its layout."
            )
        if part.kind is Kind.CONSEQUENCES:
            self.cells["full_sheet"] = "yes"
        position = 0
        for block in part.section.blocks:
            if self._read_condition(part, block):
                continue
            if block.type == "SlotTracker":
                self.trackers.append((part, block))
            elif block.type == "Text":
                self._read_text(part, block, position, match_key(block.label) in repeated)
                position += labels.heading(block.label) in (None, part.kind)
            elif not self._read_numbers(part, block):
                self._keep(part, block)

    def _read_text(self, part: Part, block: Block, position: int, label_repeats: bool) -> None:
        kind = labels.kind(block.label)
        if (own := labels.heading(block.label)) in (*_FOR_TEXT, Kind.STRESS):
            kind = own
        elif labels.is_points(block.label) or extras.number_in(block):
            kind = None
        elif part.kind in _FOR_TEXT and kind is not Kind.NOTES:
            kind = part.kind
        elif labels.says(block.label, labels.CONCEPT):
            kind = Kind.ASPECTS
        if kind is Kind.ASPECTS:
            understood = self._read_aspects(block, alone=len(part.section.blocks) == 1)
        elif kind is Kind.STUNTS:
            understood = self._read_stunt(block, label_repeats)
        elif kind is Kind.CONSEQUENCES:
            understood = self._read_consequence(block, position if part.kind is kind else None)
        else:
            understood = self._read_numbers(part, block)
            if not understood and kind is not Kind.NOTES and len(self.gear) <= GEAR:
                self.gear += extras.gear_in(block, self.warnings.append)  # its text stays in the notes too
        if not understood:
            self._keep(part, block)

    def _read_aspects(self, block: Block, alone: bool) -> bool:
        """A box for one aspect may have a remark under it. A box for them all has one on each line."""
        lines = block.text.splitlines()
        is_list = alone or not block.label or match_key(block.label).rstrip(": ").endswith("aspects")
        for line in lines if is_list else lines[:1]:
            name = line.lstrip("•*-– ") or line
            if match_key(name) not in self.aspects:
                self.aspects[match_key(name)] = self._fitted(name)
                self.precedence[match_key(name)] = labels.precedence(block.label)
        return is_list or len(lines) < 2

    def _read_stunt(self, block: Block, label_repeats: bool) -> bool:
        label, text = block.label, block.text
        is_blank_label = label_repeats or labels.is_numbered(label) or labels.is_just(label, Kind.STUNTS)
        if labels.kind(label) is Kind.STUNTS and (named := _OWN_NAME_IN_LABEL.fullmatch(label)):
            label = named[1]
        elif is_blank_label or not label:
            if not text:
                return True
            if named := _NAME_THEN_TEXT.fullmatch(text):
                label, text = named[1], named[2]
            elif len(text.split()) <= 4 and len(text) <= 40:
                label, text = text, ""
        if len(text) > limits.TEXT:
            return False
        name, bonus = self._fitted(" ".join(label.split())) or "Stunt", phrases.bonus_in(f"{label} {text}")
        self.stunts.append((name, text, bonus or 0))
        return True

    def _read_consequence(self, block: Block, position: int | None) -> bool:
        if not block.text:
            return not block.checked
        severity = labels.severity(block.label) or labels.severity_by_shifts(block.label)
        if severity is None and position is not None and position < len(_IN_ORDER):
            severity = _IN_ORDER[position]
            self.warnings.append(f"{shown(block.text)} was taken for a {severity} consequence, by its place.")
        if severity is None or severity not in ruleset_of(self.state).severities(self.state):
            return False
        track = next((name for name, words in labels.TRACKS.items() if labels.says(block.label, words)), None)
        where = f"{severity}, {track}" if track else severity
        self.consequences.append(written_consequence(self._fitted(" ".join(block.text.split())), where))
        self.cells["full_sheet"] = "yes"
        return True

    def _read_condition(self, part: Part, block: Block) -> bool:
        """A row of boxes or one tick box, under a condition's name."""
        has_boxes = block.type == "SlotTracker" or (block.type == "Text" and block.checked is not None)
        condition = conditions.labelled(block.label, self.state) if has_boxes else None
        if condition is None:
            return False
        self.cells["full_sheet"] = "yes"
        if marked := sum(box.checked for box in block.boxes) or block.checked:
            self.consequences.append(conditions.written(condition, marked))
        if block.type == "Text" and block.text:
            self._keep(part, block)
        return True

    def _read_numbers(self, part: Part, block: Block) -> bool:
        if found := extras.number_in(block):
            field, number = found
            return self.cells.setdefault(field, number) == number
        return self._read_points(block) or self._read_skills(part, block)

    def _read_points(self, block: Block) -> bool:
        """Fate points and refresh. The main counter overrides any other, wherever it is."""
        if block.is_main_counter or (block.type != "Skill" and labels.says(block.label, labels.FATE_POINTS)):
            found = {"fate_points": block.text, "refresh": block.maximum}
        elif labels.says(block.label, labels.REFRESH):
            found = {"refresh": block.text}
        else:
            return False
        understood = True
        for field, text in found.items():
            value = _whole_number(text, least=0 if field == "refresh" else -limits.NUMBER)
            if value is not None and (block.is_main_counter or field not in self.cells):
                self.cells[field] = value
            elif text and (value is None or value != self.cells[field]):
                understood = False
        return understood

    def _read_skills(self, part: Part, block: Block) -> bool:
        found = ratings.read(block, part.kind, in_force(self.state).skills)
        for name, rating in found or ():
            spelt = skills.as_the_campaign_spells(name, self.state) or _out_of_capitals(name)
            if self.skills.setdefault(match_key(spelt), Skill(spelt, rating)).rating != rating:
                found = None
        return found is not None

    def _read_stress(self) -> None:
        sheet = Sheet(skills=tuple(self.skills.values()))
        ticks, unplaced = trackers.read(self.trackers, sheet, self.state)
        self.cells["stress"] = tracks.written_ticks(ticks)
        for part, block in unplaced:
            self._keep(part, block)

    def _keep(self, part: Part, block: Block) -> None:
        label = block.label or part.section.label or "A block with no label"
        text = (
            block.text
            + (f" of {block.maximum}" if block.maximum else "")
            + (" (ticked)" if block.checked else "")
        )
        text = " ".join(f"[{'x' if box.checked else ' '}]{box.label}" for box in block.boxes) or text.strip()
        if not text or (block.type == "Link" and part.kind is Kind.CREDITS):
            return
        if text.startswith("data:"):
            self.warnings.append(f"The picture {shown(label)} was left out.")
        elif block.type == "Text" and Kind.NOTES in (
            labels.kind(label),
            part.kind if not block.label else None,
        ):
            self.notes.append(text)
        else:
            path = " › ".join(dict.fromkeys(filter(None, (part.section.label, label))))
            self.notes.append(f"{path.rstrip(':')}: {text}")
            self.not_understood.append(path)

    def _fitted(self, name: str) -> str:
        if len(name) <= limits.NAME:
            return name
        self.notes.append(name)
        self.warnings.append(
            f"{shown(name)} was shortened to {limits.NAME} characters, and is whole in the notes."
        )
        return name[: limits.NAME - 1] + "…"


def _whole_number(text: str, least: int) -> str | None:
    try:
        value = cells.number(text)
    except Unreadable:
        return None
    return str(value) if least <= value <= limits.NUMBER else None


def _out_of_capitals(label: str) -> str:
    """Fari's latest format saves labels in capitals. İ is lowered correctly only by Turkish rules."""
    return label.title() if label.isupper() and "İ" not in label else label
