"""`concede serve --share`, with a stand-in for `cloudflared`."""

import io
import os
import re
import signal
import subprocess
import sys
from contextlib import closing

import httpx
import psutil
import pytest
import segno

from app.cli import cloudflared, terminal
from app.cli.tunnel import Tunnel
from app.tunnel_address import TunnelAddress
from tests.api import Campaign, blockade
from tests.hosting.forked import Forked
from tests.hosting.tunnels import Shared, StandIn
from tests.servers import CONCEDE, ROOT, eventually

NEW = {"name": "The Road", "gm_name": "Sam"}


@pytest.fixture
def tunnel(tmp_path):
    return StandIn(tmp_path / "bin")


@pytest.fixture
def database(tmp_path):
    return f"sqlite:///{tmp_path}/concede.db"


@pytest.fixture
def shared(tunnel, database):
    with Shared(tunnel, database) as server:
        yield server


def at_home(server, **headers):
    """With a new connection for each request, so that any worker may answer."""
    limits = httpx.Limits(max_keepalive_connections=0)
    return httpx.Client(base_url=server.url, headers=headers, limits=limits, timeout=60)


def link_in(reply):
    return re.search(r'id="shared-link" value="(.*?)"', reply.text)[1]


def modules(drawn):
    """The dark squares of a QR code in half blocks, with its border."""
    halves = {" ": (1, 1), "▀": (0, 1), "▄": (1, 0), "█": (0, 0)}
    return [[halves[cell][half] for cell in row] for row in drawn for half in (0, 1)]


def test_it_prints_the_address_with_a_qr_code_of_only_that(shared, tunnel):
    drawn = [line for line in shared.output.splitlines() if line.startswith(("█", "▀"))]
    code = [list(row) for row in segno.make(tunnel.address, error="l").matrix_iter(border=2)]

    assert shared.printed("Open") == [shared.url]
    assert shared.printed("Shared at") == [tunnel.address]
    assert modules(drawn)[: len(code)] == code
    assert tunnel.visitor().get("/healthz").json() == {"status": "ok"}
    assert "Request failed" not in shared.output


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_a_qr_code_is_printed_in_any_encoding(monkeypatch, encoding):
    output = io.TextIOWrapper(io.BytesIO(), encoding)
    monkeypatch.setattr(sys, "stdout", output)

    terminal.say("Żółw", terminal.qr_code("https://quiet-table.trycloudflare.com"))

    _, *code = output.buffer.getvalue().splitlines()
    assert len(code) >= 15
    assert b"?" not in b"".join(code)


def test_founding_needs_the_passphrase_that_was_made_up_even_from_this_machine(shared, tunnel):
    with at_home(shared, **shared.founding) as client:
        file = {"file": ("campaign.json", Campaign(client).get("/export").content)}

    assert re.fullmatch(r"[a-z]{4}-[a-z]{4}-[a-z]{4}", shared.founding["Concede-Passphrase"])
    for client in (at_home(shared), tunnel.visitor()):
        for headers, statuses in (({}, [403] * 3), (shared.founding, [201, 303, 201])):
            replies = [
                client.post("/api/campaigns", json=NEW, headers=headers),
                client.post("/examples/fate", headers=headers),
                client.post("/api/campaigns/import", files=file, headers=headers),
            ]
            assert [reply.status_code for reply in replies] == statuses


def test_a_passphrase_that_is_set_is_used_and_not_printed(tunnel, database):
    with Shared(tunnel, database, passphrase="mellon") as server:
        reply = tunnel.visitor().post("/api/campaigns", json=NEW, headers={"Concede-Passphrase": "mellon"})

    assert reply.status_code == 201
    assert "mellon" not in server.output
    assert server.printed("Passphrase") == []


def test_a_cookie_is_secure_only_through_the_tunnel(shared, tunnel):
    def cookie(client, origin):
        reply = client.post("/", data=NEW, headers={"Origin": origin, **shared.founding})
        return reply.headers["set-cookie"]

    assert "Secure" in cookie(tunnel.visitor(), tunnel.address)
    assert "Secure" not in cookie(at_home(shared), shared.url)
    neighbour = {"Origin": "https://other.trycloudflare.com", **shared.founding}
    assert tunnel.visitor().post("/", data=NEW, headers=neighbour).status_code == 403


