"""Commands of one campaign run one at a time, however they arrive."""

from concurrent.futures import ThreadPoolExecutor

from tests import api


def at_once(send, arguments):
    with ThreadPoolExecutor(len(arguments)) as threads:
        return list(threads.map(send, arguments))


def test_simultaneous_ballots_all_count_and_pay_once(client_on_both):
    blockade = api.blockade(client_on_both)
    blockade.do("concession.offer", "El", character="El", to="Follower 1", terms="We yield.")
    blockade.do("concession.reject", character="Follower 1")

    at_once(lambda by: blockade.do("vote.cast", by, verdict="fair"), blockade.seats)

    assert (len(blockade.view()["concession"]["ballots"]), blockade.character("El")["fate_points"]) == (4, 4)


def test_one_key_sent_many_times_at_once_is_done_once(client_on_both):
    blockade = api.blockade(client_on_both)

    replies = at_once(
        lambda _: blockade.do("character.adjust", key="one", character="El", stamina=-1), range(6)
    )

    assert (replies, blockade.character("El")["stamina"]) == ([replies[0]] * 6, 6)


def test_of_many_presses_of_one_button_only_the_first_is_fresh(client_on_both):
    blockade = api.blockade(client_on_both)
    step = blockade.view()["step"]

    replies = at_once(lambda _: blockade.send("turn.pass", "Donna", character="Donna", step=step), range(6))

    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 5
