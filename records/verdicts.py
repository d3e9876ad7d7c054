"""What reviews make of features and of points: the units that every analysis counts."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

HIGHEST_LOW_RATING = 2


@dataclass(frozen=True, slots=True)
class Verdicts:
    """A day is Python's ordinal. An unknown day or rating is NaN."""

    # One for each review and feature: the `review` as a label in `reviews`, its subject, day and
    # rating, the feature, and the sign.
    rows: pd.DataFrame
    reviews: pd.DataFrame  # all, even those with no verdict: subject, day, rating


@dataclass(frozen=True, slots=True)
class Mentions:
    """As `Verdicts`, by `point`. Rows also have the most typical `opinion`, and its `fit`."""

    rows: pd.DataFrame
    reviews: pd.DataFrame  # all that were mined


def whole_stars(ratings: pd.Series[float]) -> pd.Series[float]:
    """A rating from another scale counts under the nearest star."""
    return pd.Series(np.floor(ratings + 0.5), ratings.index)


def is_low(ratings: pd.Series[float]) -> pd.Series[bool]:
    return whole_stars(ratings) <= HIGHEST_LOW_RATING
