"""A recorded game played on a server as its pages would: by form, with six sockets, fetching after pushes."""

import json
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urlencode

from websockets.asyncio.client import ClientConnection

from benchmarks.games import Game, Step
from benchmarks.pages import NO_NEWS, Page
from benchmarks.tables import Table
from benchmarks.wire import Http, Reply, open_socket


@dataclass(frozen=True)
class Seating:
    """A game's campaign on a server. Seats and tokens go by name."""

    port: int
    campaign: str
    seats: dict[str, str]
    tokens: dict[str, str]

    def headers(self, by: str) -> dict[str, str]:
        origin = f"http://127.0.0.1:{self.port}"
        return {
            "Cookie": f"concede-{self.campaign}={self.tokens[by]}",
            "Origin": origin,
            "Sec-Fetch-Site": "same-origin",
            "Accept": "text/html",
            "HX-Request": "true",
            "HX-Request-Type": "partial",
            "HX-Source": "form",
            "HX-Current-URL": f"{origin}/c/{self.campaign}",
        }

    async def give(self, http: Http, step: Step) -> int:
        """Whoever is asked whether they are sure says yes."""
        button, entered = step.with_seats(self.seats)
        form = {"command": json.dumps(button), "key": secrets.token_hex(16), "step": step.step}
        body = urlencode([*form.items(), *(pair for field in entered.items() for pair in _flat(*field))])

        async def post(ask_first: str) -> Reply:
            path = f"/c/{self.campaign}/commands?seat={self.seats[step.by]}"
            own = {"Content-Type": "application/x-www-form-urlencoded", "Concede-Ask-First": ask_first}
            return await http.request("POST", path, self.headers(step.by) | own, body)

        reply = await post("true")
        if b'"ask_first"' in reply.body:
            reply = await post("false")
        if reply.header("concede-seq") != str(step.seq):
            raise RuntimeError(f"The server strayed from the recording at {step}: {reply}")
        return step.seq

    async def load(self, http: Http, by: str) -> bytes:
        cookie = {"Cookie": self.headers(by)["Cookie"]}
        return (await http.request("GET", f"/c/{self.campaign}", cookie)).ok()

    async def connect(self, by: str, since: int) -> ClientConnection:
        path = f"/c/{self.campaign}/ws?seat={self.seats[by]}&since={since}"
        return await open_socket(self.port, path, self.tokens[by])


async def set_up(port: int, game: Game) -> Seating:
    async with Http(port) as http:
        new = {"name": game.name, "gm_name": "GM", "ruleset": game.ruleset}
        seated = {"GM": json.loads(await http.send("POST", "/api/campaigns", "", json.dumps(new)))}
        for name, role in game.seats.items():
            path, newcomer = f"/api/invites/{seated['GM']['invite']}", {"name": name, "role": role}
            seated[name] = json.loads(await http.send("POST", path, "", json.dumps(newcomer)))
        seats, tokens = ({name: one[key] for name, one in seated.items()} for key in ("seat", "token"))
        seating = Seating(port, seated["GM"]["campaign"], seats, tokens)
        for step in game.setup:
            await seating.give(http, step)
    return seating


class BotTable(Table[Step]):
    def __init__(self, seating: Seating, game: Game) -> None:
        super().__init__(seating.port, iter(game.play))
        self.seating, self.game = seating, game
        self.http = Http(seating.port)
        self.pages: list[Page] = []
        self.pushes: list[tuple[int, str]] = []  # for ordinary commands: the bytes, and the command's type
        self.fetches = 0
        self._latest: Step | None = None
        self._unread: list[tuple[int, str]] = []

    async def __aexit__(self, *_: object) -> None:
        self.http.close()
        await super().__aexit__()

    async def connect(self, seat: int) -> ClientConnection:
        name = self.game.at_pages[seat]
        self.pages.append(Page(await self.seating.load(self.http, name)))
        return await self.seating.connect(name, self.game.setup[-1].seq)

    async def give(self, move: Step) -> int:
        self._latest = move
        return await self.seating.give(self.http, move)

    def hear(self, seat: int, text: str) -> None:
        if not text.startswith(NO_NEWS):
            self._unread.append((seat, text))

    async def follow_up(self) -> None:
        unread, self._unread = self._unread, []
        for seat, push in unread:
            name, page = self.game.at_pages[seat], self.pages[seat]
            page.apply(push)
            if self._latest and self._latest.ordinary:
                self.pushes.append((len(push.encode()), self._latest.button["type"]))
            for address in page.requests(self.seating.seats[name]):
                path = f"/c/{self.seating.campaign}/{address}"
                (await self.http.request("GET", path, self.seating.headers(name))).ok()
                self.fetches += 1


class UnwatchedTable(BotTable):
    """With no page open, so that its commands are only read, decided, stored and answered."""

    async def open(self) -> None:
        pass

    async def play(self, moves: int) -> list[float]:
        for _ in range(moves):
            await self.give(next(self.moves))
        return []


def _flat(name: str, value: object) -> Iterator[tuple[str, str]]:
    """A form's fields nest with dots."""
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _flat(f"{name}.{key}", inner)
    else:
        yield name, value if isinstance(value, str) else json.dumps(value)
