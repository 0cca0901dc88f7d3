"""Founding a campaign, its settings, and its game sessions."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import BeforeValidator, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from app.rules import limits
from app.rules.core import anonymity, ledger
from app.rules.core.deadline_events import DeadlineSet
from app.rules.core.seats import SeatJoined
from app.rules.core.settings import DEADLINE, Settings
from app.rules.engine import problems
from app.rules.engine.command import GM_ONLY, Command
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.state import BANK, GmNotes, State
from app.rules.values import Keyword, Name, Notes, Seq, Words


def _as_one_problem(choice: object, check: ValidatorFunctionWrapHandler) -> object:
    try:
        return check(choice)
    except ValidationError:
        raise ValueError("must be true, false or one of the setting's choices") from None


def _deadline_as_text(given: object) -> object:
    """As a form sends it, for `Settings` to read. No other setting takes a number, or null for off."""
    if not isinstance(given, Mapping) or DEADLINE not in given:
        return given
    return {**given, DEADLINE: "0" if given[DEADLINE] is None else str(given[DEADLINE])[: limits.NAME]}


CampaignName = Annotated[Name, Words("The campaign's name")]
Choices = Mapping[Keyword, Annotated[bool | Keyword, WrapValidator(_as_one_problem)]]
GivenChoices = Annotated[
    Choices,
    BeforeValidator(_deadline_as_text, json_schema_input_type=Mapping[Keyword, bool | Keyword | int | None]),
]


class CampaignFounded(Event, type="campaign.founded", play=False):
    name: CampaignName
    ruleset: Keyword
    settings: Choices

    def apply(self, state: State) -> State:
        return state.with_table(name=self.name, settings=self.settings)


class CampaignChanged(Event, type="campaign.changed", play=False):
    name: CampaignName
    settings: Choices

    def apply(self, state: State) -> State:
        return anonymity.kept(state).with_table(name=self.name, settings=self.settings)


class NotesWritten(Event, type="campaign.notes_written", play=False):
    gm_notes: GmNotes

    def apply(self, state: State) -> State:
        return state.with_table(gm_notes=self.gm_notes)


class SessionStarted(Event, type="session.started"):
    number: Seq
    title: Annotated[Name, Words("A game session's title")] | None

    def apply(self, state: State) -> State:
        return state.with_play(session=self.number, session_seq=state.seq, earlier_roll=state.settled_roll)


class Found(Command):
    """The first command of every log, given by the GM who is not yet seated."""

    name: Name
    settings: GivenChoices

    def run(self, game: Game) -> None:
        settings, deadline = _checked(game, self.settings)
        game.record(CampaignFounded(self.name, game.ruleset.name, settings))
        game.record(SeatJoined(game.actor))
        if deadline:
            game.record(DeadlineSet(deadline))


class UpdateCampaign(Command):
    """Rename the campaign, change some of its settings, or write the GM's notes."""

    roles = GM_ONLY
    deed = "what the new settings set off"  # a setting itself is never undone

    type: Literal["campaign.update"] = "campaign.update"
    name: Name | None = None
    settings: GivenChoices | None = None
    gm_notes: Notes | None = None

    def run(self, game: Game) -> None:
        table = game.state.table
        if self.name or self.settings or self.gm_notes is None:
            was = Settings.of(game.state).deadline_seconds
            settings, deadline = _checked(game, {**table.settings, DEADLINE: was, **(self.settings or {})})
            if deadline == was or self.name not in (None, table.name) or settings != table.settings:
                game.record(CampaignChanged(self.name or table.name, settings))
            if deadline != was:
                game.record(DeadlineSet(deadline))
        if self.gm_notes is not None:
            game.record(NotesWritten(self.gm_notes))


class StartSession(Command):
    """Start a game session, which raises each player's character to its starting fate points."""

    roles = GM_ONLY
    deed = "the new game session"

    type: Literal["session.start"] = "session.start"
    title: Name | None = None

    def run(self, game: Game) -> None:
        game.record(SessionStarted(game.state.play.session + 1, self.title))
        for character in game.state.play.characters.values():
            if character.is_players and not character.retired:
                due = game.ruleset.starting_points(game.state, character.id)
                lacking = due - ledger.balance(game, character.id)
                if lacking > 0:
                    ledger.pay(game, BANK, character.id, "a new game session", lacking)


def _checked(game: Game, given: Mapping[str, object]) -> tuple[Choices, int]:
    """The deadline comes apart from the rest."""
    settings = problems.read(game.ruleset.settings, given)
    return settings.model_dump(mode="json", exclude={DEADLINE}), settings.deadline_seconds
