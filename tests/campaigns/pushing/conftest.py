import pytest

from app.campaigns import looking
from app.campaigns.pushing import notifier, push_client
from tests.api import blockade
from tests.pushing import pushing, settle


@pytest.fixture(scope="package")
def service(push_service):
    return push_service


@pytest.fixture(scope="package", autouse=True)
def _quickly():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(notifier, "GATHER_SECONDS", 0.01)
        patch.setattr(notifier, "LEFT_SECONDS", 0.05)
        patch.setattr(notifier, "STOPPING_SECONDS", 60)
        patch.setattr(looking, "SILENCE_SECONDS", 600)  # so that pages need not ping
        patch.setattr(push_client, "RETRY_SECONDS", (0.01, 0.01))
        yield


@pytest.fixture(scope="package")
def _app(service, tmp_path_factory, _quickly):
    with pushing(f"sqlite:///{tmp_path_factory.mktemp('push')}/concede.db", service) as client:
        yield client


@pytest.fixture
def client(_app):
    _app.cookies.clear()
    return _app


@pytest.fixture
def table(client, service):
    """The blockade, with nothing left to push. Donna has the Turn."""
    campaign = blockade(client, real_dice=True)
    settle(client, service)
    return campaign
