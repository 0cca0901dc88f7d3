"""A game session, divided into its scenes."""

from collections.abc import Iterator, Sequence

from app.rules.values import END
from app.views.archive.highlights import Staging
from app.views.archive.recaps import Beat, Recap, SceneRecap, decisive


def by_scene(
    starts: Sequence[tuple[int, Staging | None]], recaps: Sequence[Recap], rolls: Sequence[Beat]
) -> Iterator[SceneRecap]:
    """`starts` has where each scene began, oldest first. Play outside any named scene has None."""
    ends = [*(seq for seq, _ in starts[1:]), END]
    for place, ((seq, staging), end) in enumerate(zip(starts, ends, strict=True)):
        first = seq if place else 0  # a conflict can run on from before the first
        fought = tuple(one for one in recaps if first <= one.conflict.seq < end)
        beats = tuple(decisive([one for one in rolls if seq <= one.seq < end]))
        if staging or fought or beats:
            yield SceneRecap(seq, staging, fought, beats)
