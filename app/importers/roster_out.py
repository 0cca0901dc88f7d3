"""The roster and its template, as CSV that imports again."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from app.importers import csv_out
from app.importers.columns import GM_NOTES, UNCLAIMED, VISIBILITY, Column
from app.importers.csv_out import Cell
from app.importers.rosters import roster_of
from app.rules.rulesets import ruleset_of
from app.rules.state import Character, State


def write(state: State, characters: Iterable[Character], for_gm: bool) -> bytes:
    """Writes whole sheets, so pass only characters that the reader may see."""
    rows = [_cells(state, character) for character in characters]
    used = {field for row in rows for field, cell in row.items() if cell}
    return _table(_columns(state, for_gm, used), rows)


def template(state: State) -> bytes:
    columns = [column for column in roster_of(state).columns if not column.rare]
    return _table(columns, roster_of(state).examples(state))


def is_ours(data: bytes, state: State) -> bool:
    """Whether a roster begins exactly as `write` begins it. One that a spreadsheet saved again does not."""
    headings = data.partition(b"\n")[0]
    used = {column.field for column in roster_of(state).columns if f'"{column.title}"'.encode() in headings}
    return any(data.startswith(_table(_columns(state, for_gm, used), [])) for for_gm in (True, False))


def _columns(state: State, for_gm: bool, used: Collection[str]) -> list[Column]:
    wanted = (one for one in roster_of(state).columns if one.field in used or not one.only_if_used)
    return [column for column in wanted if for_gm or column not in (VISIBILITY, GM_NOTES)]


def _table(columns: Sequence[Column], rows: Iterable[Mapping[str, Cell]]) -> bytes:
    body = ([row.get(column.field) for column in columns] for row in rows)
    return csv_out.write([[column.title for column in columns], *body])


def _cells(state: State, character: Character) -> Mapping[str, Cell]:
    player = state.table.seats.get(character.seat or "")
    has_own_points = ruleset_of(state).account(state, character.id) == character.id
    return {
        "name": character.name,
        "fate_points": state.play.points.get(character.id, 0) if has_own_points else None,
        "consequences": roster_of(state).written_consequences(state, character),
        "notes": character.notes,
        "seat": player.name if player else UNCLAIMED if character.is_players else None,
        "visibility": character.visibility.value,
        "gm_notes": character.gm_notes,
        **roster_of(state).cells(state, character),
    }
