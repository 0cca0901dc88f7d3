"""“Since you left”: which of the lines that a seat missed make up its short account."""

from collections import Counter
from collections.abc import Iterable

from app.rules.values import Value
from app.views.line import LogLine

ACCOUNT = 8  # lines
COUNTED = 100  # unread lines; a page says "99+"

# By the types of their events. The first two are told to a seat whose character they befall, and to the GM.
WOUNDS = ("consequence.taken", "conflict.left")
TURNING_POINTS = ("conflict.ended", "scene.began", "vote.closed", "vote.ruled", "concession.offered")
TABLE_NEWS = (
    *("conflict.started", "session.started", "concession.modified", "concession.accepted"),
    *("concession.rejected", "concession.withdrawn", "concession.ended"),
)
FOR_THE_GM = ("deadline.left_to_gm", "seat.joined", "pause.called")


class Unread(Value):
    count: int = 0
    first: int | None = None  # its `seq`
    account: tuple[LogLine, ...] = ()


def account(
    grave: Iterable[LogLine], personal: Iterable[LogLine], rest: Iterable[LogLine]
) -> tuple[LogLine, ...]:
    """In the log's order. Each later line of a type lowers an earlier one, so no type crowds out the rest."""
    ranked = {
        line.seq: (rank, line) for rank, lines in ((3, rest), (1, personal), (0, grave)) for line in lines
    }
    later, scored = Counter[str](), []
    for seq, (rank, line) in sorted(ranked.items(), reverse=True):
        if line.tone != "silent":
            scored.append((rank + later[line.type], -seq))
            later[line.type] += 1
    return tuple(ranked[seq][1] for seq in sorted(-seq for _, seq in sorted(scored)[:ACCOUNT]))
