import httpx
import pytest
from fastapi.testclient import TestClient

from app.config import Config
from app.main import create_app
from tests.discord import StandIn
from tests.postgres import Postgres
from tests.push_service import PushService
from tests.servers import Server


@pytest.fixture(scope="session", autouse=True)
def discord():
    """Every app and server that the tests start posts here, never to Discord itself."""
    stand_in = StandIn()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CONCEDE_DISCORD_API", stand_in.url)
        yield stand_in
    stand_in.close()


@pytest.fixture(scope="session", autouse=True)
def push_service():
    """Every app and server that the tests start may post here."""
    stand_in = PushService()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CONCEDE_PUSH_SERVICES", stand_in.url)
        yield stand_in
    stand_in.close()


@pytest.fixture(scope="session")
def postgres():
    postgres = Postgres()
    yield postgres
    postgres.remove()


@pytest.fixture
def own_postgres():
    """For a test that stops it."""
    postgres = Postgres()
    yield postgres
    postgres.remove()


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    """An empty database. A test that asks for it runs on both kinds."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/concede.db"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def client_on_both(database_url):
    """The app in this process, on an empty database of each kind."""
    with TestClient(create_app(Config(database_url=database_url, rate_limits=False))) as client:
        yield client


@pytest.fixture(scope="session")
def _shared_client(tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('client')}/concede.db"
    with TestClient(create_app(Config(database_url=url, rate_limits=False))) as client:
        yield client


@pytest.fixture
def client(_shared_client):
    """The app in this process, on a SQLite file that tests share, each with campaigns of its own."""
    _shared_client.cookies.clear()
    return _shared_client


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real server that tests share, with seeded dice. To kill or configure one, start your own."""
    with Server(f"sqlite:///{tmp_path_factory.mktemp('server')}/concede.db", seed=1) as server:
        yield server


@pytest.fixture
def http(server):
    with httpx.Client(base_url=server.url, timeout=60) as client:
        yield client
