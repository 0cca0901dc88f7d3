"""A seat is asked for on one server and given on another."""

import copy

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from tests.api import Campaign
from tests.asking import answer, ask, opens, status
from tests.hosting.forked import Forked
from tests.hosting.watching import until, watch

NOBODY_ASKS = r'<div id="seat-requests"[^>]*></div>'


def test_a_request_crosses_over_and_connected_seats_stay_so(database_url):
    with (
        Forked(database_url) as one,
        Forked(database_url) as other,
        httpx.Client(base_url=one.url, timeout=60) as client,
        httpx.Client(base_url=other.url, timeout=60) as other_client,
    ):
        here = Campaign(client)
        ann = here.join("Ann")
        there = copy.copy(here)
        there.client = other_client
        with watch(one, here) as gm, watch(other, there, "Ann") as laptop:
            until(gm, NOBODY_ASKS)
            asked = ask(there, "Ann")
            until(gm, f">{asked['code']}<")

            answer(there, asked)

            until(gm, NOBODY_ASKS)
            assert (status(here, asked), opens(here, asked["token"])) == ("let_in", ann)
            here.tokens["Ann"] = asked["token"]
            with watch(other, there, "Ann") as phone:
                here.do("chat.say", "Ann", text="From my phone")
                for device in (laptop, phone):
                    until(device, "From my phone")

                client.post(f"/api/campaigns/{here.id}/seats/{ann}/token", headers=here.headers())

                for device in (laptop, phone):
                    with pytest.raises(ConnectionClosed, match="4401"):
                        until(device, "never sent")
