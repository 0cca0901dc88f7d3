"""Whom a seat can speak as and whisper to, and the pause."""

from app.rules.core.whispers import GM
from app.rules.state import Role
from app.rules.values import match_key
from app.views.line import Voice
from app.views.part import Named, Part
from app.views.viewer import Audience, Viewer

MOST_VOICES = 12  # listed at once; the rest are found by name


class Voices(Part):
    template = "talk/_voices.html"

    gm: bool
    voices: tuple[Voice, ...]
    unlisted: int
    query: str
    listeners: tuple[Named, ...]


class Pause(Part):
    template = "talk/_pause.html"

    paused: bool
    can_lift: bool


_PLAYING = Pause(False, False)


def pause(audience: Audience) -> Pause:
    return Pause(True, audience.commands) if audience.state.table.paused else _PLAYING


def voices(viewer: Viewer, query: str) -> Voices:
    """Those in the conflict and the scene come first. Nobody hidden is offered."""
    state, me, wanted = viewer.state, viewer.seat, match_key(query.strip())
    play = state.play
    present = [*(state.running.present if state.running else ()), *(play.scene.cast if play.scene else ())]
    found = [
        Voice(one.id, one.name, play.portraits.get(one.id))
        for one in map(play.characters.__getitem__, dict.fromkeys([*present, *play.characters]))
        if not (one.hidden or one.retired or one.claimable)
        and me.role is not Role.SPECTATOR
        and (state.owner(one.id).is_gm if me.is_gm else one.seat == me.id)
        and wanted in match_key(one.name)
    ]
    others = (Named(seat.id, seat.name) for seat in state.table.seats.values() if seat.id != me.id)
    listeners = (*(others if me.is_gm else ()), Named(GM, "the GM"))
    return Voices(me.is_gm, tuple(found[:MOST_VOICES]), len(found[MOST_VOICES:]), query, listeners)
