"""A seat's socket on a real server."""

import re

from websockets.sync.client import connect


def watch(server, campaign, by="GM", **options):
    """The socket of the seat's page."""
    url = f"ws://127.0.0.1:{server.port}/c/{campaign.id}/ws"
    return connect(url, additional_headers=campaign.headers(by), proxy=None, max_size=None, **options)


def until(socket, pattern):
    """The pushes up to the first that matches."""
    pushes = [socket.recv(60)]
    while not re.search(pattern, pushes[-1]):
        pushes.append(socket.recv(60))
    return pushes


def online(name):
    return f'<li class="online"><bdi>{name}<'


def offline(name):
    return f'<li class=""><bdi>{name}<'
