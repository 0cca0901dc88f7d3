"""What a character can do with a Turn, or between conflicts."""

from app.rules import limits
from app.rules.fate import aspects, exchanges, teamwork
from app.rules.fate.presets import in_force
from app.rules.fate.state import Action, AspectKind, FateSettings, FateState, Own, Skill, Stunt, allied
from app.rules.values import Id, Value, match_key
from app.views.fate import chances, scene
from app.views.fate.ladder import LADDER, rated
from app.views.part import Choice, Move, Named, Piece, Prompt
from app.views.viewer import WORDS, Viewer

MOST_BUTTONS = 8  # more targets than this are picked from a menu


class Kit(Value):
    """What a character can roll with."""

    skills: tuple[Skill, ...]  # those on the sheet, the best first
    unrated: tuple[Skill, ...]
    usual: str
    stunts: tuple[Stunt, ...]
    real_dice: bool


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
    character: Id
    odds: chances.Chances  # as the form starts
    ladder: tuple[tuple[int, str], ...] = tuple((number, rated(number)) for number in LADDER)


class TurnPrompt(Piece):
    template = "fate/_turn.html"

    name: str
    rolls: Rolls
    help: tuple[Choice, ...]
    allies: tuple[Named, ...]
    no_help: str  # why, if `help` is empty
    own: bool = False  # a player's own Turn
    defend: Choice | None = None  # it and the rest are None between conflicts
    steps: tuple[Choice, ...] = ()
    runs: tuple[Choice, ...] = ()
    no_steps: str = ""  # why, if `steps` is empty
    interact: Move | None = None
    skip: Choice | None = None


def kit(state: FateState, who: Id, usual: str | None) -> Kit:
    sheet = state.own.sheets[who]
    skills = sorted(sheet.skills, key=lambda skill: -skill.rating)
    held = {match_key(skill.name) for skill in skills}
    unrated = [Skill(name, 0) for name in in_force(state).skills if match_key(name) not in held]
    names = [skill.name for skill in (*skills, *unrated)]
    return Kit(
        tuple(skills),
        tuple(unrated),
        usual if usual and usual in names else next(iter(names), ""),
        tuple(stunt for stunt in sheet.stunts if stunt.bonus),
        FateSettings.of(state).real_dice,
    )


def turn_prompt(viewer: Viewer[Own], who: Id) -> TurnPrompt:
    state = viewer.state
    elsewhere = [zone for zone in state.own.scene.zones if zone.id != state.own.scene.positions.get(who)]

    def going(command: str, note: str) -> tuple[Choice, ...]:
        return tuple(Choice(z.name, viewer.may(command, character=who, zone=z.id), note) for z in elsewhere)

    return free_roll_prompt(viewer, who).but(
        id=f"turn-{who}-{state.conflict.id}-{state.conflict.round}",
        own=not viewer.seat.is_gm,
        defend=Choice("Full defense", viewer.may("turn.defend", character=who), "+2 until your next Turn"),
        steps=going("turn.step", "a free step"),
        runs=going("turn.move", "takes the Turn"),
        no_steps=_nowhere_to_go(viewer, who),
        interact=viewer.may("turn.interact", {"text": WORDS}, character=who),
        skip=Choice("Pass", viewer.may("turn.pass", character=who)),
    )


def free_roll_prompt(viewer: Viewer[Own], who: Id) -> TurnPrompt:
    state = viewer.state
    allies = [other for other in scene.onstage(state) if other != who and allied(state, who, other)]
    rolls = _rolls(viewer, who)
    help = tuple(
        Choice(skill.name, viewer.may("turn.help", character=who, helps=allies[0], skill=skill.name))
        for skill in (*rolls.kit.skills, *rolls.kit.unrated)
        if allies and teamwork.can_help(state, who, skill.name)
    )
    name = state.name(who)
    lacking = "no skill at +1 or more to help with" if allies else "no ally here to help"
    named = tuple(Named(ally, state.name(ally)) for ally in allies)
    return TurnPrompt(f"free-{who}", name, rolls, help, named, no_help=f"{name} has {lacking}.")


