import pytest

from app.rules.refusal import Forbidden, Unknown
from tests.blockade import FOLLOWERS

P, Q = "El", "Follower 1"


def transfers(table):
    names = {character.id: character.name for character in table.state.play.characters.values()}
    return [
        (names.get(event.source, event.source), names.get(event.target, event.target), event.amount)
        for passage in table.passages
        for event in passage.entry.events
        if event.type == "points.transferred" and event.reason != "a new character"
    ]


@pytest.mark.parametrize(
    ("modified", "verdict", "paid", "points"),
    [
        (False, None, [], (3, 1)),
        (False, "fair", [(Q, P, 1)], (4, 0)),
        (False, "unfair", [], (3, 1)),
        (False, "frivolous", [(P, "bank", 1)], (2, 1)),
        (True, None, [(Q, P, 1)], (4, 0)),
        (True, "fair", [(Q, P, 1), (P, "bank", 1)], (3, 0)),
        (True, "unfair", [(Q, P, 1)], (4, 0)),
    ],
    ids=[
        "accepted",
        "rejected-fair",
        "rejected-unfair",
        "rejected-frivolous",
        "modified-accepted",
        "modified-rejected-fair",
        "modified-rejected-unfair",
    ],
)
def test_the_seven_paths(blockade, modified, verdict, paid, points):
    blockade.offer(P, to=Q)
    answer = "reject" if verdict else "accept"
    if modified:
        blockade.modify(Q)
        blockade.do(f"modification.{answer}", character=P)
    else:
        blockade.do(f"concession.{answer}", character=Q)
    if verdict:
        blockade.vote(**{verdict: 4})

    assert (transfers(blockade), blockade.fate_points(P, Q)) == (paid, points)
    assert (blockade.waiting, blockade.taken_out) == ([(P, "narration")], [])

    blockade.narrate(P, "We walk away.")

    assert blockade.taken_out == ([] if verdict else [P])
    assert (blockade.concession, blockade.fate_points(P, Q)) == (None, points)


def test_an_offer_goes_to_an_opponent_still_in_the_conflict(blockade):
    blockade.remove("Follower 3")

    with blockade.refused("not_an_opponent"):
        blockade.offer(P, to="Frank")
    with blockade.refused("not_an_opponent"):
        blockade.offer(P, to=P)
    with blockade.refused("not_in_conflict"):
        blockade.offer(P, to="Follower 3")
    with blockade.refused("not_in_conflict"):
        blockade.offer("Follower 3", to=P)
    with blockade.refused("not_found", Unknown):
        blockade.offer(P, to="nobody")


def test_there_is_nothing_to_concede_outside_a_conflict(camp):
    with camp.refused("no_conflict"):
        camp.offer(P, to=Q)


def test_someone_with_no_stamina_can_still_concede(blockade):
    blockade.set_stamina(P, 0)
    blockade.offer(P, to=Q)

    assert blockade.waiting == [(Q, "answer")]


def test_one_negotiation_at_a_time(blockade):
    blockade.offer(P, to=Q)

    with blockade.refused("concession_open"):
        blockade.offer("Follower 2", to="Donna")


def test_a_negotiation_pauses_the_turn(blockade):
    blockade.offer(P, to=Q)
    with blockade.refused("concession_open"):
        blockade.pass_turn()
    with blockade.refused("concession_open"):
        blockade.declare("Donna")

    blockade.accept(Q)
    blockade.narrate(P)

    assert blockade.waiting == [("Donna", "turn")]


def test_a_paused_roll_resumes_exactly_where_it_was(blockade):
    blockade.build_the_roll()
    blockade.ready("Donna")
    paused = blockade.roll
    blockade.offer(P, to=Q)
    for type, fields in [
        ("roll.ready", {"character": Q}),
        ("roll.push", {"character": P}),
        ("roll.throw", {}),
    ]:
        with blockade.refused("concession_open"):
            blockade.do(type, **fields)

    blockade.reject(Q)
    blockade.vote(unfair=4)
    blockade.narrate(P)

    assert (blockade.roll, blockade.waiting) == (paused, [(Q, "ready")])


def test_each_answer_is_for_one_character_at_one_stage(blockade):
    with blockade.refused("no_concession"):
        blockade.accept(Q)
    blockade.offer(P, to=Q)
    with blockade.refused("not_asked"):
        blockade.accept("Follower 2")
    with blockade.refused("not_yours", Forbidden):
        blockade.do("concession.accept", by=P, character=Q)
    with blockade.refused("wrong_stage"):
        blockade.do("modification.accept", character=P)
    with blockade.refused("wrong_stage"):
        blockade.narrate(P)

    blockade.modify(Q)

    assert blockade.waiting == [(P, "answer")]
    with blockade.refused("wrong_stage"):
        blockade.accept(Q)
    with blockade.refused("not_asked"):
        blockade.do("modification.accept", character=Q)


def test_an_accepted_modification_keeps_both_sets_of_terms(blockade):
    blockade.offer(P, to=Q, terms="We turn back.")
    blockade.modify(Q, "Barefoot.")
    blockade.do("modification.accept", character=P)

    assert (blockade.concession.offer.terms, blockade.concession.modification) == (
        "We turn back.",
        "Barefoot.",
    )


@pytest.mark.parametrize("points", [0, -1])
def test_modifying_takes_a_fate_point(blockade, points):
    blockade.set_fate_points(Q, points)
    blockade.offer(P, to=Q)

    with blockade.refused("no_fate_point"):
        blockade.modify(Q)


