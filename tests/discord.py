"""A local stand-in for Discord's webhooks, as its API's docs have them. Point `discord_api` at its `url`."""

import json
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qsl

from tests.servers import eventually

_numbers = count(10**17)
_TOKEN = "s3cret-Token_" * 5
STANDING_WEBHOOK = f"https://discord.com/api/webhooks/{'1' * 18}/{_TOKEN}"  # for tests that read no posts


def error(status, code):
    return status, {}, {"code": code, "message": "Refused"}


class Channel:
    def __init__(self, number, forum=False):
        self.id, self.forum, self.deleted = str(number), forum, False
        self.path = f"/webhooks/{number}/{_TOKEN}"
        self.address = f"https://discord.com/api{self.path}"  # as a GM would paste it
        self.requests = []  # (when, body, status) of each post
        self.replies = []  # (status, headers), and perhaps a body, for the next posts; None hangs up
        self.threads = {}  # the messages in each, by id
        self.open = threading.Event()  # while it is clear, posts hang
        self.open.set()

    @property
    def messages(self):
        return [body for _, body, status in self.requests if status in (200, 204)]

    @property
    def text(self):
        return "\n".join(message["content"] for message in self.messages)

    def hears(self, words):
        return eventually(lambda: next((m for m in self.messages if words in m["content"]), None))

    def answer(self, query, message):
        thread, name = query.get("thread_id"), message.get("thread_name")
        if self.replies:
            reply = self.replies.pop(0)
            # Unless it is asked to wait, Discord does not report a message that it failed to save.
            return (204, {}) if reply and reply[0] == 500 and query.get("wait") != "true" else reply
        if self.deleted:
            return error(404, 10015)
        if not 0 < len(message["content"]) <= 2000 or len(name or "") > 100:
            return error(400, 50035)
        if name and (thread or not self.forum):
            return error(400, 220002 if self.forum else 220003)
        if self.forum and not (thread or name):
            return error(400, 220001)
        if thread and thread not in self.threads:
            return error(400, 10003)
        if thread := thread or (name and str(next(_numbers))):
            self.threads.setdefault(thread, []).append(message)
        return (200, {}, {"channel_id": thread or self.id}) if query.get("wait") == "true" else (204, {})


class StandIn:
    def __init__(self):
        channels = self._channels = {"1" * 18: Channel("1" * 18)}

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                if channel := self.channel():
                    self.reply(*(error(404, 10015) if channel.deleted else (200, {}, {"id": channel.id})))

            def do_POST(self):
                message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                if channel := self.channel():
                    reply = channel.answer(dict(parse_qsl(self.path.partition("?")[2])), message)
                    channel.requests.append((time.monotonic(), message, reply and reply[0]))
                    channel.open.wait(60)
                    if reply:
                        self.reply(*reply)

            def channel(self):
                """None, once the request has been refused."""
                *_, number, token = self.path.partition("?")[0].split("/")
                if not re.match(r"DiscordBot \(\S+, \S+\)", self.headers["User-Agent"] or ""):
                    return self.reply(*error(403, 40333))
                if number not in channels:
                    return self.reply(*error(404, 10015))
                return channels[number] if token == _TOKEN else self.reply(*error(401, 50027))

            def reply(self, status, headers, body=None):
                content = json.dumps(body).encode() if body else b""
                self.send_response(status)
                for name, value in {"Content-Length": len(content), **headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(content)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def channel(self, forum=False):
        channel = Channel(next(_numbers), forum)
        self._channels[channel.id] = channel
        return channel

    def close(self):
        self._server.shutdown()
        self._server.server_close()
