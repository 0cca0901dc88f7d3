"""What a player's phone fetches to open the table, in the middle of a Roll, with a board and a full log."""

import asyncio
from collections.abc import AsyncIterator

import httpx
from playwright.sync_api import Request

from benchmarks import servers
from benchmarks.report import Row, Run
from benchmarks.script import ROLL, Campaign
from benchmarks.tables import PageTable
from tests.chromium import PHONE, chromium


async def measure(run: Run) -> AsyncIterator[Row]:
    with servers.concede(servers.new_sqlite(run.folder)) as server:
        [campaign] = server.found(["The Road to Shallowford"])
        async with PageTable(server.port, campaign) as table:
            await table.play(20 * ROLL + 3)
        for row in await asyncio.to_thread(_load, f"http://127.0.0.1:{server.port}", campaign):
            yield row


def _lay_out_a_board(url: str, campaign: Campaign) -> None:
    as_gm = {"Authorization": f"Bearer {campaign.tokens[0]}"}
    address = f"{url}/api/campaigns/{campaign.id}"

    def give(**command: object) -> str:
        return str(
            httpx.post(f"{address}/commands", json=command, headers=as_gm).raise_for_status().json().get("id")
        )

    everyone = [
        one["id"] for one in httpx.get(address, headers=as_gm).raise_for_status().json()["characters"]
    ]
    for place, name in enumerate(("The road", "The felled oak", "The ford")):
        give(type="token.move", characters=everyone[place::3], zone=give(type="zone.add", name=name))


def _load(url: str, campaign: Campaign) -> list[Row]:
    _lay_out_a_board(url, campaign)
    requests: list[Request] = []
    with chromium() as browser:
        phone = browser.new_context(**PHONE)
        phone.add_cookies([{"name": f"concede-{campaign.id}", "value": campaign.tokens[1], "url": url}])
        page = phone.new_page()
        page.on("requestfinished", lambda request: requests.append(request))
        with page.expect_websocket() as opened:
            pushes: list[int] = []
            page.on(
                "websocket", lambda socket: socket.on("framereceived", lambda text: pushes.append(len(text)))
            )
            page.goto(f"{url}/c/{campaign.id}", wait_until="networkidle")
        if not pushes:
            opened.value.wait_for_event("framereceived")
        fonts = sum(_kilobytes(request) for request in requests if request.resource_type == "font")
        fetched, pushed = sum(map(_kilobytes, requests)) - fonts, sum(pushes) / 1024
        static = [request.response() for request in requests if "/static/" in request.url]
        kept = sum("immutable" in reply.headers["cache-control"] for reply in static if reply)
    figure = f"{fetched:.0f} KB fetched and {pushed:.0f} KB by the socket"
    return [
        Row(
            "A phone's first load",
            f"{figure}, and {fonts:.0f} KB of fonts",
            "",
            fetched + pushed + fonts,
            "KB",
        ),
        Row(
            "Its static files cached for good", f"{kept} of {len(static)}", "", 100 * kept / len(static), "%"
        ),
    ]


def _kilobytes(request: Request) -> float:
    sizes = request.sizes()
    return (sizes["responseHeadersSize"] + sizes["responseBodySize"]) / 1024
