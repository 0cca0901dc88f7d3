import pytest

from tests.blockade import Blockade


@pytest.fixture
def blockade():
    """The Pilgrims against the Followers, at Donna's opening Turn."""
    return Blockade()


@pytest.fixture
def camp():
    """The same people, with no conflict running."""
    return Blockade(started=False)