def test_rate_limits_count_each_visitor_whatever_they_claim(tunnel, database):
    def guess(client, number):
        claimed = {"X-Forwarded-For": f"198.51.100.{number}", "CF-Connecting-IP": f"198.51.100.{number}"}
        return client.post("/api/campaigns", json=NEW, headers=claimed).status_code

    with Shared(tunnel, database, rate_limits="on", trusted_proxies="*"):
        guesser = tunnel.visitor("203.0.113.7")

        assert [guess(guesser, number) for number in range(61)] == [403] * 60 + [429]
        assert guess(tunnel.visitor("203.0.113.8"), 0) == 403


def test_links_follow_the_tunnel_in_every_worker_and_none_outlasts_it(tunnel, postgres, discord):
    channel, database = discord.channel(), postgres.new_database()
    with Shared(tunnel, database, "--workers", "2") as server:
        table = blockade(at_home(server, **server.founding))
        first, webhook = tunnel.address, f"/api/campaigns/{table.id}/discord/webhook"
        tunnel.visitor().put(
            webhook, json={"url": channel.address}, headers=table.headers()
        ).raise_for_status()
        assert {link_in(table.page("/invite")) for _ in range(20)} == {f"{first}/join/{table.invite}"}

        second = server.next_address(tunnel.signal)

        assert first != second == tunnel.address
        assert {link_in(table.page("/invite")) for _ in range(20)} == {f"{second}/join/{table.invite}"}
        assert link_in(table.page("/device", by="El")) == f"{second}/seat/{table.tokens['El']}"
        table.do("concession.offer", by="El", character="El", to="Follower 1", terms="We turn back.")
        channel.hears(f"<{second}/c/{table.id}>")
    assert not tunnel.is_running()

    with Forked(database) as later:
        table.client = at_home(later)
        assert link_in(table.page("/invite")) == f"{later.url}/join/{table.invite}"
        table.do("concession.accept", character="Follower 1")
        channel.hears(f"<{server.url}/c/{table.id}>")


def test_a_subscription_at_a_new_address_ends_those_at_the_old(shared, tunnel, push_service):
    table = Campaign(at_home(shared, **shared.founding))
    route = f"/api/campaigns/{table.id}/push"

    def subscribe(client):
        seated = {f"concede-{table.id}": table.tokens["GM"]}
        client.cookies = seated
        return seated | dict(client.put(route, json=push_service.device("").subscription).cookies)

    def is_subscribed(cookies):
        table.client.cookies = cookies
        return table.client.get(route).json()["subscribed"]

    laptop, old_phone = subscribe(at_home(shared)), subscribe(tunnel.visitor())
    shared.next_address(tunnel.signal)
    assert is_subscribed(old_phone)

    phone, tablet = subscribe(tunnel.visitor()), subscribe(tunnel.visitor())

    assert list(map(is_subscribed, (old_phone, laptop, phone, tablet))) == [False, True, True, True]


def test_a_tunnel_that_cloudflare_has_forgotten_is_replaced(shared, tunnel):
    assert tunnel.visitor().get("/healthz").is_success
    assert len(tunnel.runs) == 1

    address = shared.next_address(lambda: tunnel.signal(signal.SIGUSR1))

    assert address == tunnel.address
    assert tunnel.visitor().get("/healthz").is_success


def test_while_it_cannot_be_reopened_play_goes_on_and_the_pauses_grow(shared, tunnel):
    table = Campaign(at_home(shared, **shared.founding))
    tunnel.behave("offline")
    tunnel.signal()
    eventually(lambda: "No tunnel yet" in shared.output)

    invite = table.page("/invite")
    assert link_in(invite).startswith(shared.url)
    assert "The tunnel is down" in invite.text

    address = shared.next_address(lambda: tunnel.behave("well"))
    assert re.findall(r"Opening another in (\d+) s", shared.output)[:2] == ["1", "2"]
    assert link_in(table.page("/share", link=link_in(invite))) == f"{address}/join/{table.invite}"
    assert table.page("/share", link=f"{address}/join/{table.invite}").status_code == 204
    assert table.page("/share", link="<b>").status_code == 404


@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_the_tunnel_stops_with_the_server(tunnel, database, ending):
    server = Shared(tunnel, database)
    assert tunnel.is_running()

    os.kill(server.process.pid, getattr(signal, ending))

    code = server.process.wait(60)
    eventually(lambda: not tunnel.is_running())
    assert code == 0 or ending != "SIGTERM"
    assert len(tunnel.runs) == 1
    assert "Opening another" not in server.output
    assert "Traceback" not in server.output


