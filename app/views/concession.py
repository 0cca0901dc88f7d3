"""A negotiation as everyone sees it, and what each answer and ballot would cost whom."""

from collections.abc import Iterator, Sequence

from app.rules.core import concession as answers
from app.rules.core import later_offers, vote
from app.rules.core.anonymity import is_anonymous
from app.rules.core.negotiation import (
    Ballot,
    Modified,
    Narrating,
    Negotiation,
    Offered,
    Tally,
    Threshold,
    Tied,
    Verdict,
    Voting,
)
from app.rules.core.settings import Settings
from app.rules.state import State, Wound
from app.rules.values import Id, Value
from app.views.part import Choice, Move, Named, Part, Piece, Prompt
from app.views.rulesets import views_of
from app.views.transfers import account_name
from app.views.viewer import MOST_CHOICES, WORDS, Audience, Viewer
from app.views.words import listed, with_verb

_OFFER_TEST = (
    "An offer is fair if it sets out a clear way of being Taken Out, in which {p} has plainly lost. "
    "It is frivolous if made in bad faith, say to fish for a fate point."
)
_MODIFICATION_TEST = (
    "A modification is fair if it keeps to the offer's spirit "
    "and still leaves {p} better off than fighting on."
)
_FAIR_NEEDS = {
    "majority": "",
    "two_thirds": "Fair needs two thirds of the ballots, abstentions aside.",
    "everyone": "Fair needs every ballot, abstentions aside.",
}


class ConcessionBoard(Part):
    template = "concession/_board.html"

    stage: str
    conceders: str
    opponent: str
    terms: str
    consequence: str | None
    modification: str | None
    voted: tuple[str, ...]
    ballots: tuple[Ballot, ...]
    verdict: Verdict | None
    ruled_by_gm: bool
    paid: str | None
    paused_roll: bool
    bargained: bool = True  # else it went straight to its story
    anonymous: bool = False
    fair_needs: str = ""  # said while the vote is open
    tally: Tally | None = None
    needed: Threshold = "majority"


class AnswerPrompt(Piece):
    template = "concession/_answer.html"

    name: str
    conceder: str
    accept: Choice
    reject: Choice
    modify: Move


class BallotPrompt(Piece):
    template = "concession/_ballot.html"

    question: str
    test: str
    choices: tuple[Choice, ...]
    cast: bool
    anonymous: bool = False


class NarrationPrompt(Piece):
    template = "concession/_narration.html"

    name: str
    taken_out: bool
    narrate: Move


class Opponent(Value):
    id: Id
    name: str
    party: str


class OfferForm(Part):
    template = "concession/_offer.html"

    id: str
    name: str
    opponents: tuple[Opponent, ...]
    wounds: tuple[Wound, ...]  # one of which a later offer must refer to
    offer: Move
    others: tuple[Named, ...] = ()  # this seat's other characters, who might concede instead
    without_bargaining: str | None = None
    setback: str = "a consequence"


class GmOffer(Piece):
    template = "concession/_gm_offer.html"

    character: Id


def board(audience: Audience, concession: Negotiation) -> ConcessionBoard:
    state, offer = audience.state, concession.offer
    decided = concession if isinstance(concession, Narrating) else None
    closed = concession if isinstance(concession, Tied | Narrating) else None
    return ConcessionBoard(
        stage=concession.stage,
        conceders=listed(map(state.name, offer.conceders)),
        opponent=state.name(offer.to),
        terms=offer.terms,
        consequence=offer.consequence,
        modification=concession.modification,
        voted=tuple(seat.name for seat in vote.have_voted(state)),
        ballots=closed.ballots if closed else (),
        verdict=decided.verdict if decided else None,
        ruled_by_gm=bool(decided and decided.ruled_by_gm),
        paid=_cost(state, decided, decided.verdict) if decided and decided.verdict else None,
        paused_roll=bool(audience.ruleset.rolling(state)),
        bargained=not (decided and decided.accepted and views_of(state).without_bargaining(state)),
        anonymous=is_anonymous(state),
        fair_needs=_FAIR_NEEDS[Settings.of(state).fair_needs],
        tally=closed.tally if closed else None,
        needed=decided.needed if decided else "majority",
    )


