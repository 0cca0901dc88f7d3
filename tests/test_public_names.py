"""A program written against a release can still import and call all that it could."""

import dataclasses
import inspect
import json
import subprocess
import sys
from importlib import import_module

import pytest

from app.views.part import Part
from tests.public_names import NAMES

RELEASES = sorted(NAMES.glob("*.json"))

# The insides of the page cache and of the memory trimmer, which no program could use.
GONE = (
    "app.views.caches:remembered",
    "app.views.pilgrims.ruleset:PilgrimsViews.backdrop",
    "app.views.ruleset:RulesetViews.backdrop",
    "app.views.screen:hand_on",
    "app.views.viewer:Audience.recall",
    "app.views.viewer:Viewer.recall",
    "app.web.render:MOST_KEPT",
    "app.web.tide:",
)


def lost(module, names):
    """Whatever is no longer there, or no longer takes the same arguments."""
    for name, arguments in names.items():
        if f"{module}:{name}".startswith(GONE):
            continue
        *owners, last = name.split(".")
        owner = import_module(module)
        for one in owners:
            owner = getattr(owner, one, None)
        if arguments is None and _is_field(owner, last):
            continue
        if owner is None or not hasattr(owner, last):
            yield f"{module}:{name} is gone"
        elif arguments and not _takes(getattr(owner, last), arguments):
            yield f"{module}:{name} no longer takes {arguments}"
        elif not _is_built_as_before(getattr(owner, last), name, names):
            yield f"{module}:{name} is no longer built from the same fields"


def _is_built_as_before(kind, name, names):
    """A dataclass keeps its fields in their order, and any new one comes after them, with a default."""
    if not (isinstance(kind, type) and dataclasses.is_dataclass(kind)) or issubclass(kind, Part):
        return True
    own = [one for one in dataclasses.fields(kind) if one.name in inspect.get_annotations(kind)]
    had = [one.removeprefix(f"{name}.") for one in names if one.startswith(f"{name}.")]
    kept = [one for one in had if one in {field.name for field in own}]
    required = (one for one in own[len(kept) :] if one.default is one.default_factory is dataclasses.MISSING)
    return [one.name for one in own[: len(kept)]] == kept and not any(required)


def _is_field(owner, name):
    """A part's fields are its template's variables, and the key under which the page cache keeps it."""
    if not isinstance(owner, type):
        return False
    return issubclass(owner, Part) or any(name in inspect.get_annotations(one) for one in owner.__mro__)


def _takes(function, arguments):
    if not callable(function):  # a property
        return True
    function = getattr(function, "__func__", function)
    now = [one for one in inspect.signature(function).parameters.values() if one.kind.name[:3] != "VAR"]
    written = [one.name + "=" * (one.default is not one.empty) for one in now]
    nameless = sum(one.kind is one.POSITIONAL_ONLY for one in now)  # no caller could name these
    written[:nameless] = arguments[:nameless]
    same = all(new in (old, f"{old}=") for old, new in zip(arguments, written, strict=False))
    return (
        same
        and len(written) >= len(arguments)
        and all(new.endswith("=") for new in written[len(arguments) :])
    )


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.stem)
def test_every_public_name_is_still_there(release):
    modules = json.loads(release.read_text())

    assert [loss for module, names in modules.items() for loss in lost(module, names)] == []


def test_a_loss_is_noticed():
    names = {"nowhere": None, "Seat.age": None, "State.name": ["self", "who"], "Seat.role": None}

    assert len(list(lost("app.rules.state", names))) == 3
    assert list(lost("app.rules.state", dict.fromkeys(["Party", "Party.characters", "Party.name"]))) != []
    assert list(lost("app.rules.state", dict.fromkeys(["Party", "Party.name"]))) != []


def test_a_program_written_against_the_first_release():
    program = """
import app.campaigns.herald.courier
from app.rules import chat, engine
from app.rules.engine import Together, decide
from app.rules.core import chat as moved
from app.campaigns.library import Library
from app.campaigns.campaign_cache import CampaignCache
from app.views.rulesets import VIEWS

assert chat is moved and engine.decide is decide and Library is CampaignCache
assert app.campaigns.herald.courier.Courier.__name__ == "WebhookClient"
assert VIEWS["fate"].annals is VIEWS["fate"].roll_stats
"""
    subprocess.run([sys.executable, "-c", program], check=True)
