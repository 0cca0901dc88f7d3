import pytest

from tests import api


@pytest.fixture
def blockade(client):
    """At Donna's opening Turn, with real dice allowed so that a test can say how they fall."""
    return api.blockade(client, real_dice=True)
