"""Subjects, or segments, side by side. Rows and reviews name theirs under `side`."""

import numpy as np
import pandas as pd

from oprank.analysis.counting import count_by
from oprank.analysis.excess import Cases, excess
from oprank.analysis.inference import FALSE_DISCOVERY_RATE, FEWEST_REVIEWS, q_values, with_share
from oprank.records.verdicts import Verdicts


def comparison(verdicts: Verdicts, side: str = "subject") -> pd.DataFrame:
    """A row for each feature and side, whose share of complaints is set against the others'."""
    rows = verdicts.rows
    counts = count_by(rows, "feature", side)
    return marked_against_the_rest(counts, rows[rows["sign"] < 0], rows)


def marked_against_the_rest(
    counts: pd.DataFrame, hits: pd.DataFrame, among: pd.DataFrame
) -> pd.DataFrame:
    """`mark` is `better` or `worse` where a side's difference is not noise.

    `counts` has every topic and side. Segments are compared within subjects, so that none is
    blamed for the products that its reviews happen to be of.
    """
    key, side = map(str, counts.index.names)
    topics, sides = (len(hits[name].cat.categories) for name in (key, side))

    def cases(rows: pd.DataFrame) -> Cases:
        found = Cases.of(rows, rows[side].cat.codes, key if key in rows else None)
        return found._replace(subject=found.subject * (side != "subject"))

    found = excess(cases(hits), cases(among), topics, sides)
    table = with_share(counts)
    own = table[["negative", "reviews"]]
    rest = own.groupby(level=0).transform("sum") - own
    enough = (own["reviews"] >= FEWEST_REVIEWS) & (rest["reviews"] >= FEWEST_REVIEWS)
    p = pd.Series(np.minimum(2 * np.minimum(*found.chances()), 1).ravel(), table.index)
    # Two sides give each test twice, which leaves the adjusted values as they were.
    table["q"] = q_values(p[enough])
    worse = table["negative_share"] > rest["negative"] / rest["reviews"]
    # A mark that the plain shares contradict would only puzzle.
    is_real = (table["q"] < FALSE_DISCOVERY_RATE) & (worse == (found.surprise().ravel() > 0))
    marks = pd.Series(np.where(worse, "worse", "better"), table.index)
    return table.assign(mark=marks.where(is_real)).reset_index()
