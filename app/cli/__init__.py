"""The `concede` command."""

import typer

from app.cli import serve, upkeep
from app.cli.options import fail
from app.store.errors import CannotOpen

cli = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


@cli.callback()
def concede() -> None:
    """Play out a tabletop group's conflicts, concessions and votes in the browser."""


cli.command()(serve.serve)
cli.command()(upkeep.backup)
cli.command()(upkeep.check)
cli.command()(upkeep.copy)
cli.command("import")(upkeep.import_file)
cli.command()(upkeep.recover)


def main() -> None:
    try:
        cli()
    except CannotOpen as error:
        fail(str(error))
