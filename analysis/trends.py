"""How verdicts change over time."""

import numpy as np
import pandas as pd

from oprank.analysis.counting import count_by
from oprank.analysis.inference import (
    FALSE_DISCOVERY_RATE,
    difference_within_subjects,
    q_values,
    sums,
    with_share,
)
from oprank.records.choices import Period
from oprank.records.domain import MONTHS_IN
from oprank.records.verdicts import Verdicts

_EARLIER_SHARE = 2 / 3


def month_name(month: float) -> str:
    return f"{int(month) // 12:04d}-{int(month) % 12 + 1:02d}"


def first_recent_month(months: pd.Series[float]) -> int | None:
    """Where about the newest third of them begins. None if they span under two months."""
    later = months[months > months.min()]
    if later.empty:
        return None
    return max(int(months.quantile(_EARLIER_SHARE, interpolation="higher")), int(later.min()))


def changes(verdicts: Verdicts, since: int) -> pd.DataFrame:
    """How each feature's share of complaints moved from before the month `since` to after."""
    rows = verdicts.rows[verdicts.rows["month"].notna()]
    is_recent, complains = rows["month"] >= since, (rows["sign"] < 0).astype(float)
    group = sums(complains[is_recent], rows)
    found = difference_within_subjects(group, sums(complains, rows).reindex(group.index))

    earlier, recent = count_by(rows[~is_recent], "feature"), count_by(rows[is_recent], "feature")
    table = pd.DataFrame(
        {
            "earlier_reviews": earlier["reviews"],
            "earlier_negative": earlier["negative"],
            "recent_reviews": recent["reviews"],
            "recent_negative": recent["negative"],
        }
    )
    return surest_first(
        with_marks(table[earlier["reviews"] + recent["reviews"] > 0], found), "feature"
    )


def with_marks(table: pd.DataFrame, found: pd.DataFrame) -> pd.DataFrame:
    """Adds the differences that were found. A rise is `worse`, unless it may be noise."""
    table = table.assign(
        change=found["difference"],
        change_low=found["low"],
        change_high=found["high"],
        q=q_values(found["p"]),
    )
    marks = pd.Series(np.where(table["change"] > 0, "worse", "better"), table.index)
    return table.assign(mark=marks.where(table["q"] < FALSE_DISCOVERY_RATE)).reset_index()


def surest_first(table: pd.DataFrame, name: str) -> pd.DataFrame:
    """Those marked `worse`, then those marked `better`, then the rest in their own order."""
    table = table.assign(surest=table["q"].where(table["mark"].notna()))
    ordered = table.sort_values(["mark", "surest", name], ascending=[False, True, True])
    return ordered.drop(columns="surest")


def history(rows: pd.DataFrame, period: Period) -> pd.DataFrame:
    """The verdicts of every period from the first to the last, empty ones included."""
    length, dated = MONTHS_IN[period], rows[rows["month"].notna()]
    starts = (dated["month"] // length * length).astype(int)
    every = range(starts.min(), starts.max() + 1, length) if len(starts) else range(0)
    counts = count_by(dated.assign(start=starts), "start").reindex(every, fill_value=0)
    bounds = pd.DataFrame(
        {
            "period": [_period_name(start, period) for start in every],
            "since": [month_name(start) for start in every],
            "until": [month_name(start + length - 1) for start in every],
        }
    )
    return bounds.join(with_share(counts).reset_index(drop=True))


def _period_name(start: int, period: Period) -> str:
    year = month_name(start)[:4]
    names = {"month": month_name(start), "quarter": f"{year} Q{start % 12 // 3 + 1}", "year": year}
    return names[period]
