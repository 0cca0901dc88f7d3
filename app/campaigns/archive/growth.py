"""How a character has grown, in the log's own lines."""

from sqlalchemy import Connection

from app.campaigns.archive.reader import Reader, reading
from app.rules.values import Value
from app.store import archive
from app.views.line import LogLine
from app.views.part import Part
from app.views.rulesets import views_of

LISTED = 200


class Grown(Value):
    name: str
    standing: Part | None
    lines: tuple[LogLine, ...]  # newest first
    has_earlier: bool


@reading
def history(connection: Connection, reader: Reader, character: str, live: bool = False) -> Grown:
    """Only a `live` one has the GM's controls."""
    views, one = views_of(reader.state), reader.viewer.character(character)
    rows = archive.history_of_types(
        connection, reader.campaign, reader.gm, one.id, views.growth_events, LISTED + 1
    )
    standing = views.growth(reader.viewer, one, editable=live and reader.gm)
    return Grown(one.name, standing, tuple(map(reader.line, rows[:LISTED])), len(rows) > LISTED)
