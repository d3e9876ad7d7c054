"""What someone should know about a subject: much discussed things, and one opinion on each."""

import numpy as np
import pandas as pd

from oprank.ranking.order import Order, ahead
from oprank.records.matches import Floats, Matches
from oprank.records.names import OVERALL

# Within one feature, what many reviews say comes before what few do.
_WEIGHT_OF_THE_POINT = 0.1
_REPEATED_TOPIC = 0.15  # for each opinion on it that is ahead
_MOST_REPEATS = 6


def varied(matches: Matches, personal: Order, attention: Floats) -> Order:
    """A topic weighs its share of what is said here, plus the reader's `attention` to it."""
    names = np.where(matches.feature == OVERALL, " " + matches.point, matches.feature)
    topics, points = pd.factorize(names)[0], pd.factorize(matches.point)[0]
    is_first = ~pd.MultiIndex.from_arrays([topics, matches.review]).duplicated()
    is_bare = names == " "
    reviews = np.bincount(topics, is_first & ~is_bare)
    shares = np.maximum(reviews[topics], 1) / max(reviews.sum(), 1)
    point_sizes = np.where(matches.point == "", 1, np.bincount(points)[points])
    weights = (shares + attention) * point_sizes**_WEIGHT_OF_THE_POINT
    first = personal.rescored(personal.scores * weights / weights.max(), personal.discounts)
    repeats = _REPEATED_TOPIC ** np.minimum(ahead(topics, first.rows), _MOST_REPEATS)
    return first.rescored(first.scores * repeats, first.discounts * repeats)
