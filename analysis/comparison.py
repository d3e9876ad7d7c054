"""Subjects side by side."""

import numpy as np
import pandas as pd

from oprank.analysis.counting import count_by
from oprank.analysis.inference import (
    FALSE_DISCOVERY_RATE,
    FEWEST_REVIEWS,
    fisher_p,
    q_values,
    with_share,
)
from oprank.records.verdicts import Verdicts


def comparison(verdicts: Verdicts) -> pd.DataFrame:
    """A row for each feature and subject, whose share of complaints is set against the others'."""
    return marked_against_the_rest(count_by(verdicts.rows, "feature", "subject"))


def marked_against_the_rest(counts: pd.DataFrame) -> pd.DataFrame:
    """`mark` is `better` or `worse` where a subject's difference is not noise."""
    table = with_share(counts)
    own = table[["negative", "reviews"]]
    everyone = own.groupby(level=0).transform("sum")
    rest = everyone - own
    enough = (own["reviews"] >= FEWEST_REVIEWS) & (rest["reviews"] >= FEWEST_REVIEWS)
    own, everyone = own[enough], everyone[enough]
    p = fisher_p(own["negative"], own["reviews"], everyone["negative"], everyone["reviews"])
    # Two subjects give each test twice, which leaves the adjusted values as they were.
    table["q"] = q_values(p)
    worse = table["negative_share"] > rest["negative"] / rest["reviews"]
    marks = pd.Series(np.where(worse, "worse", "better"), table.index)
    return table.assign(mark=marks.where(table["q"] < FALSE_DISCOVERY_RATE)).reset_index()
