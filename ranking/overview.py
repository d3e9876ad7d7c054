"""What someone should know about a subject: much discussed things, and one opinion on each."""

import numpy as np
import pandas as pd

from oprank.ranking.factors import HIGHEST
from oprank.ranking.order import Order, ahead
from oprank.records.matches import Floats, Matches
from oprank.records.names import OVERALL

# Within one feature, what many reviews say comes before what few do.
_WEIGHT_OF_THE_POINT = 0.1
_REPEATED_TOPIC = 0.05  # for each opinion on it that is ahead
_MOST_REPEATS = 4


def varied(matches: Matches, personal: Order, attention: Floats) -> Order:
    """A topic weighs its share of what is said here, plus the reader's `attention` to it."""
    names = np.where(matches.feature == OVERALL, " " + matches.point, matches.feature)
    topics, points = pd.factorize(names)[0], pd.factorize(matches.point)[0]
    is_first = ~pd.MultiIndex.from_arrays([topics, matches.review]).duplicated()
    is_bare = names == " "
    reviews = np.bincount(topics, is_first & ~is_bare)
    shares = np.maximum(reviews[topics], 1) / max(reviews.sum(), 1)
    point_sizes = np.where(matches.point == "", 1, np.bincount(points)[points])
    # Who wrote an opinion decides its place within its topic, and not which topics are shown.
    merits = pd.Series(personal.scores * point_sizes**_WEIGHT_OF_THE_POINT)
    within = merits.to_numpy() / merits.groupby(topics).transform("max").to_numpy()
    weights = within * (shares + attention)
    first = personal.rescored(HIGHEST * weights / weights.max(), personal.discounts)
    repeats = _REPEATED_TOPIC ** np.minimum(ahead(topics, first.rows), _MOST_REPEATS)
    return first.rescored(first.scores * repeats, first.discounts * repeats)
