"""Standing orders as the table keeps them. They are not play, so no undo takes one back."""

from collections.abc import Mapping

from app.rules.values import Id, Value

THE_GMS = ""  # in place of a character: the orders of all the GM's characters that have none of their own


class GivenOrders(Value):
    seat: Id | None  # the character's, at the time. They lapse when it changes hands
    fields: Mapping[str, bool | str | None]  # of the ruleset's `Orders`
