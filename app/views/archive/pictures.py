"""Charts, as one small plot for each character or player, all to one scale. Places are percentages."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from app.rules.state import Seat, Visibility
from app.rules.values import Id, Value
from app.views.archive.highlights import Level, Levels
from app.views.part import Part
from app.views.roll_stats import RollStats
from app.views.words import counted, figure

_DOTTED = 16  # points on a line, beyond which it has no dots


class Tick(Value):
    place: float
    label: str


class Point(Value):
    x: float
    y: float


class Plot(Value):
    title: str
    caption: str
    colour: int
    strokes: tuple[tuple[Point, ...], ...]
    dots: tuple[Point, ...] = ()
    bars: tuple[Point, ...] = ()  # the middle of each one's top


class Picture(Part):
    template = "archive/_picture.html"

    id: str
    title: str
    note: str
    plots: tuple[Plot, ...]
    x_ticks: tuple[Tick, ...]
    y_ticks: tuple[Tick, ...]
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class Series(Value):
    name: str
    colour: int
    values: tuple[int | None, ...]
    caption: str


def levels_by_round(
    rounds: Sequence[Levels], seat: Seat, annals: RollStats, round_name: str
) -> Picture | None:
    """Each figure is there only if this seat could read the sheet at the time."""
    seen: dict[Id, dict[int, Level]] = {}
    gone: set[Id] = set()
    for index, one in enumerate(rounds):
        for level in one.levels:
            readable = seat.is_gm or level.visibility is Visibility.OPEN or level.seat == seat.id
            if readable and not (level.out and level.character in gone):
                seen.setdefault(level.character, {})[index] = level
        gone = {level.character for level in one.levels if level.out}
    if not seen:
        return None

    def series(levels: Mapping[int, Level]) -> Series:
        last = levels[max(levels)]
        values = tuple(levels[index].left if index in levels else None for index in range(len(rounds)))
        return Series(last.name, last.colour, values, f"{last.left}/{last.most}{', out' if last.out else ''}")

    labels = ["End" if one.round is None else str(one.round or "Start") for one in rounds]
    most = max(level.most for levels in seen.values() for level in levels.values())
    veiled = "" if seat.is_gm else " Veiled characters are left out."
    each = f"each of the latest {round_name}s" if (rounds[0].round or 0) > 1 else f"each {round_name}"
    title, note = f"{annals.level_name} by {round_name}", f"As {each} began.{veiled}"
    return lines("levels", title, note, round_name, labels, list(map(series, seen.values())), most)


def lines(
    id: str, title: str, note: str, axis: str, labels: Sequence[str], series: Sequence[Series], most: int = 1
) -> Picture:
    """A label may go on after a comma, with detail that only the table has room for."""
    values = [value for one in series for value in one.values if value is not None]
    low, high = min(0, *values), max(1, most, *values)

    def x(index: int) -> float:
        return round(100 * index / (len(labels) - 1), 1) if labels[1:] else 50

    def plot(one: Series) -> Plot:
        strokes: list[list[Point]] = [[]]
        for index, value in enumerate(one.values):
            if value is None:
                strokes.append([])
            else:
                strokes[-1].append(Point(x(index), _height(value, low, high)))
        drawn = tuple(tuple(stroke) for stroke in strokes if stroke)
        dots = (dot for stroke in drawn for dot in (stroke if len(labels) <= _DOTTED else stroke[-1:]))
        return Plot(one.name, one.caption, one.colour, drawn, tuple(dots))

    short = [label.partition(",")[0] for label in labels]
    ticked = range(len(short)) if len("".join(short)) <= 13 else (0, len(short) - 1)
    return Picture(
        id,
        title,
        note,
        tuple(map(plot, series)),
        tuple(Tick(x(index), short[index]) for index in dict.fromkeys(ticked)),
        tuple(Tick(_height(value, low, high), figure(value)) for value in sorted({low, 0, high})),
        (axis, *(one.name for one in series)),
        tuple(
            (label, *("" if value is None else figure(value) for value in row))
            for label, *row in zip(labels, *(one.values for one in series), strict=True)
        ),
    )


def dice(players: Iterable[tuple[str, Counter[int]]], annals: RollStats) -> Picture | None:
    """Bars for the share of a player's throws that came to each sum, and a line for fair dice."""
    thrown, spread = list(players), annals.spread
    if not thrown:
        return None
    shares = [count / times.total() for _, times in thrown for count in times.values()]
    top = min(100, 10 * int(10 * max(float(max(spread.values())), *shares) + 1))
    places = {total: round(100 * (index + 0.5) / len(spread), 1) for index, total in enumerate(spread)}

    def points(share: Mapping[int, float]) -> tuple[Point, ...]:
        return tuple(Point(places[total], _height(100 * share[total], 0, top)) for total in spread)

    fair = points({total: float(chance) for total, chance in spread.items()})

    def plot(colour: int, name: str, times: Counter[int]) -> Plot:
        caption = (
            f"{counted(times.total(), 'throw')}, average {_decimal(sum(times.elements()) / times.total())}"
        )
        bars = points({total: times[total] / times.total() for total in spread})
        return Plot(name, caption, colour % 6 + 1, (fair,), bars=bars)

    def row(total: int) -> tuple[str, ...]:
        chance = float(spread[total])
        cells = (f"{times[total]} ({_decimal(chance * times.total())})" for _, times in thrown)
        return (figure(total), f"{chance:.1%}", *cells)

    average = figure(round(sum(total * chance for total, chance in spread.items())))
    return Picture(
        "dice",
        f"Each player's {annals.dice_name}",
        f"Bars are what was thrown. The dashed line is fair dice, which average {average}.",
        tuple(plot(index, name, times) for index, (name, times) in enumerate(thrown)),
        tuple(Tick(places[total], figure(total)) for total in list(spread)[:: len(spread) // 2]),
        (Tick(100, "0"), Tick(0, f"{top}%")),
        ("Sum", "Chance", *(f"{name}: thrown (expected)" for name, _ in thrown)),
        tuple(map(row, spread)),
    )


def _height(value: float, low: int, high: int) -> float:
    return round(100 * (high - value) / (high - low), 1)


def _decimal(number: float) -> str:
    return f"{number:z.1f}".replace("-", "−")
