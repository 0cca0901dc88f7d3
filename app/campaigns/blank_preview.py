"""Blanking by the page: what would change is shown first, and only what is ticked goes."""

from collections.abc import Collection, Sequence
from functools import partial

from sqlalchemy import URL, Connection

from app.campaigns import blanking
from app.campaigns.rebuilding import in_background
from app.campaigns.seat_session import SeatSession
from app.rules.core import blanks
from app.rules.core.blanks import Spot, Written
from app.rules.engine.fields import Kind
from app.rules.refusal import AgainstRules, Invalid
from app.rules.rulesets import RULESETS
from app.rules.values import Value
from app.store import archive, erasing, log
from app.store.upkeep import consistent_read
from app.views.archive.places import Finder, Place, on_the_line
from app.views.line import LogLine


class Preview(Value):
    line: LogLine
    places: tuple[Place, ...]
    ticked: frozenset[str]  # their ids
    as_of: int


async def of_line(visit: SeatSession, seq: int) -> Preview:
    """At first only what the line itself shows is ticked, and a name only if no other line would change."""
    line, as_of = (await blanking.words_behind(visit, seq)).line, visit.seq
    own = await visit.live.database.read(_own, visit.campaign, seq)
    meant = on_the_line(line.text, own.get(seq, []))
    words = [field.words for fields in (meant, *own.values()) for field in fields]
    places = await _find(visit, words, own, as_of, with_lines=True)
    texts = [field for field in meant if field.leaf.kind is Kind.TEXT]
    wanted = {(seq, field.number) for field in texts or (meant if len(meant) == 1 else [])}
    ticked = (
        place.id
        for place in places
        if not place.key.inside
        and (texts or place.count == 1)
        and wanted & {spot[:2] for spot in place.spots}
    )
    return Preview(line, tuple(places), frozenset(ticked), as_of)


async def of_the_rest(visit: SeatSession, seq: int, spots: Sequence[Spot]) -> Preview:
    """After a blank: every place that still holds the words at these spots."""
    line, as_of, read = (await blanking.words_behind(visit, seq)).line, visit.seq, visit.live.database.read
    words = filter(None, await read(_words_at, visit.campaign, spots))
    places = await _find(visit, list(words), await read(_own, visit.campaign, seq), as_of, with_lines=True)
    return Preview(line, tuple(places), frozenset(), as_of)


async def blank(visit: SeatSession, seq: int, ticked: Sequence[Spot], as_of: int) -> list[Spot] | None:
    """Blanks the places that begin at these spots, as a preview had them. Returns where the words remain.

    None means that the same request was carried out already.
    """
    await blanking.words_behind(visit, seq)
    if not ticked:
        raise Invalid("Tick the words that should go.")
    live, read = visit.live, visit.live.database.read
    words = list(filter(None, await read(_words_at, visit.campaign, ticked)))
    own = await read(_own, visit.campaign, seq)
    chosen = [place for place in await _find(visit, words, own, as_of) if place.spots[0] in ticked]
    try:
        await live.refresh()
        if live.state.table.blanked_at > as_of or len(chosen) != len(ticked):
            raise AgainstRules("busy", "Something was blanked since this page was opened. Choose again.")
        spots = {spot: place.key.words for place in chosen for spot in place.spots}
        await blanking.rewrite(visit, words, as_of, spots)
    except AgainstRules:
        if live.state.table.blanked_at > as_of and not any(await read(_words_at, visit.campaign, ticked)):
            return None
        raise
    return [place.spots[0] for place in await _find(visit, words, own, visit.seq)]


def _own(connection: Connection, campaign: str, seq: int) -> dict[int, list[Written]]:
    """A line's fields, with those of the unshown events that follow it, such as a new character's sheet."""
    span = archive.commands(campaign).up_to(connection, seq)
    last = span.last_seq if span else seq
    shown = archive.lines(campaign, gm=True).earliest(connection, 1, seq + 1, last)
    stored = erasing.events_at(connection, campaign, range(seq, shown[0].seq if shown else last + 1))
    return {at: blanks.written(*one) for at, one in stored.items()}


def _words_at(connection: Connection, campaign: str, spots: Sequence[Spot]) -> list[str | None]:
    stored = erasing.events_at(connection, campaign, {spot.seq for spot in spots})
    return [spot.words_in(*stored[spot.seq]) if spot.seq in stored else None for spot in spots]


async def _find(
    visit: SeatSession, words: Sequence[str], own: Collection[int], until: int, with_lines: bool = False
) -> list[Place]:
    if not words:
        return []
    url, finder = visit.live.database.engine.url, Finder(words, set(own))
    work = partial(_search, url, visit.campaign, visit.ruleset, finder, until, with_lines)
    return await in_background(work, blanking.is_long(visit))


def _search(
    url: URL, campaign: str, ruleset: str, finder: Finder, until: int, with_lines: bool
) -> list[Place]:
    with consistent_read(url) as stored:
        if log.head(stored, campaign) is None:  # deleted meanwhile
            return []
        entries = log.entries(stored, campaign, until=until)
        if with_lines:
            finder.read_out(
                RULESETS[ruleset].blank(), entries, log.undone_between(stored, campaign, 0, until)
            )
        else:
            for entry in entries:
                finder.tagged(entry)
    return finder.places()
