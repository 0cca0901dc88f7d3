"""The end of the log, as one audience reads it: what a page opens with, and is pushed."""

from bisect import bisect
from collections.abc import Collection, Sequence
from operator import attrgetter

from app.rules.core.concession import ConcessionRejected
from app.rules.core.undo import Undone
from app.rules.core.vote import BallotCast, VoteClosed
from app.views.line import LogLine

RECENT = 80  # lines


class Recent:
    def __init__(self, lines: Sequence[LogLine], last_undo: int) -> None:
        self.lines = lines[-RECENT:]
        self.has_earlier = len(lines) >= RECENT
        self._last_undo = last_undo  # no line was struck through after this `seq`

    def extended(self, lines: Sequence[LogLine]) -> "Recent":
        return Recent([*self.lines, *lines], self._last_undo)

    def struck(self, seqs: Collection[int], undo: int) -> "Recent":
        return Recent([line.but(undone_by=undo) if line.seq in seqs else line for line in self.lines], undo)

    def ballots(self) -> set[int]:
        """The `seq` of each ballot in the latest vote that is not struck through."""
        standing = [line for line in self.lines if not line.undone_by]
        opened = max((line.seq for line in standing if line.type == ConcessionRejected.type), default=0)
        return {line.seq for line in standing if line.type == BallotCast.type and line.seq > opened}

    def since(self, seq: int) -> list[LogLine] | None:
        """Those written or struck through after `seq`, or None if there may be more than are here."""
        if self.has_earlier and self.lines[0].seq > seq:
            return None
        if self._last_undo <= seq:
            return list(self.lines[bisect(self.lines, seq, key=attrgetter("seq")) :])
        fresh = [line for line in self.lines if (line.undone_by or line.seq) > seq]
        undos = {line.seq for line in fresh if line.type == Undone.type}
        all_here = undos <= {line.undone_by for line in fresh} and self._holds_their_vote(fresh)
        return None if self.has_earlier and (self.lines[0].undone_by in undos or not all_here) else fresh

    def _holds_their_vote(self, fresh: Sequence[LogLine]) -> bool:
        """An undo also strikes ballots, back to the rejection that opened their vote."""
        votes = [one.seq for one in fresh if one.undone_by and one.type in (BallotCast.type, VoteClosed.type)]
        return not votes or any(
            one.type == ConcessionRejected.type and one.seq < votes[0] for one in self.lines
        )
