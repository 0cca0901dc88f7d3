"""What a measure is given, and the rows that it gives back."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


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

    def cells(self) -> list[str]:
        result = ""
        if self.result is not None:
            result = f"{self.result:.2f} ×" if self.unit == "×" else f"{self.result:,.0f} {self.unit}"
        return [self.measure, self.figure, self.against, result]


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{2 if seconds < 0.1 else 0}f} ms"


def kilobytes(size: float) -> str:
    return f"{size / 1024:,.1f} KB"


def line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


HEADING = "\n".join(map(line, (["Measure", "Concede", "Against", "Result"], ["---"] * 4)))
