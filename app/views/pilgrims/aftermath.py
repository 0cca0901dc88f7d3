"""After the dice: taking harm, picking the item that suffers, and the GM's Scars."""

from collections.abc import Iterator, Mapping, Sequence

from app.rules.engine import problems
from app.rules.engine.deciding import try_command
from app.rules.pilgrims import aftermath
from app.rules.pilgrims.sheets import GiveScar
from app.rules.pilgrims.state import ABSORBS, Own, Roll, free_slots, stamina
from app.rules.refusal import Refusal
from app.rules.state import Exit
from app.rules.values import Id
from app.views.part import Choice, Move, Part, Piece
from app.views.pilgrims import previews
from app.views.viewer import WORDS, Viewer
from app.views.words import signed

_AT_ONCE = 4  # a page asks this many how they take their harm; the next comes as one answers
_LATEST = 6  # the fallen who are offered a Scar on the stage; anyone's card has the same form


class HarmPrompt(Piece):
    template = "pilgrims/_harm.html"

    name: str
    harm: int
    stamina: int
    at_stake: bool  # whether reaching 0 would take them out
    slots: tuple[tuple[str, int], ...]  # each free severity, with what it absorbs
    take: Move
    cost: str = ""  # with no consequence named
    character: Id = ""
    roll: Id | None = None  # if it was called for


class HarmNote(Part):
    template = "pilgrims/_harm_note.html"

    text: str


class ScarPrompt(Piece):
    template = "pilgrims/_scar.html"

    fallen: tuple[tuple[Id, str, Move], ...]


def prompts(viewer: Viewer[Own], roll: Roll, characters: Sequence[Id]) -> Iterator[Part]:
    state = viewer.state
    harmed = [(who, harm) for who, harm in aftermath.unsettled(state).harm.items() if who in characters]
    for who, harm in harmed[:_AT_ONCE] if viewer.audience.folds else harmed:
        take, trial = viewer.tries(aftermath.TakeHarm(character=who))
        yield HarmPrompt(
            f"harm-{roll.id}-{who}",
            state.name(who),
            harm,
            stamina(state, who),
            bool(state.running and state.running.has(who)),
            tuple((severity, ABSORBS[severity]) for severity in free_slots(state, who)),
            take,
            previews.harm_cost(trial, who) if trial else "",
            who,
            state.own.in_hand,
        )
    at_risk = aftermath.items_at_risk(state)
    if at_risk and roll.initiator in characters:
        choices = (
            Choice(
                item.name,
                viewer.may(aftermath.Degrade(character=roll.initiator, item=item.id)),
                f"{state.name(owner)}'s: Grade {signed(item.grade)} → {signed(item.grade - 1)}",
            )
            for owner, item in at_risk
        )
        yield viewer.prompt(
            f"degrade-{roll.id}",
            "Which item loses a Grade?",
            choices,
            "The total was 2 or less.",
            urgent=True,
        )


def harm_note(viewer: Viewer[Own], fields: Mapping[str, object]) -> HarmNote:
    """What taking the harm would cost with the consequences named so far, or why it would be refused."""
    try:
        command = problems.read(aftermath.TakeHarm, fields)
        return HarmNote(
            previews.harm_cost(try_command(viewer.state, viewer.seat, command), command.character)
        )
    except Refusal as refusal:
        return HarmNote(refusal.detail)


def scar_prompt(viewer: Viewer[Own]) -> ScarPrompt | None:
    state = viewer.state
    left = state.conflict.left if state.play.conflict else {}
    unscarred = [who for who, how in left.items() if how is Exit.HARMED and who not in state.own.scarred]
    fallen = tuple(
        (who, state.name(who), viewer.may(GiveScar(character=who, name=WORDS, grade=-1), ["name", "grade"]))
        for who in (unscarred[-_LATEST:] if viewer.audience.folds else unscarred)
    )
    return ScarPrompt("scars", fallen) if fallen else None
