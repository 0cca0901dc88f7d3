"""What happens to a campaign while its file is on the way."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
import uvicorn

from app.campaigns import blanking, deleting
from app.campaigns.files import exporting
from app.config import Config
from app.main import create_app
from app.rules.core.chat import Say
from app.store import log
from tests.api import blockade
from tests.campaign_files import exported, upload
from tests.leftovers import REGRET
from tests.servers import eventually, free_port


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    monkeypatch.setattr(exporting, "_PIECE", 5)


def download(game, meanwhile):
    """What arrived, and why it stopped, if it did."""
    library = game.client.app.state.library

    async def run():
        visit, pieces = await library.visit(game.id, [game.tokens["GM"]]), []
        try:
            async for piece in exporting.export(visit):
                pieces.append(piece)
                if len(pieces) == 3:
                    await meanwhile(library, visit)
        except exporting.Interrupted as reason:
            return b"".join(pieces), str(reason)
        return b"".join(pieces), None

    return game.client.portal.call(run)


def test_play_goes_on_and_stays_out_of_the_file(client_on_both):
    game = blockade(client_on_both)
    earlier = {"seq": game.do("chat.say", text=REGRET)["seq"]}
    client_on_both.post(f"/api/campaigns/{game.id}/blank", json=earlier, headers=game.headers("GM"))
    before = exported(game)

    assert b"[blanked]" in before
    assert download(game, lambda _, visit: visit.run(Say(text="Later"))) == (before, None)


def test_blanking_a_text_stops_it(client_on_both):
    game = blockade(client_on_both)
    seq = game.do("chat.say", text=REGRET)["seq"]

    file, reason = download(game, lambda _, visit: blanking.blank(visit, seq))

    assert reason == "a text was blanked"
    assert b"[blanked]" not in file
    assert upload(client_on_both, file).json()["code"] == "cut_file"


def test_deleting_the_campaign_stops_it(client_on_both):
    assert download(blockade(client_on_both), deleting.delete)[1] == "the campaign was deleted"


def test_a_download_that_is_stopped_fails_for_the_client(tmp_path, monkeypatch, caplog):
    app, port = create_app(Config(database_url=f"sqlite:///{tmp_path}/db", rate_limits=False)), free_port()
    server, entries = uvicorn.Server(uvicorn.Config(app, port=port, log_config=None)), log.entries

    def blank_then_read(*arguments):
        monkeypatch.setattr(log, "entries", entries)
        http.post(f"/api/campaigns/{game.id}/blank", json={"seq": 1}, headers=game.headers("GM"))
        return entries(*arguments)

    with ThreadPoolExecutor(1) as pool, httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60) as http:
        pool.submit(server.run)
        try:
            eventually(lambda: server.started)
            game = blockade(http)
            monkeypatch.setattr(log, "entries", blank_then_read)

            with pytest.raises(httpx.RemoteProtocolError):
                exported(game)
        finally:
            server.should_exit = True

    assert "An export was stopped, because a text was blanked." in caplog.text
    assert "Traceback" not in caplog.text
