"""Who a whisper is for. Whatever is in doubt is refused, since a secret cannot be taken back."""

import re
from collections.abc import Iterator

from app.rules import limits
from app.rules.engine.game import Game
from app.rules.refusal import Invalid
from app.rules.spelling import plainly
from app.rules.state import Role, Seat
from app.rules.values import Id

GM = "gm"  # in place of a seat's id or a name: whoever is the GM

_WORD = re.compile(r"\S+")
_QUOTED = re.compile(r"""["'“”„‘’‚«»「\[](.+)["'“”‘’«»」\]]""")
_ONLY_THE_GM = "You can whisper only to the GM: /w gm and your words."


def not_sent(why: str) -> Invalid:
    return Invalid(f"That was not sent. {why}", "no_whispers")


def reader(game: Game, to: Id) -> Id | None:
    """The one seat that reads a whisper besides the GM, if there is one. `to` is a seat, or `GM`."""
    actor, seat = game.actor, game.state.table.seats.get(to)
    if to != GM and seat is None:
        raise not_sent("Whoever it was for has no seat at this table.")
    if actor.is_gm:
        return seat.id if seat and seat.id != actor.id else None
    if seat and not seat.is_gm:
        raise not_sent(_ONLY_THE_GM)
    return actor.id


def addressed(game: Game, line: str) -> tuple[Id, str]:
    """The seat that a line begins by naming, or `GM`, and the words that follow the name."""
    known = _names(game)
    found = [(name, end) for name, end in _beginnings(line) if _key(name) in known]
    if not found:
        raise not_sent(_nobody(game.actor, line))
    meant = {to for name, _ in found for to in known[_key(name)]}
    name, end = found[-1]
    if len(meant) > 1:
        raise not_sent(_ambiguous([name for name, _ in found]))
    to = meant.pop()
    if to is None:
        raise not_sent(f"No player has {name}. Name a seat, or a player's character.")
    if not line[end:].strip():
        raise not_sent(f"Write your words after “{name}”.")
    return to, line[end:].strip()


def _beginnings(line: str) -> Iterator[tuple[str, int]]:
    """Each run of first words that could be a name, shortest first, with where it ends."""
    for word in _WORD.finditer(line.partition("\n")[0], endpos=2 * limits.NAME):
        written = line[: word.end()].strip()
        bare = written.removeprefix("@").rstrip(",:")
        quoted = _QUOTED.fullmatch(bare)
        for name in dict.fromkeys([written, bare, quoted[1] if quoted else bare]):
            yield name, word.end()


def _names(game: Game) -> dict[str, set[Id | None]]:
    """Who answers to each name that the speaker knows. None is nobody who could be whispered to."""
    state, actor, known = game.state, game.actor, dict[str, set[Id | None]]()

    def note(name: str, seat: Seat | None) -> None:
        to = None if seat is None else GM if seat.is_gm and not actor.is_gm else seat.id
        known.setdefault(_key(name), set()).add(to)

    for seat in state.table.seats.values():
        note(seat.name, seat)
    for one in state.play.characters.values():
        if one.known_to(actor) and not one.retired:
            owner = state.owner(one.id)
            is_the_gms = not (actor.is_gm or one.claimable)
            note(one.name, owner if owner.role is Role.PLAYER or is_the_gms else None)
    return known | {"gm": {GM}, "the gm": {GM}}  # whatever anyone calls themselves


def _key(name: str) -> str:
    return " ".join(plainly(name).split())


def _nobody(actor: Seat, line: str) -> str:
    if not actor.is_gm:
        return _ONLY_THE_GM
    how = "Write /w, the whole name of a seat or its character, and your words."
    first = line.split()[:1]
    return f"Nobody here is called “{first[0][: limits.NAME]}”. {how}" if first else how


def _ambiguous(names: list[str]) -> str:
    if _key(names[0]) != _key(names[-1]):
        return f"It could be for {names[0]} or for {names[-1]}. Put the name in quotation marks."
    return f"“{names[0]}” is the name of more than one. Use their other name, or choose beside the chat box."
