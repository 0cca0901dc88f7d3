"""Two people may have the same form open. Each sends only what they changed, so both are kept."""

from typing import Any

from app.rules.refusal import AgainstRules
from app.web.merging import merged

Fields = dict[str, Any]

_LONG_TEXTS = ("notes", "gm_notes", "text")


def changes(opened: Fields, typed: Fields, now: Fields) -> Fields:
    """What was typed that differs from the form as it was opened, laid over what is saved now."""
    changed = {}
    for name, value in typed.items():
        was, current = opened.get(name), now.get(name)
        if _has_rows(value) and _has_rows(was) and _has_rows(current):
            value, was = _merged_rows(was or [], value, current or []), current
        elif isinstance(value, dict) and isinstance(was, dict) and isinstance(current, dict):
            kept = {key: held for key, held in current.items() if key in value or key not in was}
            value, was = kept | changes(was, value, current), current
        elif isinstance(value, str) and isinstance(current, str) and len({was or "", value, current}) == 3:
            value, was = _changed_by_both(name, was or "", value, current), current
        if value != was:
            changed[name] = value
    return changed


def _changed_by_both(field: str, opened: str, typed: str, now: str) -> str:
    """Long texts are merged, and a name has no room for two. Of two choices from a menu, the later stands."""
    if field == "name":
        raise AgainstRules(
            "changed_meanwhile",
            f"While this was open, “{opened}” was renamed “{now}”, so nothing was saved. "
            "Type that name to save the rest. You can rename it afterwards.",
        )
    return merged(opened, typed, now) if field in _LONG_TEXTS else typed


def _has_rows(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(row, dict) for row in value)


def _merged_rows(opened: list[Fields], typed: list[Fields], now: list[Fields]) -> list[Fields]:
    if not all(row.get("id") for row in (*opened, *now)):  # rows that cannot be told apart change as a whole
        return now if typed == opened else typed
    was, mine = {row["id"]: row for row in opened}, {row.get("id"): row for row in typed}
    rows = []
    for row in now:
        if row["id"] in mine and row["id"] in was:
            before, after = was[row["id"]], mine[row["id"]]
            kept = {key: held for key, held in row.items() if key in after or key not in before}
            rows.append(kept | changes(before, after, row))
        elif row["id"] not in was:  # someone else added it meanwhile, and a reloaded form may show it
            rows.append(mine.get(row["id"], row))
    known = {row["id"] for row in (*opened, *now)}
    return rows + [row for row in typed if row.get("id") not in known]
