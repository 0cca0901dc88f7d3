import pytest

from app.rules.refusal import AgainstRules
from tests.ferry import Ferry


def offer(ferry, character="Mara", to="Captain", terms="We go over the side."):
    ferry.do("concession.offer", character=character, to=to, terms=terms)


def vote(ferry, verdict):
    for seat in ("GM", "Ana", "Ben"):
        ferry.do("vote.cast", by=seat, verdict=verdict)


def test_rejecting_a_fair_offer_is_paid_from_the_gms_pool(ferry):
    offer(ferry)
    ferry.do("concession.reject", character="Captain")
    vote(ferry, "fair")

    assert ferry.fate_points("Mara", "Deckhand") == (4, 1)


def test_a_negotiated_concession_earns_nothing_from_the_bank(ferry):
    offer(ferry)
    ferry.do("concession.accept", character="Captain")
    ferry.do("concession.narrate", character="Mara")
    ferry.do("conflict.end")

    assert ferry.fate_points("Mara") == (3,)


def test_a_consequence_from_a_hit_opens_the_way_to_a_second_offer(broke):
    offer(broke)
    broke.do("concession.reject", character="Captain")
    vote(broke, "unfair")
    broke.do("concession.narrate", character="Mara")
    with pytest.raises(AgainstRules, match="must take a consequence"):
        offer(broke)
    broke.hit(2)
    broke.absorb("Captain", mild="Split lip")
    broke.do("consequence.update", character="Captain", consequence=broke.aspect("Split lip"), name="Fat lip")
    offer(broke, terms="Sorry about the fat lip. We go.")

    assert broke.state.play.concession.offer.consequence == "Fat lip"


def test_a_hit_that_was_rolled_stands_after_a_negotiated_concession(ferry):
    ferry.roll("attack", 2)
    offer(ferry, "Captain", "Mara")
    with pytest.raises(AgainstRules, match="paused"):
        ferry.invoke("Mara", "Smuggler")
    ferry.do("concession.accept", character="Mara")
    ferry.do("concession.narrate", character="Captain")
    ferry.settle()
    assert ferry.waiting == [("Captain", "harm")]
    ferry.do("harm.take", character="Captain", taken_out=True)

    assert (ferry.state.conflict.left[ferry.id("Captain")], ferry.turn) == ("conceded", "Oswin")


@pytest.fixture
def book():
    return Ferry(concessions="book")


def test_by_the_book_a_target_concedes_after_hearing_the_attack(book):
    book.do("roll.declare", character="Mara", action="attack", skill="Fight", target="Captain")
    offer(book, "Captain", "Mara")
    assert book.waiting == [("Captain", "narration")]
    book.do("concession.narrate", character="Captain")

    assert (book.names(book.state.conflict.taken_out), book.waiting) == (["Captain"], [("Mara", "turn")])


def test_by_the_book_it_is_too_late_once_the_dice_have_fallen(book):
    book.roll("attack", 2)
    with pytest.raises(AgainstRules, match="dice have fallen"):
        offer(book, "Captain", "Mara")


def test_by_the_book_conceding_pays_one_and_one_for_each_consequence_of_this_conflict():
    book = Ferry(started=False, concessions="book")
    book.do("consequence.record", character="Mara", name="Old wound", severity="severe")
    book.start()
    book.pass_to("Captain")
    book.hit(6, "Captain", "Mara")
    book.absorb("Mara", mild="Winded", moderate="Gashed arm")
    offer(book)
    book.do("concession.narrate", character="Mara")
    assert book.fate_points("Mara") == (3,)
    offer(book, "Oswin")
    book.do("concession.narrate", character="Oswin")

    assert (book.state.conflict.winner, book.fate_points("Mara", "Oswin")) == ("Crew", (3 + 1 + 2, 3 + 1))


def test_what_the_gms_character_earns_by_conceding_goes_to_the_next_pool(book):
    offer(book, "Captain", "Mara")
    book.do("conflict.end")
    book.start()

    assert book.fate_points("Captain") == (2 + 1,)