def test_a_tunnel_that_will_not_stop_is_killed(tunnel, database):
    tunnel.behave("stubborn")

    assert Shared(tunnel, database).stop() == 0
    assert not tunnel.is_running()


@pytest.mark.parametrize(("host", "reached_at"), [("0.0.0.0", "127.0.0.1"), ("::", "[::1]")])
def test_the_tunnel_is_given_the_port_that_was_picked(tunnel, database, host, reached_at):
    server = Shared(tunnel, database, "--host", host, "--port", "0", wait=False)
    with server:
        (local,) = eventually(lambda: server.printed("Open"))

        assert tunnel.runs[0]["url"] == local.replace("localhost", reached_at)
        assert tunnel.visitor().get("/healthz").is_success


@pytest.fixture
def last_words(tunnel, database):
    def last_words(**environment):
        done = subprocess.run(
            [*CONCEDE, "serve", "--share", "--port", "0", "--database-url", database],
            cwd=ROOT,
            env=os.environ | {"PATH": str(tunnel.folder)} | environment,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert done.returncode == 1
        (line,) = (done.stdout + done.stderr).splitlines()
        return line

    return last_words


def test_a_missing_program(last_words, tmp_path):
    line = last_words(PATH=str(tmp_path))

    assert line.startswith("Cannot share: cloudflared is not on the PATH. Get the latest cloudflared ")
    assert not (tmp_path / "concede.db").exists()


def test_a_program_that_exits(last_words, tunnel):
    tunnel.behave("offline")

    assert re.fullmatch(
        r"Cannot share: .*\(failed to request .*no such host\)\. Get the latest .*", last_words()
    )


@pytest.mark.parametrize(
    "setting", [{"CONCEDE_PUBLIC_URL": "https://example.org"}, {"CONCEDE_ROOT_PATH": "a"}]
)
def test_an_address_of_its_own_is_refused(last_words, tunnel, setting):
    assert last_words(**setting).endswith(f"Unset {next(iter(setting))}.")
    assert tunnel.runs == []


@pytest.fixture
def unopened(tunnel, monkeypatch):
    monkeypatch.setenv("PATH", str(tunnel.folder))
    with closing(Tunnel("http://127.0.0.1:1", TunnelAddress("http://127.0.0.1:1"))) as unopened:
        yield unopened


def test_a_program_that_never_gives_an_address(unopened, tunnel, monkeypatch):
    tunnel.behave("silent")
    monkeypatch.setattr(cloudflared, "ADDRESS_SECONDS", 1)

    with pytest.raises(cloudflared.TunnelFailed, match="gave no address"):
        unopened.open()
    assert not tunnel.runs or not tunnel.is_running()


def test_a_program_for_another_machine(unopened, tunnel):
    (tunnel.folder / "cloudflared").write_bytes(b"\0\0\0\0")

    with pytest.raises(cloudflared.TunnelFailed, match=r"cannot be run \(Exec format error\)"):
        unopened.open()


def test_a_tunnel_that_nothing_would_stop_is_not_left_running(unopened, tmp_path, monkeypatch):
    monkeypatch.setattr(cloudflared, "_SHELL", str(tmp_path / "sh"))
    before = set(psutil.Process().children())

    with pytest.raises(cloudflared.TunnelFailed, match="sh cannot be run"):
        unopened.open()
    assert set(psutil.Process().children()) <= before


def test_the_users_own_settings_for_it_do_not_hide_the_address(unopened, tunnel, monkeypatch):
    monkeypatch.setenv("TUNNEL_LOGLEVEL", "error")

    unopened.open()

    assert tunnel.is_running()


@pytest.mark.parametrize(
    ("platform", "installer", "advice"),
    [
        ("darwin", "brew", "brew install cloudflared"),
        ("win32", "winget", "winget install"),
        ("linux", "pacman", "pacman -S cloudflared"),
        ("linux", "dpkg", "as a .deb"),
        ("linux", "rpm", "as an .rpm"),
    ],
)
def test_how_to_get_it_depends_on_the_system(tmp_path, monkeypatch, platform, installer, advice):
    (tmp_path / installer).touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))

    assert advice in cloudflared.how_to_get(platform)
