"""What a measure is given, and the rows that it gives back."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeVar

T = TypeVar("T")

_COMPARE = {"at most": operator.le, "at least": operator.ge}


@dataclass(frozen=True)
class Run:
    folder: Path  # for databases
    quick: bool

    def size(self, full: T, quick: T) -> T:
        return quick if self.quick else full


@dataclass(frozen=True)
class Row:
    measure: str
    figure: str
    against: str = ""
    result: float | None = None
    unit: str = "×"
    reach: tuple[Literal["at most", "at least"], float] | None = None

    def cells(self) -> list[str]:
        result = reach = met = ""
        if self.result is not None:
            result = f"{self.result:.2f} ×" if self.unit == "×" else f"{self.result:,.0f} {self.unit}"
            if self.reach:
                bound, limit = self.reach
                reach = f"{bound} {limit:g} {self.unit}"
                met = "yes" if _COMPARE[bound](self.result, limit) else "**no**"
        return [self.measure, self.figure, self.against, result, reach, met]


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{2 if seconds < 0.1 else 0}f} ms"


def line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


HEADING = "\n".join(map(line, (["Measure", "Concede", "Against", "Result", "Reach", "Met"], ["---"] * 6)))
