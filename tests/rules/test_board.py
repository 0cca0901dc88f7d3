import pytest

from app.rules.checks.invariants import faults
from app.rules.core.zone_layout import arranged
from app.rules.core.zones import Board, Spot, Zone
from app.rules.refusal import Refusal
from app.views.story import lines_of
from tests.ferry import Ferry
from tests.playing import Playing


def zone(game, name):
    return next(one.id for one in game.state.play.board.zones if one.name == name)


def neighbours(game):
    board = game.state.play.board
    return {one.name: [board.zone(other).name for other in board.neighbours(one.id)] for one in board.zones}


def standing(game):
    board = game.state.play.board
    return {game.state.name(who): board.zone(place).name for who, place in board.positions.items()}


def lying(game):
    board = game.state.play.board
    spots = arranged(board.zones, board.links, board.spots)
    return {one.name: (spots[one.id].column, spots[one.id].row) for one in board.zones}


def move(game, names, to, by="GM"):
    game.do("token.move", by=by, characters=game.id(names), zone=to and zone(game, to))


def refused(give, *arguments, **fields):
    with pytest.raises(Refusal) as refusal:
        give(*arguments, **fields)
    return refusal.value.code


@pytest.fixture
def road():
    game = Playing()
    game.seat("Ana")
    game.do("character.create", name="Donna", stamina=9, seat="ana")
    game.do("character.create", name="Wolf", stamina=4)
    game.do("character.create", name="Warden", stamina=9, visibility="hidden")
    game.do("board.sketch", text="Road - Ford - Far bank")
    return game


@pytest.fixture
def ferry():
    game = Ferry()
    game.do("board.sketch", text="Bow - Deck - Stern")
    move(game, ["Mara", "Oswin"], "Bow")
    return game


def test_a_sketch_adds_zones_and_joins_them_to_those_that_are_there(road):
    road.do("board.sketch", text=" ford>Half-sunk cart ,Ridge;; Road - Ford")

    assert neighbours(road) == {
        "Road": ["Ford"],
        "Ford": ["Road", "Far bank", "Half-sunk cart"],
        "Far bank": ["Ford"],
        "Half-sunk cart": ["Ford"],
        "Ridge": [],
    }


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (" , - ,", "nothing_new"),
        ("Road - Road", "nothing_new"),
        ("x" * 121, "limit"),
        (",".join(map(str, range(48))), "limit"),
        (",".join(f"{a} - {b}" for a in range(21) for b in range(a)), "limit"),  # 210 pairs
    ],
    ids=["no names", "itself", "long name", "zones", "neighbours"],
)
def test_a_sketch_that_cannot_be_drawn(road, text, code):
    assert refused(road.do, "board.sketch", text=text) == code


def test_a_zone_is_renamed_and_given_other_neighbours(road):
    road.do("zone.update", zone=zone(road, "Road"), name="Track", next_to=[zone(road, "Far bank")])

    assert neighbours(road) == {"Track": ["Far bank"], "Ford": ["Far bank"], "Far bank": ["Ford", "Track"]}


def test_a_removed_zone_takes_its_lines_and_empties_and_an_undo_brings_all_back(road):
    move(road, ["Donna"], "Ford")
    road.do("zone.shift", zone=zone(road, "Ford"), column=1, row=1)
    before = road.state.play.board

    road.do("zone.remove", zone=zone(road, "Ford"))
    assert (neighbours(road), standing(road), faults(road.state)) == ({"Road": [], "Far bank": []}, {}, [])

    road.do("undo")
    assert road.state.play.board == before


def test_zones_lay_themselves_out_until_one_is_moved(road):
    assert lying(road) == {"Road": (0, 0), "Ford": (1, 0), "Far bank": (2, 0)}

    road.do("zone.shift", zone=zone(road, "Road"), column=2, row=0)
    assert lying(road) == {"Road": (2, 0), "Ford": (1, 0), "Far bank": (0, 0)}

    road.do("board.sketch", text="Ford - Cart")
    assert lying(road) == {"Road": (2, 0), "Ford": (1, 0), "Far bank": (0, 0), "Cart": (1, 1)}

    road.do("board.tidy")
    assert lying(road)["Road"] == (0, 0)


