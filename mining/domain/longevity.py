"""Equation 7 of Lima and Sichman: how much each orientation's share moves over time."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oprank.records.choices import Period
from oprank.records.columns import Places
from oprank.records.domain import MONTHS_IN

_MOST_PERIODS = 24


class Movement(NamedTuple):
    """A row for each group of opinions."""

    changes: NDArray[np.float64]  # for each orientation; its longevity is minus this
    steps: Places
    support: Places


def choose_period(months: Places) -> Period:
    """The shortest of month and quarter that covers the dates in 24 periods, else year."""
    span = np.ptp(months) if len(months) else 0
    fitting = (period for period, length in MONTHS_IN.items() if span < length * _MOST_PERIODS)
    return next(fitting, "year")


def movement(groups: Places, counts: Places, count: int) -> Movement:
    """From the opinions of each orientation in each period that has any, by group and in order."""
    totals = counts.sum(axis=1)
    shares = counts / totals[:, None]
    before = np.flatnonzero(groups[1:] == groups[:-1])
    group, moves = groups[before], np.abs(shares[before] - shares[before + 1])
    return Movement(
        changes=np.column_stack([np.bincount(group, move, count) for move in moves.T]).round(9)
        * 1.0,
        steps=np.bincount(group, minlength=count),
        support=np.bincount(group, np.minimum(totals[before], totals[before + 1]), count).astype(
            int
        ),
    )
