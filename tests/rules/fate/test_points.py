import pytest

from app.rules.refusal import AgainstRules, Forbidden


def test_the_gms_characters_share_a_pool_of_one_for_each_players_character(quay):
    assert quay.fate_points("Captain") == (2,)
    quay.do("character.adjust", character="Deckhand", fate_points=7)
    quay.start()

    assert quay.fate_points("Captain", "Deckhand") == (2, 2)
    assert quay.state.play.points["pool"] == 2


def test_what_the_gms_characters_earned_is_added_to_the_next_pool_only(ferry):
    ferry.do("consequence.record", character="Captain", name="Limping", severity="mild")
    ferry.roll("attack", -4)
    ferry.invoke("Mara", "Limping")
    ferry.do("conflict.end")
    ferry.start(passengers=["Mara"])
    assert ferry.fate_points("Captain") == (1 + 1,)
    ferry.do("conflict.end")
    ferry.start(passengers=["Mara"])

    assert ferry.fate_points("Captain") == (1,)


def test_a_game_session_raises_points_to_refresh_and_never_lowers_them(quay):
    quay.do("character.update", character="Mara", refresh=4)
    quay.do("character.update", character="Oswin", refresh=2)
    quay.do("session.start")

    assert quay.fate_points("Mara", "Oswin", "Captain") == (4, 3, 2)


def compel(ferry, **fields):
    aspect = ferry.aspect("Owes everyone")
    return ferry.do("compel.offer", target="Mara", aspect=aspect, text="A creditor is aboard.", **fields)


@pytest.mark.parametrize(("answer", "points"), [("compel.accept", 4), ("compel.refuse", 2)])
def test_a_compel_earns_a_point_or_costs_one(ferry, answer, points):
    offered = compel(ferry)
    assert ferry.waiting == [("Mara", "turn"), ("Mara", "compel")]
    ferry.do(answer, by="Ana", compel=offered)

    assert (ferry.fate_points("Mara", "Captain"), ferry.waiting) == ((points, 2), [("Mara", "turn")])


def test_refusing_a_compel_needs_a_point(broke):
    with pytest.raises(AgainstRules, match="needs a fate point"):
        broke.do("compel.refuse", by="Ana", compel=compel(broke))


def test_a_player_pays_to_propose_a_compel_and_is_paid_back_if_it_is_withdrawn(ferry):
    offered = compel(ferry, character="Oswin")
    assert ferry.fate_points("Oswin") == (2,)
    for command, by in (("compel.accept", "Ben"), ("compel.withdraw", "Ana")):
        with pytest.raises(Forbidden):
            ferry.do(command, by=by, compel=offered)
    ferry.do("compel.withdraw", by="Ben", compel=offered)

    assert ferry.fate_points("Oswin") == (3,)


def test_a_player_compels_neither_for_nothing_nor_their_own_character(ferry):
    with pytest.raises(Forbidden):
        compel(ferry, by="Ben")
    with pytest.raises(AgainstRules, match="own character"):
        compel(ferry, character="Mara")


def test_a_compel_lapses_when_its_character_is_hidden(quay):
    compel(quay)
    quay.do("character.update", by="GM", character="Mara", visibility="hidden")

    assert quay.waiting == []
