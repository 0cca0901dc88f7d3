"""This ruleset's answers to the core's questions."""

from collections.abc import Hashable, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from app.rules.core import orders as core_orders
from app.rules.core.commands import CALL_COMMANDS, CORE_COMMANDS
from app.rules.core.scenery import Plan, WorldEntry
from app.rules.core.template_state import Template
from app.rules.core.world import EntryAspect
from app.rules.engine.command import commands_in
from app.rules.engine.field_words import FieldWords
from app.rules.fate import (
    afterwards,
    aspects,
    calls,
    compels,
    conceding,
    condition_lists,
    conditions,
    contest_exchanges,
    contests,
    exchanges,
    gear,
    growing,
    hand,
    harm,
    healing,
    invariants,
    invoking,
    library,
    milestones,
    mobs,
    nameless,
    points,
    presets,
    regrouping,
    scenes,
    settling,
    sheets,
    spreads,
    teamwork,
    treatment,
    unearned,
    world,
    zones,
)
from app.rules.fate import lists as own_lists
from app.rules.fate import orders as own_orders
from app.rules.fate import roll as rolls
from app.rules.fate.mild_play import FateMildPlay
from app.rules.fate.plain_play import FatePlainPlay
from app.rules.fate.saved_lists import FateLists
from app.rules.fate.state import POOL, FateGame, FateSettings, FateState, Own, Sheet, is_players
from app.rules.ruleset import Ruleset
from app.rules.state import Exit
from app.rules.values import Id


