"""A forecast's figures: how often each thing happened in so many runs."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from app.rules import limits
from app.rules.values import Amount, CharacterId, Count, Seq, Value


class Forecast(Value):
    runs: Count
    wins: Annotated[tuple[Amount, ...], Field(max_length=limits.IN_CONFLICT)]  # in the order of the Parties
    taken_out: Annotated[Mapping[CharacterId, Amount], Field(max_length=limits.FORECAST_CHARACTERS)]
    first_round: Seq
    # The runs that ended in `first_round`, in the one after it, and so on.
    endings: Annotated[tuple[Amount, ...], Field(max_length=limits.FORECAST_ROUNDS)]

    @property
    def adds_up(self) -> bool:
        return max(sum(self.wins), *self.taken_out.values(), 0) <= self.runs == sum(self.endings)


class ShownForecast(Value):
    forecast: Forecast
    settings: Mapping[str, bool | str]  # that it was made under, since an undo does not bring them back