def offer_move(viewer: Viewer, character: Id) -> Move | None:
    """An offer to the likeliest opponent, to learn whether this character may offer at all."""
    state = viewer.state
    conflict = state.running
    if conflict is None or not conflict.has(character):
        return None
    rivals = (who for who in conflict.present if conflict.members[who] != conflict.members[character])
    opponent = next(rivals, None)
    if opponent is None:
        return None
    wounds = later_offers.qualifying(conflict, character) if character in conflict.offered else ()
    offer = answers.OfferConcession(character=character, to=opponent, terms=WORDS)
    return viewer.may(offer.model_copy(update={"consequence": wounds[-1].id}) if wounds else offer, ["terms"])


def conceders(viewer: Viewer) -> list[Id]:
    """This seat's characters who have someone to concede to, the likeliest first."""
    conflict = viewer.state.running
    if conflict is None or len(conflict.parties) < 2:
        return []
    rolling = viewer.audience.ruleset.rolling(viewer.state)
    present = filter(conflict.has, viewer.characters)
    standing_in = {who for who in viewer.characters if viewer.state.owner(who).id != viewer.seat.id}
    return sorted(present, key=lambda who: (who in standing_in, who != conflict.turn, who not in rolling))


def offer_form(viewer: Viewer, character: Id) -> OfferForm:
    state, name = viewer.state, viewer.character(character).name
    probe = offer_move(viewer, character)
    anyone = viewer.may(
        answers.OfferConcession(character=character, to=character, terms=WORDS), ["terms", "to"]
    )
    if probe is None:
        return OfferForm(f"offer-{character}", name, (), (), anyone)
    conflict = state.conflict
    parties = conflict.members
    rivals = [who for who in conflict.present if parties[who] != parties[character]]
    rolling = viewer.audience.ruleset.rolling(state)
    wounds = later_offers.qualifying(conflict, character) if character in conflict.offered else ()
    rivals.sort(key=lambda who: (who not in rolling, who != conflict.turn))
    return OfferForm(
        f"offer-{character}",
        name,
        tuple(Opponent(who, state.name(who), parties[who]) for who in rivals),
        tuple({wound.name: wound for wound in wounds}.values()),
        anyone.but(reason=probe.reason),
        tuple(Named(who, state.name(who)) for who in conceders(viewer) if who != character),
        views_of(state).without_bargaining(state),
        later_offers.setback(viewer.audience.ruleset, state),
    )


def prompts(viewer: Viewer, concession: Negotiation, characters: Sequence[Id]) -> Iterator[Part]:
    """What these characters can say to the negotiation."""
    state, offer = viewer.state, concession.offer
    p, q = state.name(offer.by), state.name(offer.to)
    identity = f"{concession.stage}-{offer.id}"
    conceders = with_verb([state.name(who) for who in offer.conceders], "is", "are")
    if isinstance(concession, Offered):
        if offer.to in characters:
            accept = viewer.may(answers.Accept(character=offer.to))
            reject = viewer.may(answers.Reject(character=offer.to))
            yield AnswerPrompt(
                identity,
                q,
                p,
                Choice("Accept", accept, f"{conceders} Taken Out. No point moves.", "primary"),
                Choice("Reject", reject, f"The table votes. If it was fair, {q} pays {p} a fate point."),
                viewer.may(answers.Modify(character=offer.to, terms=WORDS), ["terms"]),
            )
        signing = viewer.prompt(
            f"sign-{offer.id}", f"Until {q} answers", _signatures(viewer, concession, characters)
        )
        if signing.choices:
            yield signing
    elif isinstance(concession, Modified) and offer.by in characters:
        accept = viewer.may(answers.AcceptModification(character=offer.by))
        reject = viewer.may(answers.RejectModification(character=offer.by))
        choices = (
            Choice(
                "Accept",
                accept,
                f"{conceders} Taken Out on both sets of terms. {p} keeps the point.",
                "primary",
            ),
            Choice("Reject", reject, f"The table votes. If it was fair, {p}'s new point goes to the bank."),
        )
        yield Prompt(identity, f"{p}, do you accept the modification?", choices, urgent=True)
    elif isinstance(concession, Narrating) and offer.by in characters:
        narrate = viewer.may(answers.Narrate(character=offer.by, text=WORDS), ["text"])
        yield NarrationPrompt(identity, p, concession.accepted, narrate)