def next_prompt(viewer: Viewer[Own], who: Id) -> Prompt:
    state = viewer.state
    conflict, candidates = state.conflict, exchanges.candidates(state)
    choices = tuple(
        Choice(state.name(one), viewer.may("turn.next", character=who, next=one), conflict.members[one])
        for one in candidates
    )
    question = "who opens the next exchange?" if who in candidates else "who goes next?"
    return Prompt(f"next-{who}-{conflict.round}", f"{state.name(who)}, {question}", choices, urgent=True)


def opener_prompt(viewer: Viewer[Own]) -> Prompt:
    state, conflict = viewer.state, viewer.state.conflict
    choices = tuple(
        Choice(state.name(who), viewer.may("turn.first", character=who), "opens instead")
        for who in conflict.order
        if who != conflict.turn
    )
    return Prompt("opener", "The table chooses who opens", choices)


def odds_of(viewer: Viewer[Own], picks: chances.Picks) -> chances.Chances:
    targets = _targets(viewer.state, picks.character)
    if len(targets) > MOST_BUTTONS:
        targets = [picks.target or targets[0]]
    return chances.of_declaring(viewer, picks, targets)


def _targets(state: FateState, who: Id) -> list[Id]:
    others = (other for other in scene.onstage(state) if other != who)
    return [other for other in others if not (state.running and allied(state, who, other))]


def _attacking_skill(state: FateState, who: Id, tools: Kit) -> str:
    """What they last attacked with in this kind of conflict, or else their best skill that attacks."""
    kind, attacks = state.conflict.opening, in_force(state).attacks
    held = sorted((*tools.skills, *tools.unrated), key=lambda skill: -skill.rating)
    habit = state.own.attacking_skills.get(who, {}).get(kind)
    fitting = [
        *(skill for skill in held if skill.name == habit),
        *(
            skill
            for skill in held
            if attacks is None or match_key(skill.name) in map(match_key, attacks[kind])
        ),
    ]
    return fitting[0].name if fitting else ""


def _nowhere_to_go(viewer: Viewer[Own], who: Id) -> str:
    zones = viewer.state.own.scene.zones
    lack = (
        f"{viewer.state.name(who)} is in {zones[0].name}, the only zone"
        if zones
        else "The scene has no zones"
    )
    remedy = "Add one under “Aspects, compels, zones”" if viewer.seat.is_gm else "Ask the GM to add one"
    return f"{lack}. {remedy}."


def _rolls(viewer: Viewer[Own], who: Id) -> Rolls:
    state, targets = viewer.state, _targets(viewer.state, who)
    tools = kit(state, who, state.own.acting_skills.get(who))
    menu = tuple(Named(one, state.name(one)) for one in targets) if len(targets) > MOST_BUTTONS else ()
    buttons = {targets[0]: "them"} if menu else {one: state.name(one) for one in targets}

    def view(action: Action) -> ActionView:
        def declare(needs: dict[str, object], **fields: object) -> Move:
            if action is Action.ADVANTAGE:
                needs = {"aspect": WORDS, **needs}
            return viewer.may(
                "roll.declare", {"skill": WORDS, **needs}, character=who, action=action, **fields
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
    lasting = (aspect for aspect in scene.known_in_play(viewer) if aspect.kind is not AspectKind.BOOST)
    known = (name for aspect in lasting if len(name := aspects.full_name(state, aspect)) <= limits.NAME)
    tracks = [track.name for track in in_force(state).tracks]
    tracks.sort(key=lambda name: not (state.running and name == state.conflict.opening))
    shown = tuple(view(action) for action in actions if targets or action is not Action.ATTACK)
    at_first = odds_of(viewer, chances.Picks(character=who, shown=actions[0], skill=tools.usual or None))
    return Rolls(tools, shown, menu, tuple(dict.fromkeys(known)), tuple(tracks), who, at_first)
