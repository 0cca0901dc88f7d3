"""The stunts in a roll's form. A tied one comes ticked, and counts only if the roll suits it."""

from collections.abc import Iterator, Sequence

from app.rules.fate.state import RolledAs, Stunt, StuntTie
from app.rules.values import Id
from app.views.caches import cached
from app.views.fate.gear_words import when
from app.views.part import Part

DECLARED: tuple[RolledAs, ...] = ("overcome", "advantage", "attack")


class TiedStunt(Stunt):
    tie: StuntTie | None = None
    note: str = ""  # when it counts, in a form that cannot tell yet


class StuntPicks(Part):
    """Fetched again as the form's skill and action change."""

    template = "fate/_stunt_picks.html"

    id: Id  # of the prompt
    stunts: tuple[Stunt, ...]


@cached
def offered(
    stunts: Sequence[Stunt], ties: Sequence[StuntTie], actions: Sequence[RolledAs]
) -> tuple[Stunt, ...]:
    """Those with a bonus, the tied ones first, without any that are tied to other actions."""
    by_stunt = {tie.stunt: tie for tie in ties}

    def tied() -> Iterator[TiedStunt]:
        for stunt in stunts:
            if (
                stunt.bonus
                and (tie := by_stunt.get(stunt.id))
                and any(tie.suits(None, one) for one in actions)
            ):
                note = when(tie if actions[1:] else tie.but(actions=()))
                yield TiedStunt(stunt.id, stunt.name, "", stunt.bonus, tie, note)

    return (*tied(), *(stunt for stunt in stunts if stunt.bonus and stunt.id not in by_stunt))


def suits(stunt: Stunt, skill: str | None, action: RolledAs) -> bool:
    """An untied stunt suits any roll that its player says it does."""
    return not (isinstance(stunt, TiedStunt) and stunt.tie) or stunt.tie.suits(skill, action)


def following(id: Id, stunts: Sequence[Stunt], skill: str | None, action: RolledAs) -> StuntPicks:
    """A tied stunt that does not suit the roll is unticked, and can be ticked as an untied one can."""

    def shown(stunt: Stunt) -> Stunt:
        if not isinstance(stunt, TiedStunt):
            return stunt
        return stunt.but(note="", tie=stunt.tie if suits(stunt, skill, action) else None)

    return StuntPicks(id, tuple(map(shown, stunts)))
