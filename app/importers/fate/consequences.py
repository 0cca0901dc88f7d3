"""A consequence in a slot for one kind of harm names its track: `Rattled (mild, mental)`."""

from collections.abc import Mapping, Sequence
from typing import Any

from app.importers.columns import written_consequence
from app.rules.core.consequences import NamedConsequence
from app.rules.engine.game import Game
from app.rules.fate import stress
from app.rules.fate.harm import HarmKindGiven
from app.rules.fate.presets import in_force
from app.rules.fate.sheets import Create
from app.rules.fate.state import FateState
from app.rules.state import Character
from app.rules.values import Id, Name


class OnTrack(NamedConsequence):
    track: Name


class CreateWithTracks(Create):
    def run(self, game: Game) -> Id:
        made = super().run(game)
        held = game.state.play.characters[made].consequences
        for named, consequence in zip(self.consequences or (), held, strict=True):
            if isinstance(named, OnTrack):
                game.record(HarmKindGiven(made, consequence.id, named.track))
        return made


def with_tracks(fields: Mapping[str, Any], severities: Sequence[str]) -> Mapping[str, Any]:
    def read(named: NamedConsequence) -> NamedConsequence:
        severity, _, track = (part.strip() for part in named.severity.rpartition(","))
        if named.severity in severities or severity not in severities or not track:
            return named
        return OnTrack(name=named.name, severity=severity, track=track)

    listed = fields.get("consequences")
    return {**fields, "consequences": list(map(read, listed))} if listed else fields


def written(state: FateState, character: Character) -> str:
    free, entries = list(stress.slots(in_force(state), state.own.sheets[character.id])), []
    for one in character.consequences:
        if slot := stress.slot_for(free, one.severity, state.own.harm_kinds.get(one.id)):
            free.remove(slot)
        where = f"{one.severity}, {slot.track}" if slot and slot.track else one.severity
        entries.append(written_consequence(one.name, where))
    return "; ".join(entries)
