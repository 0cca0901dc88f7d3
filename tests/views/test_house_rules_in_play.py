"""What pages say and offer under the house rules of the vote and of Pilgrim's Passages."""

import pytest

from app.views import concession, sheets
from app.views.rulesets import VIEWS
from app.web import render


def switch(table, **settings):
    table.do("campaign.update", settings=settings)


def test_the_board_says_what_fair_needs_and_warns_of_a_lone_anonymous_ballot(blockade):
    switch(blockade, fair_needs="two_thirds", ballots="anonymous")
    blockade.offer("El", to="Follower 1")
    blockade.reject("Follower 1")
    blockade.cast("Frank", "fair")

    assert "Ballots are anonymous. Fair needs two thirds" in blockade.page()
    assert "it will be plain how Frank voted" in blockade.page("GM")
    blockade.vote(fair=1, unfair=2)
    assert blockade.told()[1:] == [
        "The table finds the offer unfair (anonymous ballots). Fair needed two thirds.",
        "The tally: 2 fair, 2 unfair.",
    ]
    switch(blockade, fair_needs="majority")
    assert "Fair needed two thirds" in blockade.page()


def test_what_is_switched_off_leaves_no_control_behind(blockade):
    blockade.wound("Donna", "Bruised")
    blockade.declare("Donna")
    controls = ["Fate point +2", "Bruised −1", "Free consequence slots", "Record a consequence"]

    def shown():
        pages = blockade.page("Donna") + blockade.page("GM")
        pages += render.part(sheets.card(blockade.viewer("GM"), blockade.id("Donna")))
        return [one for one in controls if one in pages]

    assert shown() == controls
    switch(blockade, consequences=False, fate_point_bonus=False)
    assert shown() == []


def test_a_later_offer_lists_each_character_harmed_once(blockade):
    switch(blockade, consequences=False)
    blockade.offer("El", to="Follower 1")
    blockade.reject("Follower 1")
    blockade.vote(unfair=4)
    blockade.narrate("El")
    for _ in range(2):
        blockade.pass_until("Donna")
        blockade.declare("Donna", contested=False, violent=True)
        blockade.throw(3, 3)

    form = concession.offer_form(blockade.viewer("El"), blockade.id("El"))
    assert [wound.name for wound in form.wounds] == ["the harm to Donna"]


def test_a_race_is_told_by_its_rollers_names(blockade):
    blockade.do("conflict.end")
    switch(blockade, contested_anytime=True)
    blockade.declare("Donna", rivals=blockade.id(["Frank", "Follower 1"]))
    blockade.do("character.update", character="Follower 1", visibility="hidden")
    assert blockade.view()["roll"]["rivals"] == [blockade.id("Frank")]
    blockade.oppose("Frank", stakes="Get there first")
    blockade.throw(1, 2, 3, 4)

    assert "The Stakes go to Frank, with Effectiveness 4" in blockade.told()[0]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"stamina": 9}, "With this Load, the Maximum will be 6."),
        (
            {"stamina": 4, "saved": 5, "max_stamina": 5, "counted": 2},
            "With this Load, the Maximum will be 4.",
        ),
        ({"stamina": 4, "saved": 5, "max_stamina": 8}, "The Maximum will be 8, as you typed it."),
        ({"stamina": 4, "saved": 5, "max_stamina": 5, "counted": 3}, ""),
        ({"stamina": 2}, "That adds 3 Load, and there is only 2 Maximum Stamina to carry it."),
    ],
)
def test_the_editor_says_what_load_will_do(blockade, typed, said):
    switch(blockade, automatic_load=True)

    assert (
        VIEWS["pilgrims"].preview(blockade.viewer("El"), "load", typed | {"items": [{"load": 3}]}).text
        == said
    )