def test_a_fate_point_promised_to_the_roll_cannot_pay_for_a_modification(blockade):
    blockade.build_the_roll()
    blockade.do("roll.invoke", character=Q, label="Rooted")
    blockade.offer(P, to=Q)

    with blockade.refused("no_fate_point"):
        blockade.modify(Q)


def test_a_verdict_is_paid_even_into_debt(blockade):
    blockade.set_fate_points(Q, 0)
    blockade.offer(P, to=Q)
    blockade.reject(Q)
    blockade.vote(fair=4)

    assert blockade.fate_points(P, Q) == (4, -1)


def test_a_withdrawn_offer_does_not_count(blockade):
    blockade.offer(P, to=Q)
    blockade.do("concession.withdraw", character=P)
    blockade.offer(P, to="Follower 2")

    assert blockade.waiting == [("Follower 2", "answer")]


def test_only_the_conceder_withdraws_and_only_before_the_answer(blockade):
    blockade.offer(P, to=Q)
    with blockade.refused("not_asked"):
        blockade.do("concession.withdraw", character="Frank")
    blockade.modify(Q)
    with blockade.refused("wrong_stage"):
        blockade.do("concession.withdraw", character=P)


def test_allies_who_sign_share_the_conceders_fate(blockade):
    blockade.offer(P, to=Q)
    blockade.do("concession.sign", character="Frank")
    blockade.do("concession.sign", character="Donna")
    blockade.accept(Q)
    blockade.narrate(P)

    assert (blockade.taken_out, blockade.conflict.winner) == ([P, "Frank", "Donna"], "Followers")


def test_a_signed_offer_moves_one_fate_point_and_counts_as_the_signers_offer(blockade):
    blockade.offer(P, to=Q)
    blockade.do("concession.sign", character="Frank")
    blockade.reject(Q)
    blockade.vote(fair=4)
    blockade.narrate(P)

    assert blockade.fate_points(P, "Frank", Q) == (4, 3, 0)
    with blockade.refused("needs_consequence"):
        blockade.offer("Frank", to=Q)


def test_only_an_ally_signs_once_and_before_the_answer(blockade):
    blockade.offer(P, to=Q)
    with blockade.refused("not_an_ally"):
        blockade.do("concession.sign", character="Follower 2")
    with blockade.refused("already_signed"):
        blockade.do("concession.sign", character=P)
    blockade.accept(Q)
    with blockade.refused("wrong_stage"):
        blockade.do("concession.sign", character="Frank")


def test_a_signature_can_be_taken_back_and_the_offer_stands(blockade):
    blockade.offer(P, to=Q)
    blockade.do("concession.sign", character="Frank")
    blockade.do("concession.withdraw", character="Frank")
    blockade.accept(Q)
    blockade.narrate(P)

    assert blockade.taken_out == [P]


@pytest.mark.parametrize("removed", [P, Q])
def test_removing_either_negotiator_lapses_it_and_returns_the_modifications_point(blockade, removed):
    blockade.offer(P, to=Q)
    blockade.modify(Q)
    blockade.remove(removed)

    assert (blockade.concession, blockade.fate_points(P, Q), blockade.taken_out) == (None, (3, 1), [])


def test_removing_a_bystander_leaves_the_negotiation_open(blockade):
    blockade.offer(P, to=Q)
    blockade.remove("Donna")

    assert blockade.waiting == [(Q, "answer")]


@pytest.mark.parametrize(
    ("ballots", "points"),
    [
        ({"fair": 1}, (3, 1)),
        ({"fair": 2, "unfair": 2}, (3, 1)),
        ({"fair": 4}, (3, 0)),
        ({"unfair": 4}, (4, 0)),
    ],
    ids=["voting", "level", "ruled-fair", "ruled-unfair"],
)
def test_when_the_gm_ends_it_a_modifications_point_goes_back_unless_ruled_on(blockade, ballots, points):
    blockade.offer(P, to=Q)
    blockade.modify(Q)
    blockade.do("modification.reject", character=P)
    blockade.vote(**ballots)
    blockade.do("conflict.end")

    assert (blockade.fate_points(P, Q), blockade.taken_out) == (points, [])
    assert (blockade.concession, blockade.state.table.ballots) == (None, {})


def test_an_accepted_concession_stands_when_the_gm_ends_the_conflict(blockade):
    blockade.offer(P, to=Q)
    blockade.modify(Q)
    blockade.do("modification.accept", character=P)
    blockade.do("conflict.end")

    assert (blockade.taken_out, blockade.fate_points(P, Q)) == ([P], (4, 0))


@pytest.mark.parametrize(("removed", "out"), [(P, {P, "Frank"}), (Q, {P, "Frank"}), ("Frank", {"Frank"})])
def test_an_accepted_concession_stands_when_the_gm_removes_someone(blockade, removed, out):
    blockade.offer(P, to=Q)
    blockade.do("concession.sign", character="Frank")
    blockade.accept(Q)
    blockade.remove(removed)

    assert set(blockade.taken_out) == out


def test_a_party_whose_concession_was_accepted_cannot_win_by_a_removal(camp):
    camp.start(initiator=P, parties={"Pilgrims": [P], "Followers": FOLLOWERS[:2]})
    camp.set_stamina(Q, 0)
    camp.offer(P, to=Q)
    camp.accept(Q)
    camp.remove("Follower 2")

    assert (camp.taken_out, camp.conflict.winner) == ([P], "Followers")
