"""Equation 7 of Lima and Sichman: how much each orientation's share moves over time."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from oprank.records.choices import Period
from oprank.records.domain import MONTHS_IN

_MOST_PERIODS = 24


class Movement(NamedTuple):
    changes: list[float]  # for each orientation; its longevity is minus this
    steps: int
    support: int


def choose_period(months: Collection[str]) -> Period:
    """The shortest of month and quarter that covers the dates in 24 periods, else year."""
    span = (
        period_number(max(months), "month") - period_number(min(months), "month") if months else 0
    )
    fitting = (period for period, length in MONTHS_IN.items() if span < length * _MOST_PERIODS)
    return next(fitting, "year")


def period_number(month: str, period: Period) -> int:
    """Counts periods, for a month written as 2024-03."""
    return (int(month[:4]) * 12 + int(month[5:]) - 1) // MONTHS_IN[period]


def movement(counts: Mapping[int, Sequence[int]]) -> Movement:
    """From the opinions of each orientation in each period that has any."""
    changes, support = [0.0, 0.0, 0.0], 0
    for before, after in pairwise(counts[period] for period in sorted(counts)):
        total_before, total_after = sum(before), sum(after)
        support += min(total_before, total_after)
        for place, (earlier, later) in enumerate(zip(before, after, strict=True)):
            changes[place] += abs(earlier / total_before - later / total_after)
    return Movement([round(change, 9) for change in changes], max(len(counts) - 1, 0), support)
