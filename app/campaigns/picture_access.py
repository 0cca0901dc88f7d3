"""Which pictures a seat may fetch, and so may put on something."""

from functools import partial

from app.rules.engine.fields import leaves
from app.rules.engine.log import Transition
from app.rules.state import Seat
from app.store import pictures
from app.store.derived import Derived
from app.store.inserts import Write
from app.views.showings import TABLE, showings


def access_of(seat: Seat) -> pictures.Access | None:
    """None for a GM, who sees them all. What was once shown stays so, because the replay shows it again."""
    return None if seat.is_gm else pictures.Access(seat.id, (TABLE, seat.id))


def using(campaign: str, actor: Seat, passage: Transition, rows: Derived) -> list[Write]:
    """The step that checks and keeps the pictures that a command puts on things, if there are any."""
    if not rows.showings:
        return []
    entry, access = passage.entry, access_of(actor)
    named = {leaf.text for event in entry.events for leaf in leaves(event)}
    in_sight = (one for one in showings(passage.before) if not access or one.audience in access.audiences)
    new = named.intersection(row.picture for row in rows.showings) - {one.picture for one in in_sight}
    return [partial(pictures.use, campaign=campaign, ids=new, access=access, seq=entry.seq)] if new else []
