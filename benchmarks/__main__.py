"""Measure Concede, and print a Markdown table."""

import os
import platform
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
import uvloop

from benchmarks import first_load, load, old_campaigns, open_sockets, report
from benchmarks.report import Row, Run

MEASURES: dict[str, Callable[[Run], AsyncIterator[Row]]] = {
    "cpu": load.cpu,
    "stages": load.stages,
    "rate": load.rate,
    "age": old_campaigns.measure,
    "crowd": load.crowd,
    "sockets": open_sockets.measure,
    "phone": first_load.measure,
}


def main(
    measures: Annotated[
        list[str] | None, typer.Argument(help=f"Any of: {', '.join(MEASURES)}.", show_default="all")
    ] = None,
    quick: Annotated[bool, typer.Option(help="Small sizes and few samples: a rough look.")] = False,
    folder: Annotated[
        Path,
        typer.Option(help="Where the databases go. Keep it on a real disk.", exists=True, file_okay=False),
    ] = Path(__file__).parent,
) -> None:
    """Measure Concede, and print a Markdown table."""
    if unknown := set(measures or ()) - MEASURES.keys():
        raise typer.BadParameter(f"{', '.join(sorted(unknown))}. Choose from {', '.join(MEASURES)}.")
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"A {'quick' if quick else 'full'} run on {machine}, Python {platform.python_version()}.\n")
    print(report.HEADING, flush=True)
    with TemporaryDirectory(prefix="scratch-", dir=folder) as scratch:
        for name in measures or MEASURES:
            uvloop.run(_print(MEASURES[name](Run(Path(scratch), quick))))


async def _print(rows: AsyncIterator[Row]) -> None:
    async for row in rows:
        print(report.line(row.cells()), flush=True)


typer.run(main)
