"""What pages, the archive and a roster ask of Dares."""

from types import MappingProxyType

import icepool

from app.importers.columns import Column, Roster, as_number
from app.views.line import Line, about, public, tells
from app.views.part import Choice, Part, Prompt
from app.views.roll_stats import Clash, RollStats, spread_of
from app.views.ruleset import Example, RulesetViews
from tests.dares.rules import Closed, Dared, DieFell, NerveSet, Throw


@tells(NerveSet)
def _nerve(event, before, after):
    character = after.play.characters[event.character]
    return about(character, f"{character.name} has {event.nerve} Nerve.")


@tells(Dared)
def _dared(event, before, after):
    return public(f"{after.name(event.dare.character)} is dared: {event.dare.text}")


@tells(DieFell)
def _fell(event, before, after):
    return public(_result(event, before), "result")


@tells(Closed)
def _closed(event, before, after):
    return Line("A dare is over.", None, "silent")


def _result(event, before):
    dare = before.open_rolls[event.roll]
    return f"{before.name(dare.character)} {'flinches' if event.face < dare.difficulty else 'holds firm'}."


class Gauge(Part):
    template = "dares/_gauge.html"

    nerve: int


class Board(Part):
    template = "dares/_board.html"

    dares: tuple[tuple[str, str], ...]


class DaresStats(RollStats):
    level_name = "Nerve"
    dice_name = "1D6"
    spread = spread_of(icepool.d6)

    def clash(self, event, before):
        if isinstance(event, DieFell):
            dare = before.open_rolls[event.roll]
            return Clash(_result(event, before), abs(event.face - dare.difficulty), (dare.character,))
        return None

    def throws(self, event, before):
        return [(before.open_rolls[event.roll].character, event.face)] if isinstance(event, DieFell) else []


def _stage(do, seats):
    parties = [
        {"name": name, "characters": [do("character.create", name=name, seat=seat)]}
        for name, seat in (("Ada", seats[0]), ("Ghost", None))
    ]
    do("conflict.start", objective="Stay the night", parties=parties)


class DaresViews(RulesetViews):
    name = "dares"
    title = "Dares"
    blurb = "Nerve and one die"
    wait_words = MappingProxyType({"throw": "to take the dare"})
    example = Example("The empty house", "One night in it.", ("Ada",), _stage, {})
    roll_stats = DaresStats()

    def gauge(self, audience, character):
        return Gauge(audience.state.own.sheets[character.id].nerve)

    def sheet(self, viewer, character):
        return self.gauge(viewer.audience, character)

    def sheet_keys(self, viewer, character):
        return {"nerve": viewer.state.own.sheets[character.id].nerve}

    def board(self, audience):
        state = audience.state
        dares = tuple((state.name(dare.character), dare.text) for dare in state.open_rolls.values())
        return Board(dares) if dares else None

    def board_keys(self, viewer):
        return {"rolls": list(viewer.state.open_rolls.values())}

    def prompts(self, viewer, characters):
        for dare in viewer.state.open_rolls.values():
            if dare.character in characters:
                throw = Choice("Throw", viewer.may(Throw(roll=dare.id)))
                yield Prompt(f"dare-{dare.id}", dare.text, (throw,), urgent=True)

    def gm_prompts(self, viewer):
        return ()

    def level(self, state, character):
        return state.own.sheets[character].nerve, 2


class DaresRoster(Roster):
    game = "Dares"
    own = (Column("nerve", "Nerve", as_number),)
    telltales = frozenset({"nerve"})

    def cells(self, state, character):
        return {"nerve": state.own.sheets[character.id].nerve}

    def examples(self, state):
        return [{"name": "Ada", "nerve": 2}]
