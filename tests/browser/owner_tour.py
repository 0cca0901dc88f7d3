"""The layout check's tour of a shared server, as its owner and a passer-by see it."""

from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from tests.api import Campaign
from tests.browser.hands import open_dialog
from tests.chromium import button
from tests.hosting.tunnels import Shared, StandIn


def owners_pages(table):
    with TemporaryDirectory() as folder:
        tunnel = StandIn(Path(folder) / "bin")
        with Shared(tunnel, f"sqlite:///{folder}/concede.db") as server:
            with httpx.Client(base_url=server.url, headers=server.founding, timeout=60) as client:
                for _ in range(7):
                    Campaign(client, name=table.words.campaign)
            page = table.page(server.url)
            yield "shared-home", page
            page.goto(server.printed("on this computer")[-1])
            page.get_by_text("2 older campaigns").click()
            yield "every-campaign", page
            button(page, table.words.campaign).first.click()
            open_dialog(page, "Invite")
            tunnel.behave("offline")
            tunnel.signal()
            page.get_by_text("The tunnel is down").wait_for()
            yield "tunnel-down", page
            page.keyboard.press("Escape")
            tunnel.behave("well")
            page.get_by_text("The table has a new address").wait_for()
            yield "new-address", page
            page.goto(server.url)
            yield "owners-home", page
