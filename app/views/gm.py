"""The GM's own tools: undo, the time between conflicts, and laying one out."""

from collections.abc import Mapping

from app.rules.core.conflict import EndConflict
from app.rules.core.copying import stem_of
from app.rules.core.scenes import CloseScene
from app.rules.core.undo import Undo
from app.rules.engine.command import Form
from app.rules.refusal import Unknown
from app.rules.state import EncounterCheck, Role, Setup, State
from app.rules.values import Amount, Id, Value
from app.views.deeds import deed_name
from app.views.house_rules.seam import HouseViews, ListSummary
from app.views.house_rules.settings import SettingGroup, setting_groups, settings_in_force
from app.views.part import Choice, Move, Named, Part, Piece, Prompt
from app.views.prep import Ready, ready
from app.views.viewer import Audience, Viewer, as_gm, shared

Places = Mapping[Id, int | None]  # each character's Party, by its place in the form


class UndoButton(Part):
    template = "gm/_undo.html"

    deed: str | None
    undo: Move


class Interlude(Piece):
    template = "gm/_interlude.html"

    has_players: bool
    has_characters: bool
    next_session: int
    up_next: tuple[Ready, ...]  # one, if anything is prepared
    later: tuple[Ready, ...] | None  # None while they are folded away
    end_scene: Choice | None
    calls: bool = False  # whether the ruleset has called rolls
    ways_to_play: tuple[Named, ...] = ()  # the ruleset's own
    asides: tuple[Named, ...] = ()  # the same, for links
    edition: str = ""  # if the ruleset has several


class Candidate(Value):
    id: Id
    name: str
    hidden: bool
    copyable: bool
    party: int | None  # its place in `parties`


class SetupForm(Part):
    template = "gm/_setup.html"

    ruleset: str
    setup: Setup | None
    parties: tuple[str, ...]
    candidates: tuple[Candidate, ...]
    running: bool
    cast_size: int = 0  # how many characters there were when the form was opened


class OpenSetup(Form):
    """A set-up form that is open, as the GM has filled it in so far."""

    cast_size: Amount = 0
    places: Places


class ConflictTools(Part):
    template = "gm/_conflict_tools.html"

    present: tuple[Named, ...]
    winners: tuple[str, ...]
    encounter: EncounterCheck | None
    ruleset: str


class CampaignForm(Part):
    template = "gm/_campaign.html"

    name: str
    ruleset: str
    settings: tuple[tuple[str, bool | int | str], ...]
    gm_notes: str
    groups: tuple[SettingGroup, ...] = ()
    lists: tuple[ListSummary, ...] = ()
    warnings: tuple[str, ...] = ()


@shared
def undo_button(audience: Audience) -> UndoButton:
    deed = audience.state.play.last_deed
    if deed is None:
        return UndoButton(None, as_gm(audience).may(Undo()))
    name = deed_name(audience.state, deed) + (", and vote again" if deed.closed_vote else "")
    return UndoButton(name, as_gm(audience).may(Undo(seq=deed.seq)))


def interlude(viewer: Viewer) -> Interlude:
    state = viewer.state
    has_players = any(seat.role is Role.PLAYER for seat in state.table.seats.values())
    play, has_aspects = state.play, viewer.audience.ruleset.has_aspects
    up_next, later = viewer.audience.screenful("interlude", ready(viewer), 1)
    end = None
    if play.scene or play.board.zones or (has_aspects and play.characters):
        clears = (
            "Clears stress, aspects and zones, and refills the pool" if has_aspects else "Clears the zones"
        )
        end = Choice("End the scene", viewer.may(CloseScene()), clears)
    calls = viewer.audience.ruleset.called is not None
    return Interlude(
        "interlude", has_players, bool(play.characters), play.session + 1, up_next, later, end, calls
    )


def settles_it(viewer: Viewer, winner: str | None) -> Prompt:
    """Offered after every roll, since won Stakes often do."""
    note = f"Ends the conflict: {f'victory to {winner}' if winner else 'nobody wins'}"
    return Prompt(
        "settles-it", "", (Choice("That settles it", viewer.may(EndConflict(winner=winner)), note),)
    )


def setup_form(viewer: Viewer, prepared: Id | None, opened: OpenSetup | None = None) -> SetupForm:
    viewer.require_gm()
    state = viewer.state
    setup = state.play.prepared.get(prepared or "")
    if prepared and setup is None:
        raise Unknown("prepared conflict")
    cast = [one for one in state.play.characters.values() if not one.retired]
    if setup:
        places: Places = {who: place for place, party in enumerate(setup.parties) for who in party.characters}
        parties = [party.name for party in setup.parties]
    else:
        fallen = state.conflict.taken_out if state.play.conflict else []
        places = {
            one.id: 0 if one.is_players else 1
            for one in cast
            if one.is_players or not (one.hidden or one.id in fallen)
        }
        parties = ["Our heroes", "The opposition"]
    if opened:
        places = {**places, **_newcomers_placed(state, opened)}
    parties += [""] * max(1, 4 - len(parties))
    cast.sort(key=lambda one: not one.is_players)
    candidates = tuple(
        Candidate(one.id, one.name, one.hidden, not one.is_players, places.get(one.id)) for one in cast
    )
    cast_size = opened.cast_size if opened else len(state.play.characters)
    return SetupForm(
        state.table.ruleset, setup, tuple(parties), candidates, state.running is not None, cast_size
    )


def conflict_tools(viewer: Viewer) -> ConflictTools:
    viewer.require_gm()
    conflict, ruleset = viewer.state.running, viewer.state.table.ruleset
    if conflict is None:
        return ConflictTools((), (), None, ruleset)
    present = tuple(Named(who, viewer.state.name(who)) for who in conflict.present)
    return ConflictTools(
        present, (*conflict.parties, *filter(None, [conflict.situation])), conflict.encounter, ruleset
    )


def campaign_form(viewer: Viewer, house: HouseViews | None = None) -> CampaignForm:
    """With the ruleset's `house`, it has the ruleset's lists too."""
    viewer.require_gm()
    table = viewer.state.table
    chosen = tuple(settings_in_force(viewer.state).items())
    state, house = viewer.state, house or HouseViews()
    rules = setting_groups(state), tuple(house.lists(state)), tuple(house.warnings(state))
    return CampaignForm(table.name, table.ruleset, chosen, table.gm_notes, *rules)


def _newcomers_placed(state: State, opened: OpenSetup) -> Places:
    """A copy made while the form is open goes beside its original, or failing that a namesake, and stays."""
    everyone, deed, places = state.play.characters, state.play.last_deed, opened.places
    original = deed.character if deed and deed.type == "character.copy" else None
    placed = sorted((who for who in places if who in everyone), key=lambda who: who == original)
    sides = {stem_of(everyone[who].name): places[who] for who in placed}
    return {
        one.id: places.get(one.id, sides[stem])
        for one in list(everyone.values())[opened.cast_size :]
        if (stem := stem_of(one.name)) in sides
    }
