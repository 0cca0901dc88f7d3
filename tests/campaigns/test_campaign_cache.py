import asyncio
import gc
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


def test_a_campaign_that_is_put_away_leaves_memory_unless_someone_is_on_their_way_in(client):
    idle, joined, library = Campaign(client), Campaign(client), client.app.state.library
    arriving = client.portal.call(library.visit, joined.id, [joined.tokens["GM"]])

    library.put_away_idle()
    gc.collect()
    joined.do("chat.say", text="Is anyone there?")

    assert idle.id not in library.in_memory
    assert arriving.seq == joined.view()["seq"]
