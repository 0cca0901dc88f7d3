"""What a character can do with a Turn, or between conflicts."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice

from app.rules import limits
from app.rules.core.turns import Interact, Pass
from app.rules.core.zones import Zone
from app.rules.fate import aspects, exchanges, teamwork, zones
from app.rules.fate.presets import in_force
from app.rules.fate.roll import Declare
from app.rules.fate.state import (
    Action,
    AspectKind,
    FateSettings,
    FateState,
    Own,
    RolledAs,
    Skill,
    Stunt,
    allied,
    conflict_kind,
)
from app.rules.values import Id, Value, match_key
from app.views.caches import cached
from app.views.fate import chances, scene, spreads, stunt_picks
from app.views.fate.ladder import LADDER, rated
from app.views.part import Choice, Move, Named, Piece, Prompt
from app.views.viewer import MOST_CHOICES, WORDS, Viewer

MOST_BUTTONS = 8  # more targets than this are picked from a menu
_WHOLE_KIT = 40  # skills and stunts; of more, a page shows the best
_MOST_SUGGESTED = 30  # aspects. Any other is found by its name as it is typed


class Kit(Value):
    """What a character can roll with."""

    skills: tuple[Skill, ...]  # those on the sheet, the best first
    unrated: tuple[Skill, ...] | None  # and any that are past the first screenful; None while folded away
    usual: str
    stunts: tuple[Stunt, ...]
    real_dice: bool
    more_stunts: tuple[Stunt, ...] | None = ()
    has_ties: bool = False


class ActionView(Value):
    action: Action
    against: tuple[Choice, ...]
    passive: Move | None  # against a difficulty


class Rolls(Value):
    kit: Kit
    actions: tuple[ActionView, ...]
    menu: tuple[Named, ...]
    known_aspects: tuple[str, ...]
    tracks: tuple[str, ...]
    ladder: tuple[tuple[int, str], ...] = tuple((number, rated(number)) for number in LADDER)
    character: Id = ""
    odds: chances.Chances = chances.Chances()  # as the form starts
    several: tuple[Choice, ...] | None = ()  # attacks on several targets; None while they are folded away
    stunts: stunt_picks.StuntPicks | None = None  # as the form starts, if any are tied


class TurnPrompt(Piece):
    template = "fate/_turn.html"

    name: str
    rolls: Rolls
    help: tuple[Choice, ...] | None  # a long menu is None while it is folded away
    allies: tuple[Named, ...]
    no_help: str  # why, if `help` is empty
    own: bool = False  # a player's own Turn
    defend: Choice | None = None  # it and the rest are None between conflicts
    steps: tuple[Choice, ...] | None = ()
    runs: tuple[Choice, ...] = ()
    no_steps: str = ""  # why, if `steps` is empty
    interact: Move | None = None
    skip: Choice | None = None


def kit(
    state: FateState, who: Id, usual: str | None, actions: Sequence[RolledAs] = stunt_picks.DECLARED
) -> Kit:
    sheet, ties = state.own.sheets[who], state.own.stunt_ties.get(who)
    tools = _kit(sheet.skills, sheet.stunts, in_force(state).skills, usual, FateSettings.of(state).real_dice)
    return (
        tools.but(stunts=stunt_picks.offered(sheet.stunts, ties, actions), has_ties=True) if ties else tools
    )


def on_screen(tools: Kit, folded: bool) -> Kit:
    """A very large kit has its best skills in view, and the rest with those that are not on the sheet."""
    unrated = tools.unrated or ()
    if len(tools.skills) + len(unrated) + len(tools.stunts) <= _WHOLE_KIT:
        return tools
    best, rest = tools.skills[:MOST_CHOICES], (*tools.skills[MOST_CHOICES:], *unrated)
    usual = tuple(skill for skill in rest if skill.name == tools.usual)
    return tools.but(
        skills=best + usual,
        unrated=None if folded else tuple(skill for skill in rest if skill.name != tools.usual),
        stunts=tools.stunts[:MOST_BUTTONS],
        more_stunts=None if folded and tools.stunts[MOST_BUTTONS:] else tools.stunts[MOST_BUTTONS:],
    )


def turn_prompt(viewer: Viewer[Own], who: Id) -> TurnPrompt:
    state = viewer.state
    id = f"turn-{who}-{state.conflict.id}-{state.conflict.round}"
    board = state.play.board
    elsewhere = [zone for zone in board.zones if zone.id != board.positions.get(who)]
    near = (zone for zone in elsewhere if board.within_a_step(who, zone.id))
    folded = len(elsewhere) > MOST_BUTTONS and viewer.audience.folded(id)

    def going(
        command: type[zones.Step | zones.Move], places: Iterable[Zone], note: str
    ) -> tuple[Choice, ...]:
        return tuple(Choice(z.name, viewer.may(command(character=who, zone=z.id)), note) for z in places)

    return _roll_prompt(viewer, who, id).but(
        own=not viewer.seat.is_gm,
        defend=Choice(
            "Full defense", viewer.may(exchanges.FullDefense(character=who)), "+2 until your next Turn"
        ),
        steps=None if folded else going(zones.Step, near, "a free step"),
        runs=() if folded else going(zones.Move, elsewhere, "takes the Turn"),
        no_steps=_nowhere_to_go(viewer, who),
        interact=viewer.may(Interact(character=who, text=WORDS), ["text"]),
        skip=Choice("Pass", viewer.may(Pass(character=who))),
    )


def free_roll_prompt(viewer: Viewer[Own], who: Id) -> TurnPrompt:
    return _roll_prompt(viewer, who, f"free-{who}")


def next_prompt(viewer: Viewer[Own], who: Id) -> Prompt:
    state = viewer.state
    conflict, candidates = state.conflict, exchanges.candidates(state)
    choices = (
        Choice(
            state.name(one), viewer.may(exchanges.PickNext(character=who, next=one)), conflict.members[one]
        )
        for one in candidates
    )
    question = "who opens the next exchange?" if who in candidates else "who goes next?"
    return viewer.prompt(
        f"next-{who}-{conflict.round}", f"{state.name(who)}, {question}", choices, urgent=True
    )


def opener_prompt(viewer: Viewer[Own]) -> Prompt:
    state, conflict = viewer.state, viewer.state.conflict
    choices = (
        Choice(state.name(who), viewer.may(exchanges.ChooseOpener(character=who)), "opens instead")
        for who in conflict.order
        if who != conflict.turn
    )
    return viewer.prompt("opener", "The table chooses who opens", choices)


def odds_of(viewer: Viewer[Own], picks: chances.Picks) -> chances.Chances:
    targets = _targets(viewer.state, picks.character)
    if len(targets) > MOST_BUTTONS:
        targets = [picks.target or targets[0]]
    return chances.of_declaring(viewer, picks, targets)


def stunts_for(state: FateState, id: Id, picks: chances.Picks) -> stunt_picks.StuntPicks:
    held = on_screen(kit(state, picks.character, None), folded=True).stunts
    return stunt_picks.following(id, held, picks.skill, picks.shown.value)


def starting_on(viewer: Viewer[Own], rolls: Rolls, id: Id, action: Action) -> Rolls:
    """With the odds and the ticks of a form that nobody has touched."""
    picks = chances.Picks(character=rolls.character, shown=action, skill=rolls.kit.usual or None)
    ticks = stunts_for(viewer.state, id, picks) if rolls.kit.has_ties else None
    return rolls.but(odds=odds_of(viewer, picks), stunts=ticks)


@cached
def _kit(
    skills: Sequence[Skill],
    stunts: Sequence[Stunt],
    listed: Sequence[str],
    usual: str | None,
    real_dice: bool,
) -> Kit:
    best = sorted(skills, key=lambda skill: -skill.rating)
    held = {match_key(skill.name) for skill in skills}
    unrated = [Skill(name, 0) for name in listed if match_key(name) not in held]
    names = [skill.name for skill in (*best, *unrated)]
    first = usual if usual and usual in names else next(iter(names), "")
    return Kit(tuple(best), tuple(unrated), first, tuple(stunt for stunt in stunts if stunt.bonus), real_dice)


def _roll_prompt(viewer: Viewer[Own], who: Id, id: str) -> TurnPrompt:
    state, name, folded = viewer.state, viewer.state.name(who), viewer.audience.folded(id)
    allies = [other for other in scene.onstage(state) if other != who and allied(state, who, other)]
    tools = kit(state, who, None)
    skills = (one.name for one in (*tools.skills, *(tools.unrated or ())) if allies)
    helpful = (skill for skill in skills if teamwork.can_help(state, who, skill))
    help: tuple[Choice, ...] | None
    named: tuple[Named, ...]
    if folded:
        help, named = None if any(helpful) else (), ()
    else:
        pledges = (teamwork.PledgeHelp(character=who, helps=allies[0], skill=skill) for skill in helpful)
        help = tuple(Choice(pledge.skill, viewer.may(pledge)) for pledge in pledges)
        named = tuple(Named(ally, state.name(ally)) for ally in allies)
    lacking = "no skill at +1 or more to help with" if allies else "no ally here to help"
    return TurnPrompt(
        id, name, _rolls(viewer, who, id, folded), help, named, no_help=f"{name} has {lacking}."
    )


def _targets(state: FateState, who: Id) -> list[Id]:
    others = (other for other in scene.onstage(state) if other != who)
    return [other for other in others if not (state.running and allied(state, who, other))]


def attacking_skill(state: FateState, who: Id) -> str:
    return _attacking_skill(state, who, kit(state, who, None))


def _attacking_skill(state: FateState, who: Id, tools: Kit) -> str:
    """What they last attacked with in this kind of conflict, or else their best skill that attacks."""
    kind, attacks = conflict_kind(state), in_force(state).attacks
    held = sorted((*tools.skills, *(tools.unrated or ())), key=lambda skill: -skill.rating)
    suited = attacks and {match_key(name) for name in attacks[kind]}
    habit = state.own.attacking_skills.get(who, {}).get(kind)
    fitting = chain(
        (skill for skill in held if skill.name == habit),
        (skill for skill in held if not suited or match_key(skill.name) in suited),
    )
    return next((skill.name for skill in fitting), "")


def _nowhere_to_go(viewer: Viewer[Own], who: Id) -> str:
    places = viewer.state.play.board.zones
    lack = (
        f"{viewer.state.name(who)} is in {places[0].name}, the only zone"
        if places
        else "The scene has no zones"
    )
    remedy = "Add one under Board" if viewer.seat.is_gm else "Ask the GM to add one"
    return f"{lack}. {remedy}."


def _rolls(viewer: Viewer[Own], who: Id, id: Id, folded: bool) -> Rolls:
    state, targets = viewer.state, _targets(viewer.state, who)
    tools = kit(state, who, state.own.acting_skills.get(who))
    menu = tuple(Named(one, state.name(one)) for one in targets) if len(targets) > MOST_BUTTONS else ()
    buttons = {targets[0]: "them"} if menu else {one: state.name(one) for one in targets}

    def view(action: Action) -> ActionView:
        def declare(needs: dict[str, object], **fields: object) -> Move:
            if action is Action.ADVANTAGE:
                needs = {"aspect": None, **needs}  # a sample name would be looked for on every sheet
            needs = {"skill": WORDS, **needs}
            return viewer.may(
                Declare.model_validate({"character": who, "action": action, **needs, **fields}), needs
            )

        verb = "Attack" if action is Action.ATTACK else "Against"
        against = tuple(Choice(f"{verb} {name}", declare({}, target=one)) for one, name in buttons.items())
        passive = None if action is Action.ATTACK else declare({"difficulty": 0})
        return ActionView(action, against, passive)

    actions = [Action.ATTACK, Action.ADVANTAGE, Action.OVERCOME]
    if state.running and targets:
        tools = tools.but(usual=_attacking_skill(state, who, tools))
    else:
        actions.reverse()
    lasting = (aspect for aspect in scene.each_known(viewer) if aspect.kind is not AspectKind.BOOST)
    known = (name for aspect in lasting if len(name := aspects.full_name(state, aspect)) <= limits.NAME)
    tracks = [track.name for track in in_force(state).tracks]
    tracks.sort(key=lambda name: not (state.running and name == conflict_kind(state)))
    shown = tuple(view(action) for action in actions if targets or action is not Action.ATTACK)
    suggested = dict.fromkeys(islice(known, _MOST_SUGGESTED if folded else None))
    rolls = Rolls(on_screen(tools, folded), shown, menu, tuple(suggested), tuple(tracks), character=who)
    rolls = starting_on(viewer, rolls, id, actions[0])
    if state.running and len(targets) > 1:
        return rolls.but(several=None if folded else tuple(spreads.choices(viewer, who)))
    return rolls
