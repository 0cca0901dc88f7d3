"""Which pictures a seat may fetch, and so may put on something."""

from functools import partial

from app.rules.engine.fields import leaves
from app.rules.engine.log import Entry
from app.rules.state import Seat
from app.store import pictures
from app.store.derived import Derived
from app.store.inserts import Write
from app.views.showings import TABLE


def access_of(seat: Seat) -> pictures.Access | None:
    """None for a GM, who sees them all. What was once shown stays so, because the replay shows it again."""
    return None if seat.is_gm else pictures.Access(seat.id, (TABLE, seat.id))


def using(campaign: str, actor: Seat, entry: Entry, rows: Derived) -> list[Write]:
    """The step that checks and keeps the pictures that an entry puts on things, if there are any."""
    shown = {row.picture for row in rows.showings}
    named = shown and shown.intersection(leaf.text for event in entry.events for leaf in leaves(event))
    if not named:
        return []
    return [partial(pictures.use, campaign=campaign, ids=named, access=access_of(actor), seq=entry.seq)]
