"""What each review makes of each feature: the unit that every analysis counts."""

from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True, slots=True)
class Verdicts:
    """Months are counted from January of the year 0. An unknown month or rating is NaN."""

    rows: pd.DataFrame  # one for each review and feature: subject, feature, sign, month, rating
    ratings: pd.DataFrame  # by subject, of all its rated reviews: count, sum, squares
    months: pd.Series[float]  # of the verdicts on every feature, not only those in `rows`
