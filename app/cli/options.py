"""What every command shares: reading its settings, and exiting with an error."""

import sys
from typing import Annotated, NoReturn

import typer
from pydantic import ValidationError

from app.config import Config
from app.rules.engine.problems import explain

DatabaseUrl = Annotated[str | None, typer.Option(help="sqlite:///file.db or postgresql://…")]


def configure(**given: object) -> Config:
    try:
        return Config(**{name: value for name, value in given.items() if value is not None})  # type: ignore[arg-type]
    except ValidationError as error:
        fail(explain(error.errors()))
    except OSError as error:
        fail(f"Cannot make the data folder {error.filename}: {error.strerror}. Use --database-url.")


def fail(line: str) -> NoReturn:
    sys.exit(line)
