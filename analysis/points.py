"""The analyst's questions about points. Each share is of all the reviews that were mined."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import pandas as pd

from oprank.analysis import trends
from oprank.analysis.comparison import marked_against_the_rest
from oprank.analysis.inference import FEWEST_REVIEWS, difference_within_subjects, with_share
from oprank.analysis.periods import periods_of, placed_in, step_for
from oprank.analysis.priorities import priorities as by_cost
from oprank.records.choices import Step
from oprank.records.verdicts import Mentions, Verdicts, is_low

_AS_A_SHARE_OF_ALL = {"reviews": "total", "negative": "reviews", "negative_share": "share"}
_PERIODS_OF_A_COURSE, _LEAST_SHARE_OF_THE_BUSIEST = 16, 0.03
_OPPOSITE = {"worse": "better", "better": "worse"}


class Coverage(NamedTuple):
    """How many reviews there are, and how many of them make one of some points."""

    total: int
    covered: int
    low_rated: int
    low_rated_covered: int


def sizes(mentions: Mentions) -> pd.DataFrame:
    """The points that are made, with their reviews' number, share and mean rating; most first."""
    points, rating = mentions.rows["point"].cat, mentions.rows["rating"].to_numpy()
    reviews, rated, stars = (
        np.bincount(points.codes, weights, len(points.categories))
        for weights in (None, ~np.isnan(rating), np.nan_to_num(rating))
    )
    columns = {
        "point": points.categories,
        "reviews": reviews,
        "share": reviews / max(len(mentions.reviews), 1),
        "rating": stars / np.where(rated, rated, np.nan),
    }
    return pd.DataFrame(columns)[reviews > 0].sort_values(
        ["reviews", "point"], ascending=[False, True]
    )


def coverage(mentions: Mentions, points: Collection[str]) -> Coverage:
    rows, reviews = mentions.rows, mentions.reviews
    is_covered = reviews.index.isin(rows["review"][rows["point"].isin(points)])
    low = is_low(reviews["rating"])
    counts = (int(flags.sum()) for flags in (is_covered, low, low & is_covered))
    return Coverage(len(reviews), *counts)


def priorities(mentions: Mentions) -> pd.DataFrame:
    rows = mentions.rows.rename(columns={"point": "feature"})
    return by_cost(Verdicts(rows, mentions.reviews)).rename(columns={"feature": "point"})


def comparison(mentions: Mentions, praise: Collection[str], side: str = "subject") -> pd.DataFrame:
    """A row for each point and side. More of a point is `worse`, unless it is `praise`."""
    made = mentions.rows.groupby(["point", side], observed=False).size()
    totals = mentions.reviews[side].value_counts().reindex(made.index.get_level_values(side))
    counts = pd.DataFrame({"negative": made, "reviews": totals.to_numpy()})
    table = marked_against_the_rest(counts, mentions.rows, mentions.reviews)
    return _turned(table.rename(columns=_AS_A_SHARE_OF_ALL), praise)


def changes(mentions: Mentions, since: int, praise: Collection[str]) -> pd.DataFrame:
    """How each point's share of reviews moved within subjects, from before `since` to after."""

    def counted(rows: pd.DataFrame, *keys: str) -> pd.DataFrame:
        flags = pd.DataFrame({"earlier": rows["day"] < since, "recent": rows["day"] >= since})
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


def history(mentions: Mentions, step: Step) -> pd.DataFrame:
    """Of one point, in every period that has reviews or lies between two that have."""
    periods = periods_of(mentions.reviews["day"], step)
    made, totals = (
        placed_in(periods, rows["day"]).value_counts(sort=False)
        for rows in (mentions.rows, mentions.reviews)
    )
    counts = with_share(pd.DataFrame({"reviews": totals, "negative": made}))
    return trends.with_volume(periods, counts.rename(columns=_AS_A_SHARE_OF_ALL), mentions.reviews)


def courses(mentions: Mentions, points: list[str]) -> tuple[list[list[float | None]], list[str]]:
    """Each point's share in the latest periods, or None where reviews are too few; their names."""
    days = mentions.reviews["day"]
    periods = periods_of(days, step_for(days)).tail(_PERIODS_OF_A_COURSE)
    point = mentions.rows["point"].cat.set_categories(points).cat.codes.to_numpy()
    period = placed_in(periods, mentions.rows["day"][point >= 0]).cat.codes.to_numpy()
    made = np.zeros((len(points), len(periods) + 1), int)
    np.add.at(made, (point[point >= 0], period), 1)
    totals = placed_in(periods, days).value_counts(sort=False).tolist()
    enough = max(FEWEST_REVIEWS, max(totals, default=0) * _LEAST_SHARE_OF_THE_BUSIEST)
    return [
        [
            count / total if total >= enough else None
            for count, total in zip(row, totals, strict=True)
        ]
        for row in made[:, :-1].tolist()
    ], list(periods["period"])


def _turned(table: pd.DataFrame, praise: Collection[str]) -> pd.DataFrame:
    marks = table["mark"].astype(object)
    return table.assign(mark=marks.mask(table["point"].isin(praise), marks.map(_OPPOSITE)))
