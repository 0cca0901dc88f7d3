"""For whoever runs the server: checking a campaign against its log, and giving a GM a new link."""

from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Connection, inspect

from app.campaigns import commands, tokens
from app.campaigns.campaign_cache import CampaignCache
from app.campaigns.commands import CommandRequest
from app.campaigns.rebuilding import Rebuild
from app.rules.checks import invariants
from app.rules.core.seats import ReplaceLink
from app.rules.refusal import Invalid
from app.rules.values import Value, match_key
from app.store import access, derived, derived_version, log, pending_imports, rows, snapshots
from app.store.scratch import scratch
from app.store.tables import SNAPSHOT
from app.store.upkeep import consistent_read
from app.views.archive.calendar import Calendar
from app.views.words import counted


class Finding(Value):
    campaign: str
    head: int
    faults: tuple[str, ...]  # of the log itself, which nothing here can mend
    differences: tuple[rows.Difference, ...] = ()
    outdated: bool = False  # another version made its rows, so they may differ until a server rewrites them

    @property
    def complaints(self) -> list[str]:
        tables = Counter(difference.table for difference in self.differences)
        wrong = [
            f"the table `{table}` differs from the log in {counted(n, 'row')}" for table, n in tables.items()
        ]
        return [*self.faults, *([] if self.outdated else wrong)]

    def mend(self, connection: Connection) -> None:
        rows.mend(connection, self.differences)
        derived_version.mark_current(connection, self.campaign)
        if log.head(connection, self.campaign) != self.head:
            raise Invalid("It is being played. Try again in a pause.")


def check(url: URL, campaign: str) -> Finding:
    """Fold the log afresh, and compare every derived row."""
    with (
        TemporaryDirectory(prefix="concede-") as folder,
        consistent_read(url) as stored,
        scratch(Path(folder) / "staging") as right,
    ):
        row, head = access.campaign(stored, campaign), log.head(stored, campaign) or 0
        if row is None:  # deleted meanwhile
            return Finding(campaign, head, ())
        rebuild = Rebuild(right, campaign, row.ruleset)
        try:
            for entry in log.entries(stored, campaign):
                if entry.seq != rebuild.state.seq + 1:
                    break
                rebuild.enter(entry)
            rebuild.flush()
        except (LookupError, ValueError, TypeError, AttributeError, RuntimeError):
            head = -1
        if not head or rebuild.state.seq != head:
            return Finding(campaign, head, (f"the log cannot be read past `seq` {rebuild.state.seq}",))
        faults = invariants.faults(rebuild.state)
        if row.name != rebuild.state.table.name:
            faults.append("its name is not the one in the log")
        differences = (
            difference
            for table in derived.TABLES
            if inspect(stored).has_table(table.name)  # an older database lacks some
            for difference in rows.differences(stored, right, campaign, table)
            if table is not SNAPSHOT or _would_be_used(stored, campaign, row.ruleset, difference)
        )
        has_versions = inspect(stored).has_table(derived_version.DERIVED_VERSION.name)
        is_current = has_versions and derived_version.is_current(stored, campaign)
        return Finding(campaign, head, tuple(faults), tuple(differences), outdated=not is_current)


def _would_be_used(stored: Connection, campaign: str, ruleset: str, snapshot: rows.Difference) -> bool:
    """A snapshot that is missing, or from other code, costs only time."""
    seq = snapshot.key["seq"]
    return snapshots.latest(stored, campaign, ruleset, seq - 1, seq) is not None


async def recover(library: CampaignCache, wanted: str) -> str:
    """A new token for the GM of the campaign with this id or name. The old one ends."""
    names = await library.database.read(pending_imports.finished)
    found = (
        [wanted] if wanted in names else [one for one in names if match_key(names[one]) == match_key(wanted)]
    )
    if not found:
        raise Invalid("No campaign has that id or name. `concede check` lists them all.")
    if len(found) > 1:
        choices = [await library.database.read(_described, one) for one in found[:20]]
        raise Invalid(f"Several campaigns have that name. Give one's id: {', '.join(choices)}.")
    live, token = await library.open(found[0]), tokens.new_secret()
    gm = live.state.gm
    await commands.run(
        live,
        CommandRequest(
            ReplaceLink(type="seat.link", seat=gm.id), lambda: gm, tokens={gm.id: tokens.hashed(token)}
        ),
    )
    return token


def _described(connection: Connection, campaign: str) -> str:
    played = Calendar().local(log.last_played(connection, campaign))
    events = counted(log.head(connection, campaign) or 0, "event")
    return f"{campaign} ({events}, the last on {played:%Y-%m-%d at %H:%M} UTC)"
