"""Where the marks of a chart go, in percent of its size, so that text keeps its size anywhere."""

import math
import re
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from oprank.records.frames import Record
from oprank.records.shifts import percent

type Measure = Literal["total", "reviews", "share", "negative_share", "rating", "thumbs"]

FEW_REVIEWS = 10
_MOST_NAMES, _MOST_VALUES = 6, 16
# The count that each measure rests on.
_BASES: dict[Measure, str] = {"share": "total", "negative_share": "reviews"}
_BASES |= {"rating": "rated", "thumbs": "rated"}


class Mark(NamedTuple):
    x: float  # of its middle
    y: float
    label: str
    is_unsure: bool


class Chart(NamedTuple):
    ticks: list[tuple[float, str]]
    names: list[tuple[float, str]]
    marks: list[Mark]
    bar_width: float  # 0 for a line
    shows_values: bool


def chart(rows: Sequence[Record], measure: Measure) -> Chart:
    """One mark a period. A share of very few reviews does not stretch the scale."""
    values = [_value_of(row, measure) for row in rows]
    unsure = [measure in _BASES and row[_BASES[measure]] < FEW_REVIEWS for row in rows]
    sure = [v for v, doubt in zip(values, unsure, strict=True) if v and not doubt]
    if measure == "rating":
        ticks = [1.0, 2.0, 3.0, 4.0, 5.0]
    else:
        highest = max(sure or filter(None, values), default=1)
        ticks = _round_ticks(1 if measure == "thumbs" else highest, whole=measure not in _BASES)
    words, step = _wording_of(measure), 100 / len(rows)

    def height(value: float) -> float:
        return round(100 * max(ticks[-1] - value, 0) / (ticks[-1] - ticks[0]), 2)

    def middle(place: int) -> float:
        return round((place + 0.5) * step, 2)

    named = range(len(rows) - 1, -1, -math.ceil(len(rows) / _MOST_NAMES))
    return Chart(
        ticks=[(height(tick), re.sub(r"\.0+\b", "", words(tick))) for tick in ticks],
        names=[(middle(place), rows[place]["period"]) for place in named],
        marks=[
            Mark(middle(place), height(value), words(value), unsure[place])
            for place, value in enumerate(values)
            if value is not None
        ],
        bar_width=0 if measure in ("rating", "thumbs") else round(0.76 * step, 3),
        shows_values=len(rows) <= _MOST_VALUES,
    )


def words_for(row: Record, measure: Measure) -> str:
    value = _value_of(row, measure)
    return "" if value is None else _wording_of(measure)(value)


def _value_of(row: Record, measure: Measure) -> float | None:
    value: float | None = row["rating" if measure == "thumbs" else measure]
    return value and (value - 1) / 4 if measure == "thumbs" else value


def _wording_of(measure: Measure) -> Callable[[float], str]:
    if measure in ("total", "reviews"):
        return "{:,.0f}".format
    return "{:.1f}".format if measure == "rating" else percent


def sparkline(shares: Sequence[float | None]) -> str:
    """The points of a line in a box of 100 by 20, whose floor is zero."""
    highest = max(filter(None, shares), default=1)
    return " ".join(
        f"{100 * place / max(len(shares) - 1, 1):.1f},{20 * (1 - share / highest):.1f}"
        for place, share in enumerate(shares)
        if share is not None
    )


def _round_ticks(highest: float, *, whole: bool) -> list[float]:
    unit = 10 ** math.floor(math.log10(highest / 4))
    step = next(unit * times for times in (1, 2, 5, 10) if 4 * unit * times >= highest)
    step = max(step, 1 if whole else 0.0001)
    return [step * place for place in range(math.ceil(round(highest / step, 6)) + 1)]
