import pytest

from app.rules.engine.event import EVENTS
from app.rules.engine.fields import Kind, leaves
from app.rules.rulesets import RULESETS
from app.rules.values import Words
from tests.samples import sample_of


def marks(type):
    return {".".join(leaf.path): leaf.mark for leaf in leaves(sample_of(EVENTS[type]))}


@pytest.mark.parametrize("type", EVENTS)
def test_an_events_character_is_marked_for_an_import_to_check(type):
    ids = [leaf for leaf in leaves(sample_of(EVENTS[type])) if leaf.kind is Kind.ID]

    assert all(leaf.names_a_character for leaf in ids if leaf.path[-1] in ("character", "characters"))
    assert not any(leaf.names_a_character for leaf in ids if leaf.path[-1] in ("id", "seat"))


def test_a_tracks_name_is_fates_own_and_a_skills_is_peoples():
    event = sample_of(EVENTS["fate.sheet_written"])

    words = {leaf.path[-2:] for leaf in leaves(event) if leaf.is_peoples_words}

    assert ("tracks", "skill") in words and ("tracks", "name") not in words


def test_a_mark_on_a_field_covers_the_words_inside_it():
    scar = marks("pilgrims.scar_given")

    assert (scar["scar.name"], scar["scar.id"]) == (Words("A Scar"), None)
    assert marks("pilgrims.sheet_written")["sheet.traits.name"] == Words("A Trait")


def test_the_first_releases_way_to_ask_about_a_field_gives_the_same_answers():
    fields, found = RULESETS["fate"].fields, list(leaves(sample_of(EVENTS["fate.aspect_placed"])))

    assert {leaf.path[-1] for leaf in found if fields.names_a_character(leaf)} == {"on", "holders"}
    assert {leaf.path[-1] for leaf in found if fields.is_peoples_words(leaf)} == {"name"}
