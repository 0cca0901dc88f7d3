"""The app with a stand-in push service, and ways to know that it has nothing more to send."""

from contextlib import contextmanager

from fastapi.testclient import TestClient

from app.config import Config
from app.main import create_app
from app.store import push
from tests.api import Campaign
from tests.servers import eventually


def pushing(database_url, service):
    config = Config(database_url=database_url, rate_limits=False, push_services=service.url)
    return TestClient(create_app(config))


def weighed(client, service):
    """Returns once every earlier command has been considered: two later whispers, elsewhere, have arrived."""
    bell = Campaign(client)
    seat = bell.join("Bell")
    device = service.subscribe(bell, "Bell")
    for times in (1, 2):
        bell.do("chat.say", text="Ding", to=seat)
        device.hears("A whisper for you", times)


def settle(client, service):
    weighed(client, service)
    eventually(lambda: not client.app.state.library.pushes._sending)


@contextmanager
def looking(campaign, by):
    with campaign.client.websocket_connect(f"/c/{campaign.id}/ws", headers=campaign.headers(by)) as page:
        page.send_text("looking")
        while page.receive_text() != "pong":
            pass
        yield


def rows(client, campaign):
    with client.app.state.library.database.engine.connect() as connection:
        return push.subscriptions(connection, campaign.id)
