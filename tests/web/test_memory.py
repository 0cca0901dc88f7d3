import asyncio
from contextlib import ExitStack

import pytest

from app.web.memory import MemoryTrimmer


@pytest.mark.parametrize(
    ("staying", "leaving", "times"), [(0, 199, 0), (0, 200, 1), (1000, 999, 0), (1000, 1000, 1), (0, 1600, 4)]
)
def test_memory_is_given_back_each_time_half_of_a_crowd_has_left(staying, leaving, times):
    given = []
    trimmer = MemoryTrimmer(lambda: given.append(True), after_seconds=0)

    async def visit():
        with ExitStack() as stay:
            for _ in range(staying):
                stay.enter_context(trimmer.socket())
            with ExitStack() as leave:
                for _ in range(leaving):
                    leave.enter_context(trimmer.socket())
            await asyncio.sleep(0.01)
            return len(given)

    assert asyncio.run(visit()) == times
