"""`concede backup`, `check`, `copy`, `import` and `recover`. Each is safe while servers run."""

import asyncio
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

import typer
from sqlalchemy import URL
from sqlalchemy.exc import DBAPIError

from app.campaigns import upkeep
from app.campaigns.campaign_cache import CampaignCache
from app.campaigns.files.importing import import_campaign
from app.cli.options import DatabaseUrl, configure, fail
from app.config import Config
from app.rules.refusal import Refusal
from app.store import engine, pending_imports
from app.store import upkeep as databases
from app.store.database import Database
from app.store.errors import Clash, Unavailable
from app.views.words import counted

Address = Annotated[
    str | None,
    typer.Option(
        "--url", help="Where people reach the server, for links.", show_default="http://localhost:8000"
    ),
]


def backup(file: Path, database_url: DatabaseUrl = None) -> None:
    """Write every campaign to FILE, a SQLite database that can be served as it is."""
    with _one_line_errors():
        url = _existing(database_url)
        if file.is_dir() or (file.exists() and file.stat().st_size):
            fail(f"{file} is there already. Name a new file.")
        if not file.parent.is_dir():
            fail(f"There is no folder {file.parent}.")
        print(f"Backed up {counted(databases.back_up(url, file), 'campaign')} to {file}")


def copy(
    to: Annotated[str, typer.Option(help="The URL of a database with no campaigns.")],
    database_url: DatabaseUrl = None,
) -> None:
    """Copy every campaign to another database. Links and invites go on working there."""
    with _one_line_errors():
        target = engine.parse_url(to)
        copied = databases.copy(_existing(database_url), target)
        print(f"Copied {counted(copied, 'campaign')} to {engine.describe(target)}")


def check(
    mend: Annotated[bool, typer.Option("--mend", help="Write again the rows that differ.")] = False,
    database_url: DatabaseUrl = None,
) -> None:
    """Prove that all that is derived equals the fold of each log. Exits with 1 if not."""
    with _one_line_errors():
        url = _existing(database_url)
        with databases.consistent_read(url) as connection:
            names = pending_imports.finished(connection)
        unsound = 0
        for campaign, name in names.items():
            finding = upkeep.check(url, campaign)
            verdict = "; ".join(finding.complaints) or "sound"
            if mend and finding.differences:
                with closing(Database(url.render_as_string(hide_password=False))) as database:
                    asyncio.run(database.write(campaign, finding.mend))
                finding, verdict = finding.but(differences=()), f"{verdict} (mended)"
            elif finding.outdated and finding.differences:
                verdict += " (another version wrote its rows; a server rewrites them when it is next opened)"
            unsound += bool(finding.complaints)
            print(f"{campaign}  {name}: {verdict}", flush=True)
        if unsound:
            fail(f"{unsound} of {counted(len(names), 'campaign')} failed the check.")
        print(f"Checked {counted(len(names), 'campaign')}: all is in order.")


def import_file(file: Path, url: Address = None, database_url: DatabaseUrl = None) -> None:
    """Bring in a campaign file of any size, and print its seats' links."""
    config = configure(database_url=database_url)
    with _one_line_errors():
        if not file.is_file():
            fail(f"There is no file {file}.")
        with closing(Database(config.database_url)) as database:
            imported = asyncio.run(import_campaign(database, file, limited=False))
    address = _address(config, url)
    print(f"Imported {imported.name} as {imported.campaign}. Send each person their own link:")
    for seat in imported.seats:
        print(f"  {seat.name} ({seat.role}): {address}/seat/{seat.token}")
    print(f"Newcomers join at {address}/join/{imported.invite}")
    for warning in imported.warnings:
        print(f"Warning: {warning}")


def recover(
    campaign: Annotated[str, typer.Argument(help="Its id, as in /c/ID, or its name.")],
    url: Address = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Print a new link to a campaign's GM seat. The old one stops working."""
    config = configure(database_url=database_url)
    with _one_line_errors():
        _existing(database_url)
        with closing(Database(config.database_url)) as database:
            token = asyncio.run(upkeep.recover(CampaignCache(database), campaign))
    print(f"{_address(config, url)}/seat/{token}")


def _existing(database_url: str | None) -> URL:
    url = engine.parse_url(configure(database_url=database_url).database_url)
    databases.require_ours(url)
    return url


def _address(config: Config, given: str | None) -> str:
    host = "localhost" if config.host in ("0.0.0.0", "::", "::1", "127.0.0.1") else config.host
    return (given or config.public_url or f"http://{host}:{config.port}{config.root_path}").rstrip("/")


@contextmanager
def _one_line_errors() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        fail(refusal.detail)
    except OSError as error:
        fail(f"Cannot use {error.filename or 'a file'}: {error.strerror}.")
    except (Unavailable, Clash, DBAPIError) as error:
        reason = str(getattr(error, "orig", error)).strip().partition("\n")[0]
        fail(f"The database failed, and nothing was changed{f': {reason}' if reason else '.'}")
