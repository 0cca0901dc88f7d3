"""The stages of a concession. Each is a type that has only the fields known at that stage."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from app.rules import limits
from app.rules.values import Amount, Id, Name, Text, Value, Words

Terms = Annotated[Text, Words("A concession's terms")]
VoterName = Annotated[Name, Words("A voter's name")]
Threshold = Literal["majority", "two_thirds", "everyone"]


class Verdict(StrEnum):
    FAIR = "fair"
    UNFAIR = "unfair"
    FRIVOLOUS = "frivolous"
    ABSTAIN = "abstain"


class Ballot(Value):
    seat: Id
    name: VoterName
    verdict: Verdict


class Tally(Value):
    """All that is told of an anonymous vote. `voters` are in the order of their seats."""

    voters: Annotated[tuple[Id, ...], Field(max_length=limits.SEATS)]
    fair: Amount
    unfair: Amount
    frivolous: Amount
    abstain: Amount

    @property
    def counts(self) -> list[tuple[Verdict, int]]:
        """Of each verdict that anyone gave."""
        return [(verdict, count) for verdict in Verdict if (count := getattr(self, verdict))]


class Offer(Value):
    id: Id
    by: Id
    to: Id
    terms: Text
    consequence: Name | None
    # The offerer and the allies who signed, each with how many consequences the conflict had seen by then.
    conceders: Mapping[Id, int]


class Offered(Value):
    offer: Offer
    modification: None = None
    stage: Literal["offered"] = "offered"


class Modified(Value):
    offer: Offer
    modification: Text
    stage: Literal["modified"] = "modified"


class Voting(Value):
    offer: Offer
    modification: Text | None
    stage: Literal["voting"] = "voting"


class Tied(Value):
    offer: Offer
    modification: Text | None
    ballots: tuple[Ballot, ...]
    stage: Literal["tied"] = "tied"
    tally: Tally | None = None  # in place of the ballots, if they were anonymous


class Narrating(Value):
    offer: Offer
    modification: Text | None
    ballots: tuple[Ballot, ...] = ()
    verdict: Verdict | None = None
    ruled_by_gm: bool = False
    stage: Literal["narrating"] = "narrating"
    tally: Tally | None = None
    needed: Threshold = "majority"  # for Fair, when the vote closed

    @property
    def accepted(self) -> bool:
        """Only a rejection goes to a vote."""
        return self.verdict is None


Negotiation = Offered | Modified | Voting | Tied | Narrating