def test_no_line_of_a_triangle_runs_under_a_zone(road):
    road.do("board.sketch", text="Road - Far bank")

    assert lying(road) == {"Road": (0, 0), "Ford": (1, 0), "Far bank": (0, 1)}


def test_a_full_board_finds_a_cell_for_every_zone_however_low_the_gm_has_put_one(road):
    road.do("zone.shift", zone=zone(road, "Road"), column=3, row=19)
    road.do("board.sketch", text=" - ".join(["Road", *map(str, range(47))]))

    assert len(set(lying(road).values())) == 50


def test_in_pilgrims_passages_a_player_moves_their_own_token_at_any_time(road):
    parties = [{"name": name, "characters": road.id([name])} for name in ("Donna", "Wolf")]
    road.do("conflict.start", objective="Cross", initiator="Wolf", parties=parties)

    move(road, ["Donna"], "Road", by="Ana")
    move(road, ["Donna"], "Far bank", by="Ana")

    assert (standing(road), road.waiting) == ({"Donna": "Far bank"}, [("Wolf", "turn")])
    assert refused(move, road, ["Donna", "Wolf"], "Road", by="Ana") == "not_yours"


def test_the_table_hears_nothing_of_a_hidden_token(road):
    move(road, ["Wolf", "Warden"], "Ford")
    move(road, ["Warden"], None)

    assert [(line.gm, line.table) for passage in road.passages[-2:] for line in lines_of(passage)] == [
        ("Wolf and Warden are in Ford.", "Wolf is in Ford."),
        ("Warden leaves the board.", None),
    ]


def test_in_fate_a_step_to_a_neighbour_is_free_and_further_takes_the_turn(ferry):
    assert refused(ferry.do, "turn.step", character="Mara", zone=zone(ferry, "Stern")) == "too_far_to_step"
    assert refused(move, ferry, ["Mara"], "Stern", by="Ana") == "too_far_to_step"

    move(ferry, ["Mara"], "Deck", by="Ana")
    assert (standing(ferry)["Mara"], ferry.turn) == ("Deck", "Mara")
    assert refused(move, ferry, ["Mara"], "Stern", by="Ana") == "has_stepped"
    assert refused(move, ferry, ["Mara"], None, by="Ana") == "stays_on_board"
    assert refused(move, ferry, ["Oswin"], "Deck", by="Ben") == "out_of_turn"

    ferry.do("turn.pass", character="Mara")
    ferry.do("turn.move", character="Oswin", zone=zone(ferry, "Stern"))
    assert (standing(ferry)["Oswin"], ferry.turn) == ("Stern", "Captain")


def test_in_fate_moving_costs_nothing_for_the_gm_or_outside_a_conflict(ferry):
    move(ferry, ["Mara"], "Stern")
    ferry.do("turn.step", character="Mara", zone=zone(ferry, "Deck"))
    ferry.do("conflict.end")

    move(ferry, ["Oswin"], "Stern", by="Ben")

    assert standing(ferry) == {"Mara": "Deck", "Oswin": "Stern"}


def test_fates_scene_follows_the_board(ferry):
    scene = ferry.state.own.scene
    assert [one.name for one in scene.zones] == ["Bow", "Deck", "Stern"]
    assert scene.positions == dict.fromkeys(ferry.id(["Mara", "Oswin"]), zone(ferry, "Bow"))

    ferry.do("conflict.end")
    ferry.do("scene.end")

    assert (ferry.state.play.board, ferry.state.own.scene.zones) == (Board(), ())


@pytest.mark.parametrize(
    "wrong",
    [
        {"zones": (Zone("a", "A"), Zone("a", "B"))},
        {"links": (("a", "c"),)},
        {"links": (("a", "a"),)},
        {"links": (("a", "b"), ("b", "a"))},
        {"spots": {"a": Spot(0, 0), "b": Spot(0, 0)}},
        {"spots": {"c": Spot(0, 0)}},
        {"positions": {"nobody": "a"}},
    ],
)
def test_an_impossible_board_is_a_fault(road, wrong):
    board = Board((Zone("a", "A"), Zone("b", "B")))

    assert faults(road.state.with_board(board)) == []
    assert len(faults(road.state.with_board(board.but(**wrong)))) == 1
