from collections import Counter

import pytest

from tests.problems import problem

LISTS = {"/events": "events", "/ledger": "transfers", "/rulings": "rulings"}


def listed(campaign, path, by="GM", **query):
    return campaign.get(path, by, **query).raise_for_status().json()[LISTS[path]]


def negotiate(campaign, name, verdict=None, modification=None):
    """An offer to Follower 1. With a verdict it is rejected, and every ballot says so."""
    campaign.do("concession.offer", name, character=name, to="Follower 1", terms=f"{name} yields.")
    answer = "reject" if verdict else "accept"
    if modification:
        campaign.do("concession.modify", character="Follower 1", terms=modification)
        campaign.do(f"modification.{answer}", name, character=name)
    else:
        campaign.do(f"concession.{answer}", character="Follower 1")
    for seat in campaign.seats if verdict else ():
        campaign.do("vote.cast", seat, verdict=verdict)
    campaign.do("concession.narrate", name, character=name)


@pytest.mark.parametrize("by", ["GM", "Donna"])
@pytest.mark.parametrize("path", LISTS)
def test_pages_join_up_oldest_first_and_only_the_end_is_empty(blockade, path, by):
    negotiate(blockade, "El", "fair", "Barefoot.")
    for name in ("Warden", "Wolf", "Witch"):
        blockade.do("character.create", name=name, stamina=9, visibility="hidden")
    negotiate(blockade, "Frank", "frivolous")
    negotiate(blockade, "Donna")

    paged = []
    while page := listed(blockade, path, by, after=paged[-1]["seq"] if paged else 0, limit=2):
        assert len(page) <= 2
        paged += page

    seqs = [row["seq"] for row in paged]
    assert paged == listed(blockade, path, by, limit=1000)
    assert (len(seqs) >= 3, seqs) == (True, sorted(set(seqs)))


@pytest.mark.parametrize(
    "query", [{"limit": 0}, {"limit": 1001}, {"after": -1}, {"after": 2**63}, {"after": "x"}]
)
@pytest.mark.parametrize("path", LISTS)
def test_paging_out_of_range_is_refused(blockade, path, query):
    assert problem(blockade.get(path, **query)) == (422, "invalid")


def test_the_log_keeps_an_undone_command_and_marks_it(blockade):
    start = blockade.view()["seq"]
    blockade.do("character.adjust", character="El", stamina=-1)
    blockade.do("chat.say", "El", text="Ouch")
    blockade.do("undo")

    events = listed(blockade, "/events", "Donna", after=start)
    assert [(event["type"], event["undone"]) for event in events] == [
        ("pilgrims.stamina_set", True),
        ("chat.said", False),
        ("undone", False),
    ]
    assert events[1]["text"] == "El: Ouch"


def test_a_fair_modification_is_two_transfers(blockade):
    start = blockade.view()["seq"]
    negotiate(blockade, "El", "fair", "Barefoot.")

    assert [[row["from"], row["to"], row["amount"]] for row in listed(blockade, "/ledger", after=start)] == [
        blockade.ids(["Follower 1", "El", 1]),
        blockade.ids(["El", "bank", 1]),
    ]


@pytest.mark.parametrize("by", ["GM", "Donna"])
def test_the_ledger_adds_up_to_the_balances_in_the_view(blockade, by):
    for name in ("Warden", "Wolf"):
        blockade.do("character.create", name=name, stamina=9, visibility="hidden", fate_points=4)
    blockade.do("conflict.add", character="Warden", party="Followers")
    negotiate(blockade, "El", "fair")

    balances = Counter()
    for row in listed(blockade, "/ledger", by):
        balances.update({row["from"]: -row["amount"], row["to"]: row["amount"]})
    seen = Counter({one["id"]: one["fate_points"] for one in blockade.view(by)["characters"]})
    seen["bank"] = -seen.total()
    assert balances == seen


def test_each_finished_negotiation_is_a_ruling(blockade):
    blockade.do("concession.offer", "Donna", character="Donna", to="Follower 1", terms="Never mind.")
    blockade.do("concession.withdraw", "Donna", character="Donna")
    negotiate(blockade, "El", "unfair", "Barefoot.")
    negotiate(blockade, "Frank")

    voted, accepted = listed(blockade, "/rulings", "Donna")
    assert (voted["terms"], voted["modification"], voted["verdict"]) == ("El yields.", "Barefoot.", "unfair")
    assert {one["seat"]: one["verdict"] for one in voted["ballots"]} == dict.fromkeys(
        blockade.seats.values(), "unfair"
    )
    assert (accepted["modification"], accepted["verdict"], accepted["ballots"]) == (None, None, [])


def test_the_ledger_and_the_rulings_leave_undone_things_out(blockade):
    ledger = listed(blockade, "/ledger")
    negotiate(blockade, "El", "fair")
    blockade.do("undo")
    assert (listed(blockade, "/rulings"), len(listed(blockade, "/ledger"))) == ([], len(ledger) + 1)

    blockade.do("undo")

    assert listed(blockade, "/ledger") == ledger
