import pytest

from app.rules.fate import aspects
from app.rules.refusal import AgainstRules, Invalid, Unknown
from app.views.document import document
from app.views.questions import question
from app.views.story import lines_of
from app.views.viewer import Audience, Viewer


def seen_by_ana(game):
    return document(Viewer(Audience(game.state, gm=False), game.state.table.seats["ana"]))


def on_the_scene(game):
    return [aspect["name"] for aspect in seen_by_ana(game)["scene"]["aspects"]]


def heard(game):
    return " ".join(line.table or "" for passage in game.passages for line in lines_of(passage))


def asked(game):
    return question(game.state.gm, game.passages[-1].before, game.state)


def test_an_issue_is_an_aspect_that_outlasts_scenes_with_its_free_invokes(quay):
    issue = quay.do("world.add", kind="issue", name="The Guild owns the river")
    quay.do("aspect.add", name="Fog")
    quay.do("aspect.grant", aspect=issue, to="Mara")
    quay.do("scene.end")
    quay.do("scene.start", name="The customs house")
    quay.attempt("overcome", -1)
    quay.do("roll.invoke", character="Mara", aspect=issue, free=True)

    assert quay.state.own.last_roll.shifts == 1
    assert on_the_scene(quay) == []


def test_a_places_aspect_is_compelled_and_goes_with_its_place(quay):
    place = quay.do("world.add", kind="place", name="The weir", aspects=[{"name": "Slick with weed"}])
    (weed,) = seen_by_ana(quay)["world"][0]["aspects"]
    compel = quay.do("compel.offer", target="Oswin", aspect=weed["id"], text="You slip.")
    quay.do("compel.accept", compel=compel, by="Ben")
    quay.do("world.remove", entry=place)

    assert (quay.fate_points("Oswin"), quay.state.own.scene.aspects, quay.state.own.anchors) == ((4,), (), {})


def test_editing_an_entry_keeps_the_free_invokes_of_the_aspects_that_stay(quay):
    issue = quay.do(
        "world.add", kind="issue", name="War", aspects=[{"name": "Press gangs"}, {"name": "Dear bread"}]
    )
    gangs = quay.aspect("Press gangs")
    quay.do("aspect.grant", aspect=gangs, to="Mara")
    quay.do("world.update", entry=issue, name="A bad peace", aspects=[{"id": gangs, "name": "Deserters"}])

    shown = [(one["name"], one["free_invokes"]) for one in seen_by_ana(quay)["world"][0]["aspects"]]
    assert shown == [("A bad peace", 0), ("Deserters", 1)]
    with pytest.raises(AgainstRules, match="is an issue"):
        quay.do("aspect.remove", aspect=issue)


def test_revealing_an_entry_shows_its_aspects_but_for_the_secret_ones(quay):
    rows = [{"name": "Smiling"}, {"name": "In the Guild's pay", "hidden": True}]
    face = quay.do("world.add", kind="face", name="Quill", hidden=True, aspects=rows)
    assert (seen_by_ana(quay)["world"], "Quill" in heard(quay), "Smiling" in heard(quay)) == (
        [],
        False,
        False,
    )

    quay.do("world.reveal", entry=face)
    assert asked(quay) == "This shows Quill to everyone. Go ahead?"
    assert [one["name"] for one in seen_by_ana(quay)["world"][0]["aspects"]] == ["Smiling"]
    assert "Guild" not in heard(quay)

    quay.do("world.hide", entry=face)
    quay.attempt("overcome", 0)
    with pytest.raises(Unknown):
        quay.invoke("Mara", "Smiling")


def test_a_hidden_aspect_is_unknown_to_players_until_the_gm_uses_it(quay):
    trap = quay.do("aspect.add", name="Rotten planks", hidden=True)
    quay.do("aspect.rename", aspect=trap, name="Sawn planks")
    quay.attempt("overcome", 1)
    with pytest.raises(Unknown):
        quay.do("roll.invoke", character="Mara", aspect=trap)
    assert "planks" not in heard(quay) + str(seen_by_ana(quay))

    quay.do("roll.invoke", aspect=trap)
    assert asked(quay) == "This shows Sawn planks to everyone. Go ahead?"
    assert on_the_scene(quay) == ["Sawn planks"]


def test_a_compel_with_a_hidden_issue_reveals_the_issue(quay):
    issue = quay.do("world.add", kind="issue", name="Plague", hidden=True)
    quay.do("compel.offer", target="Mara", aspect=issue, text="You cough.")

    assert [entry["name"] for entry in seen_by_ana(quay)["world"]] == ["Plague"]


def test_an_aspect_on_a_character_cannot_be_hidden(quay):
    with pytest.raises(Invalid):
        quay.do("aspect.add", name="Soaked", character="Mara", hidden=True)
    with pytest.raises(Invalid):
        quay.do("aspect.hide", aspect=quay.do("aspect.add", name="Soaked", character="Mara"))


def test_a_scene_begins_as_the_last_ends_and_lays_its_aspects_on_their_zones(quay):
    quay.do("aspect.add", name="Fog")
    quay.hit(1, "Captain", "Mara")
    quay.absorb("Mara", 1)
    planned = [
        {"name": "Lamp oil", "zone": "Floor"},
        {"name": "Dark"},
        {"name": "A trapdoor", "hidden": True},
    ]
    zones = [{"name": "Gantry"}, {"name": "Floor"}]
    plan = quay.do(
        "scene.prepare", name="The warehouse", cast=quay.id(["Mara"]), zones=zones, aspects=planned
    )
    quay.do("scene.begin", prepared=plan)
    floor = quay.state.play.board.zones[1].id

    assert on_the_scene(quay) == ["Lamp oil", "Dark"]
    assert aspects.zone_of(quay.state, quay.aspect("Lamp oil")) == floor
    assert quay.sheet("Mara").ticks == ()
    assert quay.fate_points("Captain") == (1,)  # one player's character is in the scene

    quay.do("aspect.reveal", aspect=quay.aspect("A trapdoor"))
    quay.do("zone.remove", zone=floor)
    assert on_the_scene(quay) == ["Lamp oil", "Dark", "A trapdoor"]
    assert aspects.zone_of(quay.state, quay.aspect("Lamp oil")) is None


@pytest.mark.parametrize("preset", ["core", "condensed", "accelerated"])
def test_a_countdown_is_marked_as_the_exchange_ends(quay, preset):
    quay.do("campaign.update", settings={"preset": preset})
    quay.start()
    tide = quay.do("countdown.add", name="The tide", boxes=4, each_round=True)
    assert "The tide, 4 boxes, marked as each Exchange ends" in heard(quay)
    while quay.state.conflict.round == 1:
        ((name, owes),) = quay.waiting
        assert quay.state.play.countdowns[tide].marked == 0
        if owes == "next":
            quay.do("turn.next", character=name, next=(*quay.state.conflict.yet_to_act, "Mara")[0])
        else:
            quay.do("turn.pass", character=name)

    assert quay.state.play.countdowns[tide].marked == 1
