"""How the reviews as a whole changed: their number and their ratings."""

import numpy as np
import pandas as pd

from oprank.analysis.excess import Cases, Excess, as_one_subject, excess
from oprank.records.shifts import Ratings
from oprank.records.verdicts import is_low

_PLAINLY = 0.001


def ratings_of(reviews: pd.DataFrame) -> Ratings:
    rating = reviews["rating"]
    mean = None if np.isnan(rating.mean()) else float(rating.mean())
    return Ratings(len(reviews), int(rating.count()), int(is_low(rating).sum()), mean)


def low_and_rated(reviews: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    rated = reviews[reviews["rating"].notna() & reviews["day"].notna()]
    return rated[is_low(rated["rating"])], rated


def low_ratings_since(reviews: pd.DataFrame, cut: int) -> Excess:
    low, rated = (Cases.of(rows, rows["day"] >= cut) for rows in low_and_rated(reviews))
    return excess(low, rated, 1, 2).at([0], [1])


def moved_with_the_mix(reviews: pd.DataFrame, cut: int) -> bool:
    """Whether the share of low ratings plainly differs once subjects are not told apart."""
    if reviews["subject"].nunique() < 2:
        return False
    return bool(min(low_ratings_since(as_one_subject(reviews), cut).chances())[0] < _PLAINLY)
