"""One thread does all the writing, and commits together whatever was waiting."""

import asyncio
import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from queue import SimpleQueue
from threading import Thread

from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError, IntegrityError

from app.store.engine import write_lock
from app.store.errors import Clash, Unavailable
from app.store.inserts import Rows, Write

logger = logging.getLogger(__name__)


@dataclass
class _Job:
    campaign: str
    write: Write
    done: asyncio.Future[None]
    error: BaseException | None = None


class Writer:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._thread = Thread(target=self._work, name="writer", daemon=True)
        self._thread.start()

    async def write(self, campaign: str, write: Write) -> None:
        """Returns once it is on disk."""
        job = _Job(campaign, write, asyncio.get_running_loop().create_future())
        self._jobs.put(job)
        await job.done

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join()

    def _work(self) -> None:
        while True:
            waiting = [self._jobs.get()]
            while not self._jobs.empty():
                waiting.append(self._jobs.get())
            # Every server takes campaigns in the same order, so two batches cannot deadlock.
            if batch := sorted(filter(None, waiting), key=lambda job: job.campaign):
                self._commit(batch)
                batch[0].done.get_loop().call_soon_threadsafe(_report, batch)
            if len(batch) < len(waiting):
                return

    def _commit(self, batch: list[_Job], again: bool = True) -> None:
        committing = False
        try:
            with write_lock(self._engine.url), self._engine.begin() as connection:
                for write in _merged(job.write for job in batch):
                    write(connection)
                committing = True
        except Exception as error:
            # A failed COMMIT may have gone through all the same, so it is never tried again.
            stale_connection = isinstance(error, DBAPIError) and error.connection_invalidated
            if again and not committing and (len(batch) > 1 or stale_connection):
                for job in batch:
                    self._commit([job], again=False)
            else:
                for job in batch:
                    job.error = _translated(error)


def _merged(writes: Iterable[Write]) -> Iterator[Write]:
    """Merge adjacent writes that only insert. Merging others would break the order of campaigns."""
    for only_add, neighbours in groupby(writes, lambda write: isinstance(write, Rows) and not write.steps):
        if only_add:
            yield Rows.merged(write for write in neighbours if isinstance(write, Rows))
        else:
            yield from neighbours


def _translated(error: Exception) -> Exception:
    if isinstance(error, IntegrityError):
        return Clash()
    if isinstance(error, DBAPIError):
        logger.warning("A write failed: %s", error.orig)
        return Unavailable()
    return error


def _report(batch: list[_Job]) -> None:
    for job in batch:
        if job.done.cancelled():
            continue
        if job.error:
            job.done.set_exception(job.error)
        else:
            job.done.set_result(None)
