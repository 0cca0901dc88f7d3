"""`concede serve`."""

import gc
import multiprocessing
import os
import signal
import socket
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from threading import Thread
from typing import Annotated

import typer
import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from app import logs
from app.campaigns import tokens
from app.cli import sharing
from app.cli.options import DatabaseUrl, configure, fail
from app.cli.terminal import is_watched, say
from app.config import Config
from app.main import create_app
from app.store import engine, migrations
from app.tunnel_address import TunnelAddress

STALLED_SECONDS = 60
GRACE_SECONDS = 5
LONGEST_HEADER = 64 * 1024  # bytes in a socket's handshake, which carries a cookie for each campaign


def serve(
    host: Annotated[
        str | None, typer.Option(help="0.0.0.0 lets other machines in.", show_default="127.0.0.1")
    ] = None,
    port: Annotated[int | None, typer.Option(show_default="8000")] = None,
    workers: Annotated[
        int | None, typer.Option(help="More than one needs Postgres.", show_default="1")
    ] = None,
    database_url: DatabaseUrl = None,
    share: Annotated[
        bool,
        typer.Option("--share", help="Let friends in from anywhere, through cloudflared's quick tunnel."),
    ] = False,
) -> None:
    """Migrate the database, then serve."""
    config = configure(host=host, port=port, workers=workers, database_url=database_url)
    url = engine.parse_url(config.database_url)
    if config.workers > 1 and url.drivername == "sqlite":
        fail(
            "More than one worker needs Postgres: SQLite cannot tell one process what another has written. "
            "Use --workers 1, or move with `concede copy --to postgresql://…`."
        )
    if share:
        sharing.require_possible(config)
    listener = _listen(config.host, config.port)
    database = engine.connect(url)
    migrations.migrate(database)
    database.dispose()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # uvicorn raises it again once it has stopped
    local = config.public_url or _address(config.host, listener)
    opening = f"Games are kept in {engine.describe(url)}", f"Open {local}"
    if share:
        _run_shared(config, listener, local, opening)
    elif is_watched():
        key = tokens.new_secret()
        say(*opening, f"Your own link, which opens every campaign here: {local}{_owners_path(config, key)}")
        _run(config, listener, owner_key=key)
    else:  # the output is some service's log, which is no place for the owner's key
        say(*opening)
        _run(config, listener)


def _run_shared(config: Config, listener: socket.socket, local: str, opening: Sequence[str]) -> None:
    bound = listener.getsockname()[0]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound, bound)
    address, key = TunnelAddress(local), tokens.new_secret()
    passphrase = None if config.passphrase else sharing.made_up_passphrase()
    announce = partial(sharing.announce, address, _owners_path(config, key), passphrase)
    with sharing.opened(_address(host, listener), address) as tunnel:
        say(*opening)
        announce()
        tunnel.keep_open(reopened=partial(announce, again=True))
        _run(sharing.made_public(config, host, passphrase), listener, address, key)


def _owners_path(config: Config, key: str) -> str:
    return f"{'' if config.public_url else config.root_path}/owner/{key}"


def _run(
    config: Config, listener: socket.socket, tunnel: TunnelAddress | None = None, owner_key: str | None = None
) -> None:
    _allow_many_sockets()
    os.environ.setdefault("WEBSOCKETS_MAX_LINE_LENGTH", str(LONGEST_HEADER))  # read when uvicorn loads it
    options = _options(config, tunnel, owner_key)
    if config.workers > 1:
        Multiprocess(options, [listener]).run()
    else:
        uvicorn.Server(options).run([listener])


def _options(
    config: Config, tunnel: TunnelAddress | None = None, owner_key: str | None = None
) -> uvicorn.Config:
    return uvicorn.Config(
        partial(_app, config, tunnel, owner_key),
        factory=True,
        loop=_event_loop(config),
        workers=config.workers,
        root_path=config.root_path,
        forwarded_allow_ips=config.trusted_proxies,
        server_header=False,
        log_config=logs.CONFIG,
        log_level="warning",
        access_log=False,  # a seat's link holds its token
        ws_max_size=1024,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=GRACE_SECONDS,
        timeout_worker_healthcheck=60,  # a small machine takes a while to start several at once
    )


def _event_loop(config: Config) -> str:
    """psycopg cannot listen on the Proactor loop, which is Windows' default."""
    if sys.platform == "win32" and engine.parse_url(config.database_url).drivername != "sqlite":
        return "asyncio:SelectorEventLoop"
    return "auto"


def _app(config: Config, tunnel: TunnelAddress | None, owner_key: str | None) -> FastAPI:
    if config.workers > 1:
        Thread(target=_stop_with_parent, daemon=True).start()
    app = create_app(config, tunnel, owner_key)
    # What is loaded by now lives for good, and play makes few cycles, so the collector can run less often.
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)
    return app


def _stop_with_parent() -> None:
    """A worker that outlived a killed parent would keep the port from the next server."""
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except (OSError, TypeError) as error:  # the latter for a name that cannot be encoded
        number = getattr(error, "errno", None) or 0
        reason = os.strerror(number) if number > 0 else "no such address"
        fail(f"Cannot listen on {host}:{port}: {reason}. Choose another with --host or --port.")
    if sys.platform == "linux":
        # Closing a connection waits for what is unsent, so only the kernel can drop one that never reads.
        with suppress(OSError):
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALLED_SECONDS * 1000)
    return listener


def _address(host: str, listener: socket.socket) -> str:
    shown = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"http://{shown}:{listener.getsockname()[1]}"


def _allow_many_sockets() -> None:
    """The usual soft limit is 1,024 open files, and each open page is one."""
    if sys.platform != "win32":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
