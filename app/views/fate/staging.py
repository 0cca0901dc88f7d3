"""What this ruleset adds to the board and around it: a token's moves, and aspects where they lie."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from app.rules.fate import aspects, gear, zones
from app.rules.fate.roll import Declare
from app.rules.fate.state import Action, Aspect, AspectKind, FateState, Own, allied, conflict_kind
from app.rules.state import Character
from app.rules.values import Id
from app.views.caches import cached
from app.views.fate import scene, turn
from app.views.part import Choice, Part, Piece
from app.views.viewer import MOST_CHOICES, Audience, Viewer
from app.views.words import signed

_MOST_IN_ZONE = 6
_MOST_PLAYERS, _MOST_EACH = 8, 10  # beside the stage. The rest are on the characters' cards


class ZoneAspects(Part):
    template = "fate/_zone_aspects.html"

    zone: Id
    cards: tuple[scene.Card, ...]
    more: tuple[scene.Card, ...] | None  # None while they are folded away


class NewZoneAspect(Part):
    template = "fate/_new_zone_aspect.html"

    zone: Id


class HeldAspects(Piece):
    template = "fate/_held_aspects.html"

    name: str
    portrait: Id | None
    aspects: tuple[Aspect, ...]
    unlisted: int


class PlayersAspects(Part):
    template = "fate/_players_aspects.html"

    players: tuple[HeldAspects, ...]
    unlisted: int


def in_zones(audience: Audience[Own]) -> dict[Id, ZoneAspects]:
    state, lying = audience.state, dict[Id, list[Aspect]]()
    for identity in state.own.anchors:
        aspect, zone = state.own.scene.index().by_id[identity], aspects.zone_of(state, identity)
        if zone and scene.lies_out(audience, aspect):
            lying.setdefault(zone, []).append(aspect)

    def shown(zone: Id) -> ZoneAspects:
        cards = (scene.card(audience, aspect, in_place=True) for aspect in lying[zone])
        return ZoneAspects(zone, *audience.screenful(zone, cards, _MOST_IN_ZONE))

    return {zone: shown(zone) for zone in lying}


def players_aspects(audience: Audience[Own]) -> PlayersAspects:
    play, own = audience.state.play, audience.state.own
    players = _players(play.characters)
    shown = (
        _held(one, own.sheets[one.id].aspects, play.portraits.get(one.id)) for one in players[:_MOST_PLAYERS]
    )
    return PlayersAspects(tuple(shown), len(players[_MOST_PLAYERS:]))


@cached
def _players(everyone: Mapping[Id, Character]) -> tuple[Character, ...]:
    """Those that have a player come first."""
    playing = (one for one in everyone.values() if one.is_players and not one.retired)
    return tuple(sorted(playing, key=lambda one: one.claimable))


@cached
def _held(character: Character, written: Sequence[Aspect], portrait: Id | None) -> HeldAspects:
    hurts = (Aspect(one.id, one.name, AspectKind.CONSEQUENCE, character.id) for one in character.consequences)
    held = (*written, *hurts)
    return HeldAspects(character.id, character.name, portrait, held[:_MOST_EACH], len(held[_MOST_EACH:]))


def token_choices(viewer: Viewer[Own], who: Id) -> Iterator[Choice]:
    """On this seat's Turn: where its own token can go, or an attack on another."""
    state, conflict = viewer.state, viewer.state.running
    if not (conflict and conflict.turn and conflict.turn in viewer.characters and conflict.has(who)):
        return
    if who == conflict.turn:
        yield from islice(_ways_to_go(viewer, who), MOST_CHOICES)
    elif not allied(state, conflict.turn, who) and (skill := turn.attacking_skill(state, conflict.turn)):
        declare = Declare(character=conflict.turn, action=Action.ATTACK, skill=skill, target=who)
        if not (attack := viewer.may(declare)).reason:
            yield Choice("Attack", attack, _attacking_with(state, declare), "primary")


def _attacking_with(state: FateState, attack: Declare) -> str:
    who, skill = attack.character, attack.skill
    weapon = gear.counting(state, who).best("weapon", conflict_kind(state)).amount
    terms = [
        f"{state.name(who)}'s {skill} {signed(state.own.sheets[who].rating(skill))}",
        *(f"{one.name} {signed(one.bonus)}" for one in attack.counted(state, who, skill, "attack")),
    ]
    return ", ".join([*terms, f"Weapon:{weapon}"] if weapon else terms)


def _ways_to_go(viewer: Viewer[Own], who: Id) -> Iterator[Choice]:
    for zone in viewer.state.play.board.zones:
        if not (step := viewer.may(zones.Step(character=who, zone=zone.id))).reason:
            yield Choice(zone.name, step, "a free step")
        elif not (run := viewer.may(zones.Move(character=who, zone=zone.id))).reason:
            yield Choice(zone.name, run, "takes the Turn")
