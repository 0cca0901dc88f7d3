from app.store import snapshots
from tests.playing import Playing


def test_a_large_state_is_stored_small_and_reads_back_whole():
    road = Playing()
    for number in range(10):
        road.do("character.create", name=f"Pilgrim {number}", stamina=6, notes="A long road. " * 3_000)

    stored = snapshots.dump(road.state)

    assert len(stored) < 39_000
    assert snapshots.read("pilgrims", stored) == road.state
