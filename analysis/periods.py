"""Days, as Python's ordinals, and the weeks, months, quarters and years that they fall in."""

from datetime import date

import numpy as np
import pandas as pd

from oprank.records.choices import Step

_FREQUENCIES: dict[Step, str] = {"week": "W", "month": "M", "quarter": "Q", "year": "Y"}
# The longest span that each serves, in days.
_SPANS: dict[Step, int] = {"week": 120, "month": 730, "quarter": 2_190}


def day_name(day: float) -> str:
    return date.fromordinal(int(day)).isoformat()


def edges_of(cut: int) -> tuple[str, str]:
    """What ends before a cut and what starts with it: months, if it falls between two."""
    length = 7 if date.fromordinal(cut).day == 1 else None
    return day_name(cut - 1)[:length], day_name(cut)[:length]


def step_for(days: pd.Series[float]) -> Step:
    span = days.max() - days.min()
    return next((step for step, longest in _SPANS.items() if not span > longest), "year")


def periods_of(days: pd.Series[float], step: Step) -> pd.DataFrame:
    """All from the first of these days to the last, by the day that each starts on."""
    ends = [day_name(day) for day in (days.min(), days.max()) if not np.isnan(day)]
    periods = list(pd.period_range(ends[0], ends[1], freq=_FREQUENCIES[step])) if ends else []
    rows = {}
    for period in periods:
        first, last = period.start_time.date(), period.end_time.date()
        since, until = (day.isoformat()[: None if step == "week" else 7] for day in (first, last))
        name = since if step == "week" else str(period).replace("Q", " Q")
        rows[first.toordinal()] = name, since, until
    return pd.DataFrame.from_dict(rows, "index", columns=["period", "since", "until"])


def within(table: pd.DataFrame, first: date | None, last: date | None) -> pd.DataFrame:
    """With periods cut down to these days, so that `since` and `until` select what was counted."""
    table = table.copy()
    if first and len(table) and pd.Period(table["since"].iloc[0]).start_time.date() < first:
        table.loc[table.index[0], "since"] = first.isoformat()
    if last and len(table) and pd.Period(table["until"].iloc[-1]).end_time.date() > last:
        table.loc[table.index[-1], "until"] = last.isoformat()
    return table


def placed_in(periods: pd.DataFrame, days: pd.Series[float]) -> pd.Series[int]:
    """Each day's period, as a category; missing for a day outside them all."""
    places = np.searchsorted(periods.index, days, side="right") - 1
    if len(periods):
        last = pd.Period(periods["until"].iloc[-1]).end_time.toordinal()
        places[~(days.to_numpy() <= last)] = -1
    return pd.Series(pd.Categorical.from_codes(places, periods.index), days.index)
