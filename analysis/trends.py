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
from oprank.analysis.onset import onsets
from oprank.analysis.periods import periods_of, placed_in
from oprank.records.choices import Step
from oprank.records.verdicts import Verdicts, is_low


def changes(verdicts: Verdicts, since: int) -> pd.DataFrame:
    """How each feature's share of complaints moved from before the day `since` to after."""
    rows = verdicts.rows[verdicts.rows["day"].notna()]
    is_recent, complains = rows["day"] >= since, (rows["sign"] < 0).astype(float)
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
        earlier_share=found["level"] - found["difference"],
        recent_share=found["level"],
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


def with_onsets(
    table: pd.DataFrame, key: str, hits: pd.DataFrame, among: pd.DataFrame
) -> pd.DataFrame:
    """Adds the day on which each marked change `began`. Frames name their topics under `key`."""
    marked = table[table["mark"].notna()]
    names = pd.Index(marked[key].astype(str))

    def of_marked(rows: pd.DataFrame) -> pd.DataFrame:
        if key not in rows:
            return rows
        rows = rows[rows[key].isin(names)]
        return rows.assign(topic=rows[key].cat.set_categories(names))

    began = onsets(of_marked(hits), of_marked(among), np.sign(marked["change"]))
    return table.assign(began=pd.Series(began, marked.index, object))


def history(verdicts: Verdicts, step: Step) -> pd.DataFrame:
    """One feature's verdicts in every period from the first to the last, empty ones included."""
    rows = verdicts.rows
    periods = periods_of(rows["day"], step)
    counts = count_by(rows.assign(start=placed_in(periods, rows["day"])), "start")
    return with_volume(periods, with_share(counts), verdicts.reviews)


def with_volume(periods: pd.DataFrame, counts: pd.DataFrame, reviews: pd.DataFrame) -> pd.DataFrame:
    """Each period's counts, then the `total` of its reviews and their mean `rating`."""
    ratings = reviews["rating"].groupby(placed_in(periods, reviews["day"]), observed=False)
    volume = pd.DataFrame({"total": ratings.size(), "rating": ratings.mean()})
    parts = (periods, counts.drop(columns="total", errors="ignore"), volume)
    return pd.concat([part.reset_index(drop=True) for part in parts], axis=1)


def overall_history(reviews: pd.DataFrame, step: Step) -> pd.DataFrame:
    """How many of each period's reviews are `rated`, and `low_rated`."""
    periods, rating = periods_of(reviews["day"], step), reviews["rating"]
    flags = pd.DataFrame({"rated": rating.notna(), "low_rated": is_low(rating)})
    counts = flags.groupby(placed_in(periods, reviews["day"]), observed=False).sum()
    return with_volume(periods, counts, reviews)
