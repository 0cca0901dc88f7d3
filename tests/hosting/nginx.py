"""The installed nginx, run with the manual's own configuration and a certificate made for the occasion."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

from tests.servers import ROOT, eventually

SELF_SIGNED = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout privkey.pem -out fullchain.pem"
_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def nginx(folder, port, servers, without=()):
    """Serves https://localhost:PORT/concede/. Lines that hold a word of `without` are left out."""
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    if program is None:
        raise RuntimeError("The tests need nginx. scripts/test installs it.")
    subprocess.run(["openssl", *SELF_SIGNED.split()], cwd=folder, check=True, capture_output=True)
    lines = (ROOT / "docs/nginx.conf").read_text().splitlines()
    site = (
        "\n".join(line for line in lines if not any(word in line for word in without))
        .replace("listen 443", f"listen 127.0.0.1:{port}")
        .replace("/etc/ssl/example.org", str(folder))
        .replace("server 127.0.0.1:8000;", " ".join(f"server 127.0.0.1:{one.port};" for one in servers))
    )
    paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in _TEMPORARY)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log {folder}/errors; events {{}}\n"
        f"http {{ access_log {folder}/access; {paths}\n{site}\n}}"
    )
    process = subprocess.Popen([program, "-p", folder, "-c", folder / "nginx.conf"])
    try:
        eventually(lambda: _listens(process, port))
        yield
    finally:
        process.terminate()
        process.wait()


def _listens(process, port):
    assert process.poll() is None, "nginx did not start."
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
