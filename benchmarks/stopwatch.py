"""The launcher, with a stopwatch on each stage of a move. `GET /spent` reads them."""

import threading
import time
from collections import defaultdict
from typing import Any

from app import cli
from app.campaigns import commands, page_tracker
from app.store.writer import Writer
from app.views.viewer import Viewer
from app.web import render
from app.web.pages import home
from benchmarks import launcher

STAGES = [
    ("Deciding, and applying the events", commands, "decide"),
    ("Deciding, and applying the events", commands, "enter"),
    ("Sentences and other derived rows", commands, "derive"),
    ("Committing, on the writer's thread", Writer, "_commit"),
    ("Building each seat's parts", page_tracker.PageTracker, "news"),
    ("Asking the rules about buttons", Viewer, "may"),
    ("Finding the pieces that changed", page_tracker, "page_changes"),
    ("Rendering them", render, "push"),
]

spent: dict[str, float] = defaultdict(float)  # seconds of CPU, less those of any stage inside


class _Running(threading.local):
    stage: str | None = None


_running = _Running()


def _watch(stage: str, owner: object, name: str) -> None:
    function = getattr(owner, name)

    def timed(*arguments: Any, **named: Any) -> Any:
        outer, _running.stage, started = _running.stage, stage, time.thread_time()
        try:
            return function(*arguments, **named)
        finally:
            took, _running.stage = time.thread_time() - started, outer
            spent[stage] += took
            if outer:
                spent[outer] -= took

    setattr(owner, name, timed)


@home.router.get("/spent")
async def read_stopwatches() -> dict[str, float]:
    return {stage: spent[stage] for stage, _, _ in STAGES}


if __name__ == "__main__":
    launcher.seed_the_dice()
    launcher.report_no_news()
    for watched in STAGES:
        _watch(*watched)
    cli.main()
