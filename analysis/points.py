"""The analyst's questions about points. Each share is of all the reviews that were mined."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import pandas as pd

from oprank.analysis import trends
from oprank.analysis.comparison import marked_against_the_rest
from oprank.analysis.inference import FEWEST_REVIEWS, difference_within_subjects
from oprank.analysis.priorities import priorities as by_cost
from oprank.records.choices import Period
from oprank.records.points import HIGHEST_LOW_RATING, Mentions
from oprank.records.verdicts import Verdicts

_AS_A_SHARE_OF_ALL = {"reviews": "total", "negative": "reviews", "negative_share": "share"}
_OPPOSITE = {"worse": "better", "better": "worse"}


class Coverage(NamedTuple):
    """How many reviews there are, and how many of them make one of some points."""

    total: int
    covered: int
    low_rated: int
    low_rated_covered: int


def sizes(mentions: Mentions) -> pd.DataFrame:
    """The points that are made, with their reviews' number, share and mean rating; most first."""
    table = mentions.rows.groupby("point").agg(
        reviews=("review", "size"), rating=("rating", "mean")
    )
    table.insert(1, "share", table["reviews"] / len(mentions.reviews))
    table = table.reset_index().astype({"point": str})
    return table.sort_values(["reviews", "point"], ascending=[False, True])


def coverage(mentions: Mentions, points: Collection[str]) -> Coverage:
    rows, reviews = mentions.rows, mentions.reviews
    is_covered = reviews.index.isin(rows["review"][rows["point"].isin(points)])
    is_low = reviews["rating"] <= HIGHEST_LOW_RATING
    counts = (int(flags.sum()) for flags in (is_covered, is_low, is_low & is_covered))
    return Coverage(len(reviews), *counts)


def priorities(mentions: Mentions) -> pd.DataFrame:
    rating = mentions.reviews["rating"]
    powers = pd.DataFrame({"count": rating.notna(), "sum": rating, "squares": rating**2})
    ratings = powers.groupby(mentions.reviews["subject"], observed=False).sum()
    rows = mentions.rows.rename(columns={"point": "feature"})
    table = by_cost(Verdicts(rows, ratings, mentions.reviews["month"].dropna()))
    return table.rename(columns={"feature": "point"})


def comparison(mentions: Mentions, praise: Collection[str]) -> pd.DataFrame:
    """A row for each point and subject. More of a point is `worse`, unless it is `praise`."""
    made = mentions.rows.groupby(["point", "subject"], observed=False).size()
    totals = mentions.reviews["subject"].value_counts()
    everyone = totals.reindex(made.index.get_level_values("subject")).to_numpy()
    table = marked_against_the_rest(pd.DataFrame({"negative": made, "reviews": everyone}))
    return _turned(table.rename(columns=_AS_A_SHARE_OF_ALL), praise)


def changes(mentions: Mentions, since: int, praise: Collection[str]) -> pd.DataFrame:
    """How each point's share of reviews moved within subjects, from before `since` to after."""

    def counted(rows: pd.DataFrame, *keys: str) -> pd.DataFrame:
        flags = pd.DataFrame({"earlier": rows["month"] < since, "recent": rows["month"] >= since})
        return flags.groupby([rows[key] for key in keys], observed=False).sum()

    made, totals = counted(mentions.rows, "point", "subject"), counted(mentions.reviews, "subject")
    table = made.groupby(level="point").sum()
    is_common = table.sum(axis=1) >= FEWEST_REVIEWS
    made = made[is_common.to_numpy().repeat(len(totals))].rename_axis(["feature", "subject"])
    sizes = totals.reindex(made.index.get_level_values("subject")).set_axis(made.index)

    def sums(count: pd.Series[int], hits: pd.Series[int]) -> pd.DataFrame:
        return pd.DataFrame({"count": count, "sum": hits, "squares": hits}, dtype=float)

    found = difference_within_subjects(
        sums(sizes["recent"], made["recent"]), sums(sizes.sum(axis=1), made.sum(axis=1))
    )
    table = table[table.sum(axis=1) > 0]
    table.insert(1, "earlier_total", totals["earlier"].sum())
    table = trends.with_marks(table.assign(recent_total=totals["recent"].sum()), found)
    return trends.surest_first(_turned(table, praise), "point")


def history(made: pd.Series[float], months: pd.Series[float], period: Period) -> pd.DataFrame:
    """From the months of the reviews that make one point, and of all reviews."""
    is_counted = months.groupby(months).cumcount() < months.map(made.value_counts())
    rows = pd.DataFrame({"month": months, "sign": np.where(is_counted, -1, 0)})
    table = trends.history(rows, period)
    return table.drop(columns=["positive", "neutral"]).rename(columns=_AS_A_SHARE_OF_ALL)


def _turned(table: pd.DataFrame, praise: Collection[str]) -> pd.DataFrame:
    marks = table["mark"].astype(object)
    return table.assign(mark=marks.mask(table["point"].isin(praise), marks.map(_OPPOSITE)))
