"""A local stand-in for a browser's push service. Name its `url` in the `push_services` setting.

It verifies and decrypts each message as RFC 8292 and RFC 8291 say, with none of the server's code.
"""

import json
import os
import re
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.exceptions import InvalidSignature, InvalidTag
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.servers import eventually


def encoded(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(f"{text}==")


def _public(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


class Device:
    """A browser that has subscribed with this `applicationServerKey`."""

    def __init__(self, endpoint, server_key):
        self._server_key = server_key
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": encoded(self._point), "auth": encoded(self._auth)}
        self.subscription = {"endpoint": endpoint, "expirationTime": None, "keys": keys}
        self.messages = []  # those that were taken, decrypted
        self.requests = []  # the headers of each post
        self.claims = None  # of the last signature
        self.replies = []  # (status, headers) for the next posts; None hangs up
        self.open = threading.Event()  # while it is clear, posts hang
        self.open.set()

    @property
    def titles(self):
        return [message["title"] for message in self.messages]

    def hears(self, title, times=1):
        eventually(lambda: self.titles.count(title) >= times)
        return [message for message in self.messages if message["title"] == title][times - 1]

    def answer(self, origin, headers, body):
        self.requests.append(headers)
        self.open.wait(60)
        if self.replies:
            return self.replies.pop(0)
        if not self._is_signed(origin, headers["Authorization"] or ""):
            return 403, {}
        if (
            not (headers["TTL"] or "").isdigit()
            or headers["Content-Encoding"] != "aes128gcm"
            or headers["Urgency"] not in (None, "very-low", "low", "normal", "high")
            or not re.fullmatch(r"[\w-]{0,32}", headers["Topic"] or "")
        ):
            return 400, {}
        if len(body) > 4096:
            return 413, {}
        try:
            self.messages.append(json.loads(self._decrypted(body)))
        except (InvalidTag, ValueError):
            return 400, {}
        return 201, {}

    def _is_signed(self, origin, authorization):
        found = re.fullmatch(r"vapid t=(([\w-]+)\.([\w-]+))\.([\w-]+), ?k=([\w-]+)", authorization)
        if not found or found[5] != self._server_key or json.loads(decoded(found[2]))["alg"] != "ES256":
            return False
        raw = decoded(found[4])
        signature = encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:]))
        try:
            _public(decoded(found[5])).verify(signature, found[1].encode(), ec.ECDSA(SHA256()))
        except InvalidSignature:
            return False
        claims = self.claims = json.loads(decoded(found[3]))
        is_contact = re.fullmatch(r"(https://|mailto:\S+@)\S+\.[a-z]+", claims["sub"])
        return claims["aud"] == origin and 0 < claims["exp"] - time.time() <= 24 * 3600 and is_contact

    def _decrypted(self, body):
        salt, sender, record = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self._key.exchange(ec.ECDH(), _public(sender))
        secret = HKDF(SHA256(), 32, self._auth, b"WebPush: info\0" + self._point + sender).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        if not padded.endswith(b"\2"):
            raise ValueError("It is not the last record.")
        return padded[:-1]


class PushService:
    def __init__(self):
        service, devices = self, {}
        self._devices = devices

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body, device = self.rfile.read(int(self.headers["Content-Length"])), devices.get(self.path)
                if reply := device.answer(service.url, self.headers, body) if device else (404, {}):
                    self.send_response(reply[0])
                    for name, value in {"Content-Length": 0, **reply[1]}.items():
                        self.send_header(name, value)
                    self.end_headers()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *_: None  # a sender that has given up
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def device(self, server_key):
        path = f"/push/{os.urandom(8).hex()}"
        self._devices[path] = Device(self.url + path, server_key)
        return self._devices[path]

    def subscribe(self, campaign, by, device=None):
        """A device that is sent the notifications of this seat of a `tests.api.Campaign`."""
        device = device or self.device(campaign.get("/push", by).json()["public_key"])
        address = f"/api/campaigns/{campaign.id}/push"
        campaign.client.put(
            address, json=device.subscription, headers=campaign.headers(by)
        ).raise_for_status()
        return device

    def close(self):
        self._server.shutdown()
        self._server.server_close()
