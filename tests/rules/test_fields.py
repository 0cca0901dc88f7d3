import pytest

from app.rules.engine.event import EVENTS
from app.rules.engine.fields import leaves
from app.rules.rulesets import RULESETS, fields_of
from tests.samples import sample_of


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_a_ruleset_declares_only_fields_that_its_events_have(ruleset):
    others = RULESETS.keys() - {ruleset.name}
    events = [sample_of(kind) for name, kind in EVENTS.items() if name.partition(".")[0] not in others]
    paths = {leaf.path for event in events for leaf in leaves(event)}
    endings = {".".join(path[-length:]) for path in paths for length in (1, 2)}

    assert endings >= {*ruleset.fields.characters, *ruleset.fields.rules_own}


def test_a_tracks_name_is_fates_own_and_a_skills_is_peoples():
    event = sample_of(EVENTS["fate.sheet_written"])

    words = {leaf.path[-2:] for leaf in leaves(event) if fields_of(event).is_peoples_words(leaf)}

    assert ("tracks", "skill") in words and ("tracks", "name") not in words