def seat_prompts(viewer: Viewer, concession: Negotiation) -> Iterator[Part]:
    """What is asked of the person rather than a character: a ballot, or the GM's ruling."""
    state, identity = viewer.state, concession.offer.id
    question = f"Was the {'modification' if concession.modification else 'offer'} fair?"
    test = (_MODIFICATION_TEST if concession.modification else _OFFER_TEST).format(
        p=state.name(concession.offer.by)
    )

    def choices(
        command: type[vote.CastBallot | vote.CloseVote], verdicts: Sequence[Verdict], chosen: Verdict | None
    ) -> tuple[Choice, ...]:
        return tuple(
            Choice(
                one.title(),
                viewer.may(command(verdict=one)),
                _cost(state, concession, one),
                pressed=one is chosen,
            )
            for one in verdicts
        )

    if isinstance(concession, Voting):
        cast, own = viewer.seat.id in state.table.ballots, vote.own_ballot(state, viewer.seat.id)
        ballot = choices(vote.CastBallot, (*vote.verdicts(concession), Verdict.ABSTAIN), own)
        yield BallotPrompt(f"ballot-{identity}", question, test, ballot, cast, is_anonymous(state))
        if viewer.seat.is_gm:
            close = Choice("Close the vote now", viewer.may(vote.CloseVote()), _closing_early(state))
            yield Prompt(f"close-{identity}", "", (close,))
    elif isinstance(concession, Tied) and viewer.seat.is_gm:
        rulings = choices(vote.CloseVote, vote.verdicts(concession), None)
        yield BallotPrompt(
            f"ruling-{identity}", f"It is level, so you rule. {question}", test, rulings, False
        )


def _closing_early(state: State) -> str:
    note = f"without {listed((seat.name for seat in vote.yet_to_vote(state)), most=4)}"
    match vote.have_voted(state):
        case [only] if is_anonymous(state):
            return f"{note}; it will be plain how {only.name} voted"
    return note


def _signatures(viewer: Viewer, offered: Offered, characters: Sequence[Id]) -> Iterator[Choice]:
    state, offer = viewer.state, offered.offer
    conflict = state.conflict
    for who in (
        sorted(characters, key=lambda who: who != offer.by) if len(characters) > MOST_CHOICES else characters
    ):
        name = state.name(who)
        if who in offer.conceders:
            label = "Withdraw the offer" if who == offer.by else f"Take {name}'s name off"
            yield Choice(label, viewer.may(answers.Withdraw(character=who)), "It then does not count.")
        elif conflict.has(who) and conflict.members[who] == conflict.members[offer.by]:
            note = f"{name} shares {state.name(offer.by)}'s fate."
            yield Choice(f"Sign for {name}", viewer.may(answers.Sign(character=who)), note)


def _cost(state: State, concession: Negotiation, verdict: Verdict) -> str:
    if verdict is Verdict.ABSTAIN:
        return "not counted"
    if ends := vote.payment(concession, verdict):
        return f"{account_name(state, ends[0])} pays {account_name(state, ends[1])} a fate point"
    return (
        f"{state.name(concession.offer.by)} keeps the point" if concession.modification else "no point moves"
    )
