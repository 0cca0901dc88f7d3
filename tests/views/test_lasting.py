"""A part lasts until something that its builder read has changed."""

import pytest

from app.rules.state import Role
from app.views.lasting import LastingParts
from app.views.viewer import Audience, Viewer
from tests.playing import Playing


@pytest.fixture
def table():
    table = Playing()
    table.seat("Donna")
    table.do("character.create", name="El", seat="donna", stamina=8)
    return table


def following(table, build):
    lasting = LastingParts()
    return lambda online=frozenset(): lasting.shared(build, Audience(table.state, False, online))


def test_a_part_outlasts_a_change_to_what_it_did_not_read(table):
    latest = following(table, lambda audience: [one.stamina for one in audience.state.own.sheets.values()])
    first = latest()

    table.do("character.adjust", by="GM", character="El", fate_points=1)
    assert latest() is first

    table.do("character.adjust", by="GM", character="El", stamina=-3)
    assert latest() == [5]


@pytest.mark.parametrize(
    "points_of",
    [
        lambda state: state.play.points,
        lambda state: vars(state.play)["points"],
        lambda state: state.but(seq=0).play.points,
        lambda state: state.with_own(pledges=()).play.points,
        lambda state: state.with_play(session=9).play.points,
    ],
    ids=["directly", "by vars", "from a copy", "from a copy that is no different", "from a copy of play"],
)
def test_a_field_counts_however_it_is_read(table, points_of):
    latest = following(table, lambda audience: points_of(audience.state).get(table.id("El"), 0))
    before = latest()

    table.do("character.adjust", by="GM", character="El", fate_points=2)

    assert latest() == before + 2


def test_a_part_follows_who_is_online(table):
    latest = following(table, lambda audience: sorted(audience.online))

    assert (latest(), latest(frozenset({"donna"}))) == ([], ["donna"])


def test_a_seats_part_is_its_own_and_follows_the_seat(table):
    lasting = LastingParts()

    def is_away(viewer):
        return viewer.seat.away

    def away():
        seats = table.state.table.seats.values()
        return [lasting.own(is_away, Viewer(Audience(table.state, seat.is_gm), seat)) for seat in seats]

    assert away() == [False, False]
    table.do("seat.update", seat="donna", away=True)
    assert away() == [False, True]


def test_the_stream_never_gets_the_part_of_a_seat_with_its_id(table):
    lasting, gm = LastingParts(), table.state.gm

    def role(viewer):
        return viewer.seat.role

    seats = gm, gm.but(role=Role.SPECTATOR)
    parts = [lasting.own(role, Viewer(Audience(table.state, seat.is_gm), seat)) for seat in seats]

    assert parts == [Role.GM, Role.SPECTATOR]
