"""A consequence in a slot for one kind of harm names its track: `Rattled (mild, mental)`.

A condition that has several boxes marked says so: `Hurt (mild, 2 boxes)`.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from app.importers.columns import written_consequence
from app.rules.core.consequences import NamedConsequence
from app.rules.engine.game import Game
from app.rules.fate import conditions, stress
from app.rules.fate.harm import HarmKindGiven
from app.rules.fate.presets import in_force
from app.rules.fate.sheets import Create
from app.rules.fate.state import FateState
from app.rules.state import Character
from app.rules.values import Count, Id, Name


class OnTrack(NamedConsequence):
    track: Name


class WithBoxes(NamedConsequence):
    boxes: Count


class CreateWithTracks(Create):
    def run(self, game: Game) -> Id:
        made = super().run(game)
        held = game.state.play.characters[made].consequences
        for named, consequence in zip(self.consequences or (), held, strict=True):
            if isinstance(named, OnTrack):
                game.record(HarmKindGiven(made, consequence.id, named.track))
            elif isinstance(named, WithBoxes) and named.boxes > 1:
                game.record(conditions.BoxesMarked(made, consequence.id, named.boxes, None))
        return made


def with_tracks(fields: Mapping[str, Any], severities: Sequence[str]) -> Mapping[str, Any]:
    def read(named: NamedConsequence) -> NamedConsequence:
        severity, _, track = (part.strip() for part in named.severity.rpartition(","))
        if named.severity in severities or severity not in severities or not track:
            return named
        if boxes := re.fullmatch(r"([1-9]\d?) box(?:es)?", track):
            return WithBoxes(name=named.name, severity=severity, boxes=int(boxes[1]))
        return OnTrack(name=named.name, severity=severity, track=track)

    listed = fields.get("consequences")
    return {**fields, "consequences": list(map(read, listed))} if listed else fields


def written(state: FateState, character: Character) -> str:
    free, entries = list(stress.slots(in_force(state), state.own.sheets[character.id])), []
    for one in character.consequences:
        where, kind = one.severity, state.own.harm_kinds.get(one.id)
        if (boxes := state.own.marked_boxes.get(one.id, 1)) > 1:
            where += f", {boxes} boxes"
        elif not conditions.of(state, one) and (slot := stress.slot_for(free, one.severity, kind)):
            free.remove(slot)
            where += f", {slot.track}" if slot.track else ""
        entries.append(written_consequence(one.name, where))
    return "; ".join(entries)
