"""The `concede` command."""

import typer

from app.cli import serve
from app.cli.options import fail
from app.store.errors import CannotOpen

cli = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


@cli.callback()
def concede() -> None:
    """Play out a tabletop group's conflicts, concessions and votes in the browser."""


cli.command()(serve.serve)


def main() -> None:
    try:
        cli()
    except CannotOpen as error:
        fail(str(error))
