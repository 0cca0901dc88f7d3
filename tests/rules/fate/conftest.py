import pytest

from tests.ferry import Ferry


@pytest.fixture
def ferry():
    """A physical conflict at Mara's Turn. The players have 3 fate points each, and the GM's pool 2."""
    return Ferry()


@pytest.fixture
def broke():
    """The same, with no fate points anywhere."""
    return Ferry(points=0)


@pytest.fixture
def quay():
    """The same people, with no conflict running."""
    return Ferry(started=False)
