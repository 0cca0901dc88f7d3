"""The floor: a bare FastAPI POST that parses nothing and sends a fixed 3 KB to six sockets."""

import sys
from collections import Counter, defaultdict

import uvicorn
from fastapi import FastAPI, Response, WebSocket

app = FastAPI()
sockets: dict[str, list[WebSocket]] = defaultdict(list)
seqs: Counter[str] = Counter()
FILLING = "x" * 3000


@app.post("/api/campaigns/{campaign}/commands")
async def command(campaign: str) -> Response:
    seqs[campaign] += 1
    push = f'<div data-seq="{seqs[campaign]}">{FILLING}</div>'
    for socket in sockets[campaign]:
        await socket.send_text(push)
    return Response(f'{{"seq":{seqs[campaign]}}}', media_type="application/json")


@app.websocket("/c/{campaign}/ws")
async def page_socket(socket: WebSocket, campaign: str) -> None:
    await socket.accept()
    sockets[campaign].append(socket)
    await socket.send_text('<div data-seq="0"></div>')
    await socket.receive()
    sockets[campaign].remove(socket)


if __name__ == "__main__":
    uvicorn.run(app, port=int(sys.argv[1]), log_level="warning", ws_per_message_deflate=False)
