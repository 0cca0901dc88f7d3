"""A stand-in for `cloudflared tunnel --url`, on loopback, with its output and the headers that it forwards.

It is a program of its own. Its folder holds a certificate, the `port` at which it plays Cloudflare's edge,
and a `mode` that can make it misbehave. Each run adds itself to `runs`.
"""

import argparse
import asyncio
import json
import os
import secrets
import signal
import ssl
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

TERMS = "subject to the Cloudflare Online Services Terms of Use (https://www.cloudflare.com/website-terms/)"
UNREACHABLE = 'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host'
VISITOR = "203.0.113.1"  # unless a request names another in Stand-In-Visitor


def log(level, text):
    print(time.strftime("%Y-%m-%dT%H:%M:%SZ"), level, text, file=sys.stderr, flush=True)


async def pour(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
    writer.close()


async def forward(host, origin, reader, writer):
    """One request, or one socket."""
    first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").strip().split("\r\n")
    headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
    if headers["host"] != host:
        writer.write(b"HTTP/1.1 530 No such tunnel\r\ncontent-length: 0\r\nconnection: close\r\n\r\n")
        writer.close()
        return
    visitor = headers.pop("stand-in-visitor", VISITOR)
    headers["x-forwarded-for"] = ",".join(filter(None, [headers.get("x-forwarded-for"), visitor]))
    headers |= {"cf-connecting-ip": visitor, "x-forwarded-proto": "https"}
    headers["connection"] = "Upgrade" if "upgrade" in headers else "close"
    from_origin, to_origin = await asyncio.open_connection(origin.hostname, origin.port)
    head = "\r\n".join([first, *(f"{name}: {value}" for name, value in headers.items()), "", ""])
    to_origin.write(head.encode("latin-1"))
    await asyncio.gather(pour(reader, to_origin), pour(from_origin, writer))


async def run(folder, options):
    mode, host = (folder / "mode").read_text(), f"quiet-{secrets.token_hex(4)}-table.trycloudflare.com"
    with (folder / "runs").open("a") as runs:
        print(json.dumps({"pid": os.getpid(), "host": host, "url": options.url}), file=runs)
    if options.config and not Path(options.config).read_text():
        log("ERR", f"Configuration file {options.config} was empty")
    log("INF", f"Thank you for trying Cloudflare Tunnel. These account-less Tunnels are {TERMS}")
    log("INF", "Requesting new quick Tunnel on trycloudflare.com...")
    if mode == "offline":
        sys.exit(UNREACHABLE)
    if mode == "silent" or os.environ.get("TUNNEL_LOGLEVEL") == "error":
        await asyncio.Event().wait()
    if mode == "stubborn":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    # With no --config it reads the user's own, whose rules know nothing of this host.
    known = host if options.config else None

    async def serve(reader, writer):
        with suppress(OSError, asyncio.IncompleteReadError):
            await forward(known, urlsplit(options.url), reader, writer)

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(folder / "fullchain.pem", folder / "privkey.pem")
    edge = await asyncio.start_server(serve, "127.0.0.1", int((folder / "port").read_text()), ssl=tls)
    forgotten = 'Register tunnel error from server side error="Unauthorized: Tunnel not found" connIndex=0'
    asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, log, "ERR", forgotten)
    log(
        "INF",
        "|  Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):  |",
    )
    log("INF", f"|  https://{host}  |")
    log("ERR", forgotten)  # a new tunnel may not be known everywhere at once
    log("INF", "Registered tunnel connection connIndex=0 protocol=quic")
    for _ in range(2000):  # more than a pipe holds, and nothing is forwarded until it has been read
        log("ERR", f"Request failed dest=https://other.trycloudflare.com/seat/{'ab' * 16}")
    await edge.serve_forever()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--url", required=True)
    parser.add_argument("--config")
    parser.add_argument("--no-autoupdate", action="store_true")
    given = parser.parse_args()
    asyncio.run(run(given.folder, given))
