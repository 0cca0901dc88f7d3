"""The server's queue of forecasts. One worker runs at a time, and each has a process of its own."""

import asyncio
import logging
import pickle
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryFile
from threading import Lock, Timer
from typing import IO

import app
from app.campaigns.forecasts.worker import Order, Refused
from app.rules.core.forecast_state import Forecast
from app.rules.refusal import AgainstRules, Busy, Refusal

SECONDS = 120  # for one forecast, whatever else keeps the machine busy
QUEUED = 12  # on one server
QUEUED_BY_ONE = 3  # campaign

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Job:
    campaign: str
    order: Order
    runs_done: int | None = None  # None while it is in the queue
    outcome: Future[Forecast | Refusal] = field(init=False)

    async def wait(self, seconds: float | None = None) -> None:
        """A caller who gives up does not stop it."""
        await asyncio.wait([asyncio.wrap_future(self.outcome)], timeout=seconds)


class Forecaster:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="forecasts")
        self._queue: list[Job] = []
        self._starting = Lock()  # so that no worker starts after `close`
        self._closed = False
        self.worker: subprocess.Popen[bytes] | None = None  # the latest

    def submit(self, campaign: str, order: Order) -> Job:
        self._queue = [job for job in self._queue if not job.outcome.done()]
        own = sum(job.campaign == campaign for job in self._queue)
        if len(self._queue) >= QUEUED or own >= QUEUED_BY_ONE:
            raise Busy("forecast_busy", "Other forecasts are still being worked out. Try again in a moment.")
        job = Job(campaign, order)
        job.outcome = self._thread.submit(self._work, job)
        self._queue.append(job)
        return job

    def close(self) -> None:
        with self._starting:
            self._closed = True
            if self.worker:
                self.worker.kill()
        self._thread.shutdown()

    def _work(self, job: Job) -> Forecast | Refusal:
        """A worker that dies is replaced once."""
        outcome = None
        try:
            outcome = self._attempt(job) or self._attempt(job)
        except Exception:  # or the job, which is kept, would raise it at everyone who asks again
            _log.exception("A forecast's worker could not be run.")
        return outcome or Busy("forecast_failed", "The forecast was cut short. Try again.")

    def _attempt(self, job: Job) -> Forecast | Refusal | None:
        job.runs_done = 0
        with TemporaryFile("w+", errors="replace") as errors:  # a pipe that filled up would stall the worker
            with self._starting:
                if self._closed:
                    return None
                worker = self.worker = _start(errors)
            alarm = Timer(SECONDS, worker.kill)
            alarm.start()
            try:
                answer, timed_out = _converse(worker, job), alarm.finished.is_set()
            finally:
                worker.communicate()  # closes its input and waits, for no longer than the alarm allows
                alarm.cancel()
            if answer or self._closed:
                return answer
            if timed_out:
                return Busy("forecast_failed", f"The forecast was given up after {SECONDS} seconds.")
            errors.seek(0)
            _log.error("A forecast's worker ended with %s. %s", worker.returncode, errors.read())
            return None


def _start(errors: IO[str]) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-m", __package__],
        cwd=Path(app.__file__).parent.parent,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=errors,
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),  # Windows has no `os.nice`
    )


def _converse(worker: subprocess.Popen[bytes], job: Job) -> Forecast | Refusal | None:
    """None if the worker ends without an answer."""
    assert worker.stdin and worker.stdout
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        pickle.dump(job.order, worker.stdin)
        worker.stdin.flush()
        while isinstance(news := pickle.load(worker.stdout), int):
            job.runs_done = news
        return AgainstRules(news.code, news.detail) if isinstance(news, Refused) else news
    return None
