"""Voices, narration, whispers, secret rolls and the pause."""

from app.rules.core import chat, pausing
from app.rules.core.whispers import GM
from app.rules.state import State
from app.rules.values import Id
from app.views.line import Face, Line, Voice, Whisper, about, public, tells
from app.views.words import figure, signed


@tells(chat.Said)
def _said(event: chat.Said, before: State, after: State) -> Line:
    speaker = before.table.seats[event.seat].name
    return public(f"{speaker}: {event.text}", "chat").but(speaker=speaker)


@tells(chat.Spoke)
def _spoke(event: chat.Spoke, before: State, after: State) -> Line:
    who = before.play.characters[event.voice]
    line = about(who, f"{who.name}: {event.text}", "chat")
    return line.but(speaker=who.name, voice=_voice(before, event.voice))


@tells(chat.Narrated)
def _narrated(event: chat.Narrated, before: State, after: State) -> Line:
    return public(event.text, "narration")


@tells(chat.Whispered)
def _whispered(event: chat.Whispered, before: State, after: State) -> Line:
    whisper, to = _whisper(before, event.seat, event.reader)
    if event.narrated:
        return Line(f"(To {to}) {event.text}", None, "narration", whisper=whisper)
    voice = _voice(before, event.voice) if event.voice else None
    speaker = f"{voice.name if voice else whisper.name} (to {to})"
    return Line(f"{speaker}: {event.text}", None, "chat", speaker, voice=voice, whisper=whisper)


@tells(chat.DiceThrown)
def _thrown(event: chat.DiceThrown, before: State, after: State) -> Line:
    text = f"{before.table.seats[event.seat].name} rolls {_working(event)}"
    return public(text, "result").but(dice=_faces(event))


@tells(chat.ThrownInSecret)
def _thrown_in_secret(event: chat.ThrownInSecret, before: State, after: State) -> Line:
    whisper, to = _whisper(before, event.seat, event.reader)
    text = f"{whisper.name} {f'(to {to}) ' if event.reader else ''}rolls {_working(event)}"
    return Line(text, None, "result", dice=_faces(event), whisper=whisper)


@tells(pausing.Paused)
def _paused(event: pausing.Paused, before: State, after: State) -> Line:
    return public("Someone asks for a pause.", "pause")


@tells(pausing.PauseLifted)
def _lifted(event: pausing.PauseLifted, before: State, after: State) -> Line:
    return public("Play goes on.", "pause")


def _voice(state: State, character: Id) -> Voice:
    return Voice(character, state.name(character), state.play.portraits.get(character))


def _whisper(state: State, by: Id, reader: Id | None) -> tuple[Whisper, str]:
    """With the name of whom it is to."""
    seats = state.table.seats
    if reader is None or reader == by:
        return Whisper(reader, by, seats[by].name, GM), "the GM"
    return Whisper(reader, by, seats[by].name, reader), seats[reader].name


def _working(event: chat.DiceThrown) -> str:
    terms = [(die.sign * die.face, die.times) for die in event.dice if not die.dropped]
    terms += [(event.modifier, 1)] if event.modifier else []
    working = " ".join(
        (signed if at else figure)(number) + (f"×{figure(times)}" if times > 1 else "")
        for at, (number, times) in enumerate(terms)
    )
    if dropped := ", ".join(figure(die.face) for die in event.dice if die.dropped):
        working += f" (dropping {dropped})"
    return f"{event.text}: {working} = {figure(event.total)}."


def _faces(event: chat.DiceThrown) -> tuple[tuple[Face, ...], ...]:
    return (tuple(Face(die.sides, die.face) for die in event.dice if not die.dropped),)
