"""A player's own edit of a sheet. It uses what their milestones offer, and the GM is told of the rest."""

from collections.abc import Iterator, Sequence
from typing import Literal

from app.rules.engine.command import GM_ONLY, Command
from app.rules.engine.event import Event
from app.rules.fate import extremes, sheet_changes
from app.rules.fate.building import ASPECTS, LEAST_REFRESH, build_of
from app.rules.fate.growth_state import Changes, Option, Rerated, Reworded
from app.rules.fate.healing import NameInvited
from app.rules.fate.milestones import growth
from app.rules.fate.spending import Grew, can_swap, new_stunt_terms, paid_for, renaming_options
from app.rules.fate.state import FateGame, FateState, Sheet
from app.rules.values import CharacterId, Id, without


class EditReported(Event, type="fate.edit_reported"):
    character: CharacterId
    changes: Changes

    def apply(self, state: FateState) -> FateState:
        who, others = self.character, without(state.own.unearned, self.character)
        changes = sheet_changes.joined(state.own.unearned.get(who, Changes()), self.changes)
        return state.with_own(unearned={**others, who: changes} if changes else others)


class EditsDismissed(Event, type="fate.edits_dismissed"):
    character: CharacterId

    def apply(self, state: FateState) -> FateState:
        return state.with_own(unearned=without(state.own.unearned, self.character))


class DismissEdits(Command):
    """Put away the notice of what a player has changed without a milestone. The sheet stays as it is."""

    roles = GM_ONLY
    deed = "putting away the notice about {}"

    type: Literal["edits.dismiss"] = "edits.dismiss"
    character: Id

    def run(self, game: FateGame) -> None:
        if game.character(self.character).id in game.state.own.unearned:
            game.record(EditsDismissed(self.character))


def account_for(game: FateGame, character: Id, was: Sheet) -> None:
    """After an edit of the sheet that `was`."""
    if game.actor.is_gm or being_made(game.state, character):
        return
    if unearned := _Edit(game, character, was).unearned():
        game.record(EditReported(character, unearned))


def being_made(state: FateState, character: Id) -> bool:
    """Until it rolls, enters a conflict or has a milestone, or the next game session starts."""
    own, conflict = state.own, state.play.conflict
    has_played = (
        own.acting_skills,
        own.defending_skills,
        own.milestones,
        conflict.members if conflict else (),
    )
    return own.arrivals.get(character) == state.play.session and all(
        character not in one for one in has_played
    )


class _Edit:
    """Records each change that the character can pay for. Filling in a blank is free at any time."""

    def __init__(self, game: FateGame, character: Id, was: Sheet) -> None:
        self.game, self.character, self.was = game, character, was
        self.now = game.state.own.sheets[character]
        self.refresh = was.refresh  # less what new stunts have cost

    def unearned(self) -> Changes:
        changes = sheet_changes.between(self.was, self.now)
        skills = tuple(self._unpaid_raises(self._unpaid_swaps(changes.skills)))
        aspects = tuple(self._unpaid_aspects(changes.aspects))
        stunts = tuple(self._unpaid_stunts(changes.stunts))
        refresh = None if self.refresh == self.now.refresh else (self.refresh, self.now.refresh)
        return Changes(skills, aspects, stunts, refresh)

    def _pays(self, changes: Changes, *options: Option) -> bool:
        if grew := paid_for(self.game.state, self.character, changes, options):
            self.game.record(grew)
        return grew is not None

    def _unpaid_swaps(self, skills: Sequence[Rerated]) -> list[Rerated]:
        unpaired: dict[tuple[int, int], list[Rerated]] = {}
        for one in skills:
            partners = unpaired.get((one.now, one.was))
            lawful = can_swap(self.game.state, one.was, one.now)
            if partners and lawful and self._pays(Changes(skills=(partners[-1], one)), Option.CHANGE):
                partners.pop()
            else:
                unpaired.setdefault((one.was, one.now), []).append(one)
        return [one for alike in unpaired.values() for one in alike]

    def _unpaid_raises(self, skills: Sequence[Rerated]) -> Iterator[Rerated]:
        build, rated = build_of(self.game.state), [one.rating for one in self.was.skills if one.rating > 0]
        blanks, room = build.empty_slots(rated), len(build.spread) - len(rated)
        # A slot is not blank if its points went elsewhere, as into a second Great skill.
        points = sum(build.spread) + growth(self.game.state, self.character).skill_points_spent - sum(rated)
        for one in skills:
            steps = one.now - one.was
            if one.was == 0 and room > 0 and blanks[one.now] > 0 and steps <= points:
                points -= steps
                blanks[one.now] -= 1
                room -= 1
            elif 0 < steps <= growth(self.game.state, self.character).skill_points:
                self.game.record(Grew(self.character, Changes(skills=(one,)), skill_points=steps))
            else:
                yield one

    def _unpaid_aspects(self, aspects: Sequence[Reworded]) -> Iterator[Reworded]:
        room = ASPECTS - len(self.was.aspects)
        for one in aspects:
            if one.was is None:
                paid = room > 0
                room -= 1
            elif one.now is None or extremes.is_a_return(
                self.game.state, self.character, one.id, one.now.name
            ):
                paid = False
            elif one.id in self.game.state.own.to_rename:
                self.game.record(NameInvited(self.character, one.id, False))
                paid = True
            else:
                options = renaming_options(self.game.state, self.character, self.was, one.was)
                paid = self._pays(Changes(aspects=(one,)), *options)
            if not paid:
                yield one

    def _unpaid_stunts(self, stunts: Sequence[Reworded]) -> Iterator[Reworded]:
        held = len(self.was.stunts)
        for one in stunts:
            if one.was is None:
                paid = self._buys(one, held)
                held += 1
            else:
                paid = one.now is not None and self._pays(Changes(stunts=(one,)), Option.CHANGE)
            if not paid:
                yield one

    def _buys(self, stunt: Reworded, held: int) -> bool:
        cost, options = new_stunt_terms(self.game.state, held)
        left = self.refresh - cost
        if not options:
            return True
        if cost and left < max(self.now.refresh, LEAST_REFRESH):
            return False
        # The sheet is written already, so the event must leave its refresh as it is.
        refresh = (self.refresh, left) if cost and left == self.now.refresh else None
        if paid := self._pays(Changes(stunts=(stunt,), refresh=refresh), *options):
            self.refresh = left
        return paid
