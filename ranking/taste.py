"""What a reader's own reviews tell: whose ratings are like theirs, and what they care about."""

from collections import Counter
from collections.abc import Mapping
from itertools import chain

import numpy as np
import pandas as pd

from oprank.records.matches import Floats, Matches, Reader, Texts, Total
from oprank.records.names import OVERALL

type Columns = dict[str, Floats]

# Two strangers' ratings of one subject are about a star apart.
_USUAL_GAP, _PRIOR_SUBJECTS = 1.0, 2.0
_HALF_STRICTNESS = 0.6  # stars between two people's means
_PRIOR_RATINGS = 2.0
_WEIGHT_OF = {"written": 1, "useful": 2, "named": 6}
_PRIOR_CONCERNS = 25.0
_MOST_LIFT = 8.0
_CONCERNS_THAT_A_SUBJECT_WEIGHS = 120.0


def values(matches: Matches, reader: Reader, sentences: int) -> Columns:
    """The raw values, and how many ratings the first two rest on. NaN is unknown."""
    shared, gaps = _totals(matches, reader.gaps)
    rated, stars = _totals(matches, reader.ratings)
    own_number, own_stars = reader.own_ratings
    return {
        "agreement": gaps / shared,
        "shared": shared,
        "strictness": np.abs(stars / rated - own_stars / (own_number or np.nan)),
        "rated": np.minimum(rated, own_number),
        "interest": _lifts(matches, reader, sentences),
    }


def strengths(raw: Columns) -> Columns:
    """From 0 to 1. Few ratings keep a value near the middle."""
    shared, rated = raw["shared"], raw["rated"]
    gap = (raw["agreement"] * shared + _USUAL_GAP * _PRIOR_SUBJECTS) / (shared + _PRIOR_SUBJECTS)
    alike = _HALF_STRICTNESS / (raw["strictness"] + _HALF_STRICTNESS)
    return {
        "agreement": np.clip(1 - gap / (2 * _USUAL_GAP), 0, 1),
        "strictness": 0.5 + (alike - 0.5) * rated / (rated + _PRIOR_RATINGS),
        "interest": raw["interest"] / (raw["interest"] + 1),
    }


def _totals(matches: Matches, totals: Mapping[str, Total]) -> Floats:
    places, authors = matches.authors
    found = chain.from_iterable(totals.get(author, (np.nan, np.nan)) for author in authors)
    columns: Floats = np.fromiter(found, float).reshape(-1, 2)[places].T
    return columns


def _times(reader: Reader) -> tuple[Counter[tuple[bool, str]], int]:
    """How often they turned to each point and feature, and to features in all."""
    times: Counter[tuple[bool, str]] = Counter()
    for concern in reader.concerns:
        if concern.is_point or concern.name != OVERALL:
            times[concern.is_point, concern.name] += concern.times * _WEIGHT_OF[concern.source]
    return times, sum(n for (is_point, _), n in times.items() if not is_point)


def attention(matches: Matches, reader: Reader) -> Floats:
    """The share of their concerns that each opinion's topic is. Few concerns keep it near 0."""
    times, on_features = _times(reader)
    topics = zip(matches.feature, matches.point, strict=True)
    found = [
        times[(True, point) if feature == OVERALL else (False, feature)]
        for feature, point in topics
    ]
    shares: Floats = np.array(found, float) / (on_features + _CONCERNS_THAT_A_SUBJECT_WEIGHS)
    return shares


def _lifts(matches: Matches, reader: Reader, sentences: int) -> Floats:
    """How many times as often as others the reader turns to each opinion's feature or point."""
    times, on_features = _times(reader)
    if not times:
        return np.full(len(matches), np.nan)
    everything = _PRIOR_CONCERNS + on_features
    shares = {(c.is_point, c.name): max(c.size, 1) / max(sentences, 1) for c in reader.concerns}
    unmentioned = _PRIOR_CONCERNS / everything

    def lifts(names: Texts, *, of_points: bool) -> Floats:
        found = {
            name: min(unmentioned + count / everything / shares[is_point, name], _MOST_LIFT)
            for (is_point, name), count in times.items()
            if is_point == of_points
        }
        places, distinct = pd.factorize(names)
        return np.array([found.get(name, unmentioned) for name in distinct], float)[places]

    return np.maximum(lifts(matches.feature, of_points=False), lifts(matches.point, of_points=True))
