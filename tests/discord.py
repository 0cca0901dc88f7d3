"""A local stand-in for Discord's webhooks. Point `discord_api` at its `url`."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

from tests.servers import eventually

_numbers = count(10**17)


class Channel:
    def __init__(self):
        self.path = f"/webhooks/{next(_numbers)}/{'s3cret-Token_' * 5}"
        self.address = f"https://discord.com/api{self.path}"  # as a GM would paste it
        self.requests = []  # (when, body, status)
        self.replies = []  # (status, headers) for the next requests; then 204
        self.open = threading.Event()  # while it is clear, requests hang
        self.open.set()

    @property
    def messages(self):
        return [body for _, body, status in self.requests if status == 204]

    @property
    def text(self):
        return "\n".join(message["content"] for message in self.messages)

    def hears(self, words):
        return eventually(lambda: next((m for m in self.messages if words in m["content"]), None))


class StandIn:
    def __init__(self):
        channels = self._channels = {}

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                channel, status, headers = channels.get(self.path.partition("?")[0]), 404, {}
                if channel:
                    status, headers = channel.replies.pop(0) if channel.replies else (204, {})
                    channel.requests.append((time.monotonic(), body, status))
                    channel.open.wait(60)
                self.send_response(status)
                for name, value in {"Content-Length": "0", **headers}.items():
                    self.send_header(name, value)
                self.end_headers()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def channel(self):
        channel = Channel()
        self._channels[channel.path] = channel
        return channel

    def close(self):
        self._server.shutdown()
        self._server.server_close()
