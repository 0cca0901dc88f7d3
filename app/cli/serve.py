"""`concede serve`."""

import os
import socket
from typing import Annotated

import typer
import uvicorn

from app.cli.options import DatabaseUrl, configure, fail
from app.main import create_app
from app.store import engine, migrations


def serve(
    host: Annotated[
        str | None, typer.Option(help="0.0.0.0 lets other machines in.", show_default="127.0.0.1")
    ] = None,
    port: Annotated[int | None, typer.Option(show_default="8000")] = None,
    workers: Annotated[
        int | None, typer.Option(help="More than one needs Postgres.", show_default="1")
    ] = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Migrate the database, then serve."""
    config = configure(host=host, port=port, workers=workers, database_url=database_url)
    listener = _listen(config.host, config.port)
    url = engine.parse_url(config.database_url)
    migrations.migrate(engine.connect(url))
    shown = "localhost" if config.host in ("0.0.0.0", "::") else config.host
    print(f"Games are kept in {engine.describe(url)}")
    print(f"Open http://{shown}:{listener.getsockname()[1]}", flush=True)
    options = uvicorn.Config(
        create_app(config),
        root_path=config.root_path,
        access_log=False,  # a seat's link holds its token
        log_level="warning",
        ws_max_size=1024,
        ws_per_message_deflate=False,
    )
    uvicorn.Server(options).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        fail(f"Cannot listen on {host}:{port}: {reason}. Choose another with --host or --port.")