class Fate(Ruleset):
    name = "fate"
    settings = FateSettings
    lists = FateLists
    commands = (
        CORE_COMMANDS
        | CALL_COMMANDS
        | commands_in(calls, gear, hand, core_orders, own_orders)
        | commands_in(treatment, condition_lists)
        | commands_in(milestones, growing, unearned)
        | commands_in(library, nameless, regrouping)
        | commands_in(contests, contest_exchanges, spreads)
        | commands_in(own_lists, sheets, aspects, compels, points, scenes, zones)
        | commands_in(exchanges, rolls, teamwork, invoking, harm, afterwards, conceding)
    )
    stock_words = (
        *("Teamwork", "Momentum", "Time to prepare", "An opening", "The upper hand", "Full defense"),
        *presets.CONDENSED.skills,
        *presets.ACCELERATED.skills,
        *(condition.name for condition in conditions.THE_BOOKS),
        *(kind.aspect for kind in nameless.READY_MADE.values()),
    )
    lead_ins = ("invoking ", "accepting a compel on ", "refusing a compel on ", treatment.LEAD_IN)
    accounts = (POOL,)
    new_table = MappingProxyType({"healing": True, "extreme_consequences": True})
    has_aspects = True
    own = Own
    keeps_order = True
    called = calls.FateCalledRolls()
    orders = own_orders.FateOrders()
    plain_play = FatePlainPlay
    mild_play = FateMildPlay()
    field_words = FieldWords(
        nouns={
            "absorbs": "size in shifts",
            "extra_refresh": "choice of extra refresh",
            "extra_skill_point": "choice of a second skill point",
            "other": "other skill",
            "replaces": "stunt or aspect to give up",
            "defend_best": "choice of the best defense",
            "defend_with": "skill to defend with",
            "let_stand": "choice to let results stand",
            "take_stress": "choice to take stress",
            "held": "choice to hold orders",
            "due": "time at which it clears",
            "extreme": "extreme consequence",
            "extreme_used": "use of the extreme consequence",
            "free_invokes": "number of free invokes",
            "full_sheet": "choice of a full sheet",
            "mob_stress": "mob's stress",
            "victories": "number of victories",
            "next": "character who goes next",
            "taken_out": "choice to be Taken Out",
            "usual_stress": "choice of the usual stress",
        },
        one_of={"boxes": "box", "gear": "piece of gear", "stress": "stress track"},
        by_name=("skills", "stress"),
    )
    views = "app.views.fate.ruleset:FateViews"
    roster = "app.importers.fate.roster:FateRoster"

    def account(self, state: FateState, character: Id) -> Id:
        return character if is_players(state, character) else POOL

    def severities(self, state: FateState, character: Id | None = None) -> Sequence[str]:
        set_outright = state.own.sheets[character].slots if character else None
        slots = (*presets.STANDARD_SLOTS, *presets.in_force(state).slots, *(set_outright or ()))
        return tuple(dict.fromkeys(slot.severity for slot in slots))

    def sheet(self, state: FateState, character: Id) -> Sheet:
        return state.own.sheets[character]

    def sheets(self, state: FateState) -> object:
        return state.own.sheets

    def starting_points(self, state: FateState, character: Id) -> int:
        """The pool is filled by the scene, not by making the GM's characters."""
        return state.own.sheets[character].refresh if is_players(state, character) else 0

    def copy_sheet(self, game: FateGame, original: Id, copy: Id) -> None:
        sheets.copy(game, original, copy)
        mobs.copy(game, original, copy)
        milestones.copy(game, original, copy)
        self.orders.copy(game, original, copy)

    def ready_made(self, state: FateState) -> Mapping[Id, Template]:
        return nameless.templates(state)

    def for_a_player(self, fields: dict[str, Any]) -> dict[str, Any]:
        return library.unhurt_and_alone(fields)

    def given_to_player(self, game: FateGame, character: Id) -> None:
        sheets.hand_to_player(game, character)

    def close_scene(self, game: FateGame, asked: bool) -> None:
        contests.put_away(game, "called")
        scenes.close(game, asked)

    def open_scene(self, game: FateGame, plan: Plan | None, zones: Mapping[Id, Id]) -> None:
        scenes.begin(game, plan, zones)

    def entry_written(self, game: FateGame, entry: WorldEntry, aspects: Sequence[EntryAspect] | None) -> None:
        world.write(game, entry, aspects)

    def entry_leaving(self, game: FateGame, entry: WorldEntry) -> None:
        world.remove(game, entry)

    def open_conflict(self, game: FateGame) -> None:
        contests.put_away(game, "conflict")
        afterwards.lapse(game)
        points.fill_pool(game)
        if game.state.play.scene is None:
            healing.scene_began(game)
        super().open_conflict(game)

    def order(self, state: FateState) -> list[Id]:
        return exchanges.order(state)

    def chooser(self, state: FateState) -> Id | None:
        return exchanges.chooser(state)

    def turn_began(self, game: FateGame, character: Id) -> None:
        exchanges.reward_idle_defense(game, character)

    def left(self, game: FateGame, character: Id, how: Exit) -> None:
        settling.drop_out(game, character)

    def close_conflict(self, game: FateGame) -> None:
        for roll in game.state.own.open_rolls.values():
            rolls.drop(game, roll)
        spreads.lapse(game)
        scenes.clear_after_conflict(game)
        points.pay_what_is_owed(game)

    def carry_on(self, game: FateGame, roll: Id) -> None:
        settling.settle(game, game.state.own.open_rolls[roll])

    def awaited(self, state: FateState, roll: Id) -> list[tuple[Id, str]]:
        return settling.waiting(state, state.own.open_rolls[roll])

    def settle(self, game: FateGame) -> None:
        compels.drop_those_offstage(game)
        super().settle(game)
        contest_exchanges.carry_on(game)
        spreads.carry_on(game)

    def waiting(self, state: FateState) -> list[tuple[Id, str]]:
        owed = [*super().waiting(state), *contest_exchanges.waiting(state), *spreads.waiting(state)]
        return list(dict.fromkeys(owed))

    def rolling(self, state: FateState) -> Sequence[Id]:
        """With everyone in a contest, between its rolls too."""
        contest = state.own.running_contest
        return [*super().rolling(state), *(contest.lanes if contest else ())]

    def asides(self, state: FateState) -> list[tuple[Id, str]]:
        return [(compel.character, "compel") for compel in state.own.compels]

    def moment(self, state: FateState) -> Hashable:
        return state.own.roll and (state.own.roll.id, state.own.roll.changes)

    def faults(self, state: FateState) -> list[str]:
        return invariants.faults(state)
