"""Measure Concede, and print a Markdown table."""

import os
import platform
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
import uvloop

from app.rules.rulesets import RULESETS
from benchmarks import (
    first_load,
    forecast,
    load,
    neighbours,
    old_campaigns,
    open_sockets,
    rates,
    report,
    sizes,
)
from benchmarks.report import Row, Run

BY_BOTS: dict[str, Callable[[Run, str], AsyncIterator[Row]]] = {
    "cpu": load.cpu,
    "size": sizes.measure,
    "neighbours": neighbours.measure,
    "forecast": forecast.measure,
    "stages": load.stages,
    "postgres": load.postgres,
}
BY_SCRIPT: dict[str, Callable[[Run], AsyncIterator[Row]]] = {
    "rate": rates.measure,
    "age": old_campaigns.measure,
    "sockets": open_sockets.measure,
    "phone": first_load.measure,
}
MEASURES = [*BY_BOTS, *BY_SCRIPT]


def main(
    measures: Annotated[
        list[str] | None, typer.Argument(help=f"Any of: {', '.join(MEASURES)}.", show_default="all")
    ] = None,
    ruleset: Annotated[
        str | None, typer.Option(help=f"What the bots play: {' or '.join(RULESETS)}.", show_default="each")
    ] = None,
    quick: Annotated[bool, typer.Option(help="Small sizes and few samples: a rough look.")] = False,
    folder: Annotated[
        Path,
        typer.Option(help="Where the databases go. Keep it on a real disk.", exists=True, file_okay=False),
    ] = Path(__file__).parent,
) -> None:
    """Measure Concede, and print a Markdown table."""
    if unknown := set(measures or ()) - set(MEASURES):
        raise typer.BadParameter(f"{', '.join(sorted(unknown))}. Choose from {', '.join(MEASURES)}.")
    if ruleset and ruleset not in RULESETS:
        raise typer.BadParameter(f"{ruleset}. Choose from {', '.join(RULESETS)}.")
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"A {'quick' if quick else 'full'} run on {machine}, Python {platform.python_version()}.\n")
    print(report.HEADING, flush=True)
    with TemporaryDirectory(prefix="scratch-", dir=folder) as scratch:
        run = Run(Path(scratch), quick)
        for name in measures or MEASURES:
            if name in BY_SCRIPT:
                uvloop.run(_print(f"`{name}`", BY_SCRIPT[name](run)))
                continue
            for played in [ruleset] if ruleset else RULESETS:
                uvloop.run(_print(f"`{name}`, {played}", BY_BOTS[name](run, played)))


async def _print(title: str, rows: AsyncIterator[Row]) -> None:
    print(report.line(Row(f"**{title}**", "").cells()), flush=True)
    async for row in rows:
        print(report.line(row.cells()), flush=True)


typer.run(main)
