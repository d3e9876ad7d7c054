"""What someone should know about a subject: much discussed things, and one opinion on each."""

import numpy as np
import pandas as pd

from oprank.ranking.order import Order, ahead
from oprank.records.matches import Floats, Matches
from oprank.records.names import OVERALL

_WEIGHT_OF_PROMINENCE = 0.5
# Within one feature, what many reviews say comes before what few do.
_WEIGHT_OF_THE_POINT = 0.1
_REPEATED_TOPIC = 0.3  # for each opinion on it that is ahead
_MOST_REPEATS = 12


def varied(matches: Matches, personal: Order, interest: Floats) -> Order:
    """`interest` is how many times as much as others the reader cares for each opinion's topic."""
    names = np.where(matches.feature == OVERALL, " " + matches.point, matches.feature)
    topics, points = pd.factorize(names)[0], pd.factorize(matches.point)[0]
    sizes = np.where(names == " ", 1, np.bincount(topics)[topics]) * np.nan_to_num(interest, nan=1)
    point_sizes = np.where(matches.point == "", 1, np.bincount(points)[points])
    weights = sizes**_WEIGHT_OF_PROMINENCE * point_sizes**_WEIGHT_OF_THE_POINT
    first = personal.rescored(personal.scores * weights / weights.max(), personal.discounts)
    repeats = _REPEATED_TOPIC ** np.minimum(ahead(topics, first.rows), _MOST_REPEATS)
    return first.rescored(first.scores * repeats, first.discounts * repeats)
