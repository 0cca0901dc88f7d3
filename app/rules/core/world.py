"""The world: issues, faces, places and handouts, which outlast scenes."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from app.rules import limits
from app.rules.core.scenery import EntryKind, WorldEntry
from app.rules.engine.command import GM_ONLY, Command, Form
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.refusal import AgainstRules, Invalid, Unknown
from app.rules.state import State
from app.rules.values import Id, Name, OptionalText, PictureChoice, without


class EntryWritten(Event, type="world.written"):
    entry: WorldEntry

    def apply(self, state: State) -> State:
        return _with(state, self.entry)


class EntryRevealed(Event, type="world.revealed"):
    """A handout is also put before the players."""

    entry: Id

    def apply(self, state: State) -> State:
        entry = state.play.world[self.entry]
        state = _with(state, entry.but(hidden=False)) if entry.hidden else state
        return state.with_play(handout=entry.id) if entry.kind is EntryKind.HANDOUT else state


class EntryHidden(Event, type="world.hidden"):
    entry: Id

    def apply(self, state: State) -> State:
        return _with(_off_the_table(state, self.entry), state.play.world[self.entry].but(hidden=True))


class EntryRemoved(Event, type="world.removed"):
    entry: Id

    def apply(self, state: State) -> State:
        return _off_the_table(state, self.entry).with_play(world=without(state.play.world, self.entry))


class HandoutPutAway(Event, type="world.put_away"):
    def apply(self, state: State) -> State:
        return state.with_play(handout=None)


class EntryAspect(Form):
    id: Id | None = Field(None, description="Of one that it has already, to keep its free invokes.")
    name: Name
    hidden: bool = Field(False, description="It stays hidden when the entry is revealed.")


EntryAspects = Annotated[list[EntryAspect], Field(max_length=limits.ON_ENTRY)]


class AddEntry(Command):
    """Add an issue, a face, a place or a handout to the world."""

    roles = GM_ONLY
    deed = "the new entry"

    type: Literal["world.add"] = "world.add"
    kind: EntryKind
    name: Name
    text: OptionalText = ""
    picture: PictureChoice = None
    hidden: bool = False
    aspects: EntryAspects = Field([], description="In Fate. An issue is itself an aspect, besides these.")

    def run(self, game: Game) -> Id:
        if len(game.state.play.world) >= limits.WORLD:
            raise AgainstRules("limit", f"The world holds at most {limits.WORLD} entries.")
        require_aspects_allowed(game, self.aspects)
        entry = WorldEntry(game.new_id(), self.kind, self.name, self.text, self.picture or None, self.hidden)
        game.record(EntryWritten(entry))
        game.ruleset.entry_written(game, entry, self.aspects)
        if entry.kind is EntryKind.HANDOUT and not entry.hidden:
            reveal(game, entry.id)
        return entry.id


class UpdateEntry(Command):
    """Change an entry. What is left out stays as it is."""

    roles = GM_ONLY
    deed = "the edit"

    type: Literal["world.update"] = "world.update"
    entry: Id
    name: Name | None = None
    text: OptionalText | None = None
    picture: PictureChoice = Field(None, description="An empty string takes it away.")
    aspects: EntryAspects | None = Field(None, description="In Fate. They replace those that it has.")

    def run(self, game: Game) -> None:
        was = _find(game, self.entry)
        require_aspects_allowed(game, self.aspects)
        now = was.updated(
            name=self.name or was.name,
            text=was.text if self.text is None else self.text,
            picture=was.picture if self.picture is None else self.picture or None,
        )
        if now is not was:
            game.record(EntryWritten(now))
        game.ruleset.entry_written(game, now, self.aspects)


class RevealEntry(Command):
    """Show an entry to everyone. A handout is put before the players, even if they have seen it."""

    roles = GM_ONLY
    deed = "the reveal"

    type: Literal["world.reveal"] = "world.reveal"
    entry: Id

    def run(self, game: Game) -> None:
        entry = _find(game, self.entry)
        if entry.hidden or (entry.kind is EntryKind.HANDOUT and game.state.play.handout != entry.id):
            reveal(game, entry.id)


class HideEntry(Command):
    """Hide an entry from the players again. The log keeps what they were told."""

    roles = GM_ONLY
    deed = "hiding the entry"

    type: Literal["world.hide"] = "world.hide"
    entry: Id

    def run(self, game: Game) -> None:
        if not _find(game, self.entry).hidden:
            game.record(EntryHidden(self.entry))
            game.ruleset.entry_written(game, game.state.play.world[self.entry], None)


class RemoveEntry(Command):
    """Take an entry out of the world, with its aspects."""

    roles = GM_ONLY
    deed = "removing the entry"

    type: Literal["world.remove"] = "world.remove"
    entry: Id

    def run(self, game: Game) -> None:
        game.ruleset.entry_leaving(game, _find(game, self.entry))
        game.record(EntryRemoved(self.entry))


class PutAway(Command):
    """Take the handout off the stage. The players can still find it in the world."""

    roles = GM_ONLY
    deed = "putting the handout away"

    type: Literal["world.put_away"] = "world.put_away"

    def run(self, game: Game) -> None:
        put_away(game)


def reveal(game: Game, entry: Id) -> None:
    game.record(EntryRevealed(entry))
    game.ruleset.entry_written(game, game.state.play.world[entry], None)


def put_away(game: Game) -> None:
    if game.state.play.handout:
        game.record(HandoutPutAway())


def require_aspects_allowed(game: Game, aspects: Sequence[object] | None) -> None:
    if aspects and not game.ruleset.has_aspects:
        raise Invalid("This ruleset has no aspects. Put that in the description.")


def _with(state: State, entry: WorldEntry) -> State:
    return state.with_play(world={**state.play.world, entry.id: entry})


def _off_the_table(state: State, entry: Id) -> State:
    return state.with_play(handout=None) if state.play.handout == entry else state


def _find(game: Game, entry: Id) -> WorldEntry:
    if entry not in game.state.play.world:
        raise Unknown("entry in the world")
    return game.state.play.world[entry]
