"""Files brought to a table that is played in memory."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from app.importers import checking, files, roster_out
from app.importers.columns import UNCLAIMED
from app.rules.fate import extremes, gear, lasting, milestones, stunts
from tests.playing import Playing


class Importing(Playing):
    def bring(self, data, by="gm", owner="", code_page=None):
        """Import a file, and return its warnings."""
        actor = self.state.table.seats[by.lower()]
        reading = files.read(
            data.encode() if isinstance(data, str) else data, self.state, actor, owner, code_page
        )
        checked = checking.check(reading.drafts, self.state, actor)
        self.run(actor, checking.as_batch(checked, self.state))
        return [*reading.warnings, *checking.warnings_of(checked)]

    def bring_for_players(self, data):
        return self.bring(data, owner=UNCLAIMED)

    def roster(self):
        return roster_out.write(self.state, self.state.play.characters.values(), for_gm=True)

    @property
    def characters(self):
        """Each character with its sheet and its fate points, as plain data with no ids."""
        return [
            {
                **_plain(character),
                **_plain(self.ruleset.sheet(self.state, character.id)),
                **(self._beside_the_sheet(character.id) if self.ruleset.name == "fate" else {}),
                "fate_points": self.state.play.points.get(character.id, 0),
            }
            for character in self.state.play.characters.values()
        ]

    def _beside_the_sheet(self, who):
        state, ties = self.state, stunts.ties_of(self.state, who)
        tied = ((one.name, ties[one.id]) for one in state.own.sheets[who].stunts if one.id in ties)
        return {
            **_plain(gear.arms_of(state, who)),
            "ties": [_plain((name, tie.skills, tie.actions)) for name, tie in tied],
            "mob": _plain(state.own.mobs.get(who)),
            "lasting": list(lasting.tracks(state, who)),
            "extreme_used": extremes.is_spent(state, who),
            "marked": [
                state.own.marked_boxes.get(one.id, 1) for one in state.play.characters[who].consequences
            ],
            "growth": _plain(milestones.growth(state, who)),
        }


def _plain(value):
    if hasattr(value, "__dataclass_fields__"):
        return {key: _plain(part) for key, part in vars(value).items() if key not in ("id", "on")}
    return [_plain(part) for part in value] if isinstance(value, tuple | list) else value


def imported(data, ruleset="pilgrims", **settings):
    table = Importing(ruleset, **settings)
    table.bring(data)
    return table.characters


def xlsx(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def edited(data, part, change):
    saved = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as old, ZipFile(saved, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return saved.getvalue()
