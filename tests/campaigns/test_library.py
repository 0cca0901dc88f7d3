import asyncio
from unittest.mock import patch

from app.store import history
from tests.api import Campaign


def test_pages_that_reconnect_together_load_their_campaign_once(client):
    road, library = Campaign(client), client.app.state.library
    library.forget(road.id)

    async def reconnect():
        return await asyncio.gather(*(library.visit(road.id, [road.tokens["GM"]]) for _ in range(6)))

    with patch.object(history, "lost_snapshots", wraps=history.lost_snapshots) as folding:
        visits = client.portal.call(reconnect)

    assert (folding.call_count, {visit.name for visit in visits}) == (1, {"The Road to Shallowford"})
