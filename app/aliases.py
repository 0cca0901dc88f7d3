"""Python names from earlier releases, and where each is now. Importing `app` makes them all work.

A row is a module, a `module:name` or a `module:Class.attribute`.
A name is listed under the present path of the module that had it.
"""

# ruff: noqa: E501

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from operator import attrgetter
from pkgutil import resolve_name
from types import ModuleType

ALIASES = {
    "app.campaigns.archive.chronicle:Chronicle.set_in": "app.campaigns.archive.chronicle:Chronicle.rendered",
    "app.campaigns.cached_campaign:CachedCampaign.hand_over": "app.campaigns.cached_campaign:CachedCampaign.set_tokens",
    "app.campaigns.cached_campaign:CachedCampaign.herald": "app.campaigns.cached_campaign:CachedCampaign.notifier",
    "app.campaigns.cached_campaign:Live": "app.campaigns.cached_campaign:CachedCampaign",
    "app.campaigns.campaign_cache:CampaignCache.herald": "app.campaigns.campaign_cache:CampaignCache.notifier",
    "app.campaigns.campaign_cache:CampaignCache.lookout": "app.campaigns.campaign_cache:CampaignCache.peer_sync",
    "app.campaigns.campaign_cache:Library": "app.campaigns.campaign_cache:CampaignCache",
    "app.campaigns.commands:Order": "app.campaigns.commands:CommandRequest",
    "app.campaigns.deleting:LONGEST_DEBT": "app.campaigns.deleting:LONGEST_SCRUB_DELAY",
    "app.campaigns.deleting:keep_clean": "app.campaigns.deleting:clean_periodically",
    "app.campaigns.files.importing:bring_in": "app.campaigns.files.importing:import_campaign",
    "app.campaigns.files.rehearsal": "app.campaigns.files.view_check",
    "app.campaigns.files.replay_check:Vetted": "app.campaigns.files.replay_check:CheckedFile",
    "app.campaigns.files.replay_check:vet": "app.campaigns.files.replay_check:check_file",
    "app.campaigns.files.vetting": "app.campaigns.files.replay_check",
    "app.campaigns.files.view_check:Glances": "app.campaigns.files.view_check:ScreenSampler",
    "app.campaigns.files.view_check:play_on": "app.campaigns.files.view_check:try_next_moves",
    "app.campaigns.following": "app.campaigns.page_tracker",
    "app.campaigns.herald": "app.campaigns.notifying",
    "app.campaigns.herald.courier": "app.campaigns.notifying.webhook_client",
    "app.campaigns.herald.herald": "app.campaigns.notifying.notifier",
    "app.campaigns.herald.messages": "app.campaigns.notifying.messages",
    "app.campaigns.library": "app.campaigns.campaign_cache",
    "app.campaigns.live": "app.campaigns.cached_campaign",
    "app.campaigns.lookout": "app.campaigns.peer_sync",
    "app.campaigns.notifying.notifier:Herald": "app.campaigns.notifying.notifier:DiscordNotifier",
    "app.campaigns.notifying.webhook_client:Courier": "app.campaigns.notifying.webhook_client:WebhookClient",
    "app.campaigns.page_tracker:Follower": "app.campaigns.page_tracker:PageTracker",
    "app.campaigns.page_tracker:News": "app.campaigns.page_tracker:PageUpdate",
    "app.campaigns.peer_sync:Lookout": "app.campaigns.peer_sync:PeerSync",
    "app.campaigns.peer_sync:PeerSync.keep_watch": "app.campaigns.peer_sync:PeerSync.run",
    "app.campaigns.rebuilding:aside": "app.campaigns.rebuilding:in_background",
    "app.campaigns.rosters:Doorstep": "app.campaigns.rosters:ImportOptions",
    "app.campaigns.rosters:bring_in": "app.campaigns.rosters:import_characters",
    "app.campaigns.rosters:doorstep": "app.campaigns.rosters:import_options",
    "app.campaigns.seat_session:Visit": "app.campaigns.seat_session:SeatSession",
    "app.campaigns.seating:Shelved": "app.campaigns.seating:HeldCampaign",
    "app.campaigns.seating:shelf": "app.campaigns.seating:held_campaigns",
    "app.campaigns.visit": "app.campaigns.seat_session",
    "app.importers.cells:blaming": "app.importers.cells:errors_about",
    "app.importers.checking:together": "app.importers.checking:as_batch",
    "app.rules.blanks": "app.rules.core.blanks",
    "app.rules.campaign": "app.rules.core.campaign",
    "app.rules.characters": "app.rules.core.characters",
    "app.rules.chat": "app.rules.core.chat",
    "app.rules.command": "app.rules.engine.command",
    "app.rules.concession": "app.rules.core.concession",
    "app.rules.conflict": "app.rules.core.conflict",
    "app.rules.consequences": "app.rules.core.consequences",
    "app.rules.copying": "app.rules.core.copying",
    "app.rules.core:CORE_COMMANDS": "app.rules.core.commands:CORE_COMMANDS",
    "app.rules.core:CORE_FIELDS": "app.rules.engine.field_names:CORE_FIELDS",
    "app.rules.discord": "app.rules.core.discord",
    "app.rules.effects": "app.rules.core.effects",
    "app.rules.encounters": "app.rules.core.encounters",
    "app.rules.ending": "app.rules.core.ending",
    "app.rules.engine.fields:FieldNames": "app.rules.engine.field_names:FieldNames",
    "app.rules.engine.log:Passage": "app.rules.engine.log:Transition",
    "app.rules.engine:Decision": "app.rules.engine.deciding:Decision",
    "app.rules.engine:NothingChanged": "app.rules.engine.deciding:NothingChanged",
    "app.rules.engine:Together": "app.rules.engine.deciding:Batch",
    "app.rules.engine:decide": "app.rules.engine.deciding:decide",
    "app.rules.engine:objection": "app.rules.engine.deciding:objection",
    "app.rules.event": "app.rules.engine.event",
    "app.rules.fate.presets:Customize": "app.rules.fate.lists:Customize",
    "app.rules.fields": "app.rules.engine.fields",
    "app.rules.game": "app.rules.engine.game",
    "app.rules.gate": "app.rules.core.later_offers",
    "app.rules.invariants": "app.rules.checks.invariants",
    "app.rules.leaving": "app.rules.core.leaving",
    "app.rules.ledger": "app.rules.core.ledger",
    "app.rules.fate.limits:ZONES": "app.rules.limits:ZONES",
    "app.rules.limits:BOXES": "app.rules.fate.limits:BOXES",
    "app.rules.limits:FREE_INVOKES": "app.rules.fate.limits:FREE_INVOKES",
    "app.rules.limits:IN_SCENE": "app.rules.fate.limits:IN_SCENE",
    "app.rules.limits:JUSTIFICATIONS": "app.rules.pilgrims.limits:JUSTIFICATIONS",
    "app.rules.limits:SLOTS": "app.rules.fate.limits:SLOTS",
    "app.rules.limits:TRACKS": "app.rules.fate.limits:TRACKS",
    "app.rules.log": "app.rules.engine.log",
    "app.rules.loose_dice": "app.rules.core.loose_dice",
    "app.rules.negotiation": "app.rules.core.negotiation",
    "app.rules.onstage": "app.rules.core.onstage",
    "app.rules.plausible": "app.rules.checks.entries",
    "app.rules.problems": "app.rules.engine.problems",
    "app.rules.resting": "app.rules.core.resting",
    "app.rules.rows": "app.rules.core.rows",
    "app.rules.ruling_notes": "app.rules.core.ruling_notes",
    "app.rules.seats": "app.rules.core.seats",
    "app.rules.settings": "app.rules.core.settings",
    "app.rules.setup": "app.rules.core.setup",
    "app.rules.turns": "app.rules.core.turns",
    "app.rules.undo": "app.rules.core.undo",
    "app.rules.values:fold": "app.rules.values:match_key",
    "app.rules.vote": "app.rules.core.vote",
    "app.rules.waiting": "app.rules.engine.waiting",
    "app.store.arrivals": "app.store.pending_imports",
    "app.store.derived:only_adds": "app.superseded:only_adds",
    "app.store.derived:write": "app.superseded:write_derived",
    "app.store.erasing:shut": "app.store.erasing:mark_deleted",
    "app.store.erasing:unswept": "app.store.erasing:marked_deleted",
    "app.store.pages:lines_heard": "app.store.pages:lines_seen",
    "app.store.peers:Peers.keep_in_touch": "app.store.peers:Peers.run",
    "app.store.pending_imports:arrived": "app.store.pending_imports:finished",
    "app.store.scrubbing:owe": "app.store.scrubbing:request_scrub",
    "app.store.upkeep:one_moment": "app.store.upkeep:consistent_read",
    "app.views.annals": "app.views.roll_stats",
    "app.views.fate.annals": "app.views.fate.roll_stats",
    "app.views.fate.roll_stats:FateAnnals": "app.views.fate.roll_stats:FateRollStats",
    "app.views.gm:Prepared": "app.superseded:Prepared",
    "app.views.pilgrims.annals": "app.views.pilgrims.roll_stats",
    "app.views.pilgrims.roll_stats:PilgrimsAnnals": "app.views.pilgrims.roll_stats:PilgrimsRollStats",
    "app.views.roll_stats:Annals": "app.views.roll_stats:RollStats",
    "app.views.ruleset:RulesetViews.annals": "app.views.ruleset:RulesetViews.roll_stats",
    "app.views.watching": "app.views.awaited_players",
    "app.web.pages.files:choose_file": "app.web.pages.campaign_import:choose_file",
    "app.web.pages.files:import_campaign": "app.web.pages.campaign_import:import_campaign",
}


class _Moved(Loader):
    """Stands the module in its new place in for the old one."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(ALIASES[module.__name__])


class _WithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        renamed = _renamed_in(module.__name__)

        def find(name: str) -> object:
            if name not in renamed:
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            return resolve_name(renamed[name])

        vars(module)["__getattr__"] = find
        for old, new in renamed.items():
            owner, _, attribute = old.rpartition(".")
            if owner:
                setattr(getattr(module, owner), attribute, _attribute(new))


def _attribute(new: str) -> property:
    """Another attribute of the same object, or a module's constant."""
    owner, _, attribute = new.partition(":")[2].rpartition(".")
    return property(attrgetter(attribute) if owner else lambda _: resolve_name(new))


class _Finder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name in ALIASES:
            return ModuleSpec(name, _Moved())
        spec = PathFinder.find_spec(name, path) if name.startswith("app.") and _renamed_in(name) else None
        if spec and spec.origin:
            spec.loader = _WithOldNames(name, spec.origin)
        return spec


def _renamed_in(module: str) -> dict[str, str]:
    prefix = f"{module}:"
    return {old.removeprefix(prefix): new for old, new in ALIASES.items() if old.startswith(prefix)}


def install() -> None:
    sys.meta_path.insert(0, _Finder())
