"""The app in this process, for tests that restart it or run two."""

from fastapi.testclient import TestClient

from app.config import Config
from app.main import create_app


def serving(database_url):
    return TestClient(create_app(Config(database_url=database_url, rate_limits=False)))
