"""The factors of Lima and Sichman: their raw values, and fixed maps from those into [2, 10].

No map looks at the other results, so an opinion's factors do not depend on what else matched.
"""

from collections.abc import Mapping

import numpy as np

from oprank.ranking import taste
from oprank.ranking.taste import Columns
from oprank.records.matches import NOBODY, Floats, Integers, Matches, Reader

PAPER_FACTORS = ("ir", "longevity", "experience", "image", "reputation", "similarity", "distance")
TASTE_FACTORS = ("agreement", "strictness", "interest")
FACTORS = (*PAPER_FACTORS, "detail", "criticism", "confidence", *TASTE_FACTORS)

LOWEST, HIGHEST = 2.0, 10.0

# The value at which each saturating map is halfway up.
_HALF_IR = 2.0
_HALF_OTHER_OPINIONS = 3.0
_HALF_CHANGE = 0.2
_HALF_LOG_VOTES = 0.7
_HALF_CHARACTERS = 1_000.0
# How much evidence weighs the same as the prior that it is shrunk towards.
_PRIOR_OPINIONS = 10.0
_PRIOR_REVIEWS = 1.0
_PRIOR_IMAGES = 3.0
_NEARNESS_AT_HOPS = np.array([1.0, 1.0, 0.6, 0.35, 0.2, 0.0])  # the last: no path


def personal_values(matches: Matches, reader: Reader, sentences: int) -> Columns:
    """Equations 9, 11 and 12. NaN is unknown; a distance without a path is infinite."""
    authors = matches.authors
    images = {author: image.value for author, image in reader.images.items()}
    return {
        "image": _look_up(authors, images or None, np.nan),
        "similarity": _look_up(authors, reader.similarities, 0.0),
        "distance": _look_up(authors, reader.distances, np.inf),
    } | taste.values(matches, reader, sentences)


def raw_values(matches: Matches, personal: Columns, users: int) -> Columns:
    """Exactly the paper's values, and those of the factors that oprank adds."""
    known = np.where(matches.author == NOBODY, np.nan, 1.0)
    return {
        "ir": matches.ir,
        "longevity": np.where(matches.steps > 0, 0.0 - matches.change, np.nan),
        "experience": matches.experience * known,
        "image": personal["image"],
        "reputation": matches.image_sum / (users or np.nan) * known,
        "similarity": personal["similarity"],
        "distance": personal["distance"],
        "detail": matches.review_length,
        "criticism": _stars_withheld(matches),
        "confidence": matches.confidence,
    } | {name: personal[name] for name in TASTE_FACTORS}


def strengths(matches: Matches, personal: Columns, usual_change: float) -> Floats:
    """A row for each opinion and a column for each factor, from 0 to 1. NaN is unknown."""
    hops = np.minimum(np.nan_to_num(personal["distance"]), len(_NEARNESS_AT_HOPS) - 1)
    nearness = _NEARNESS_AT_HOPS[hops.astype(int)]
    others = np.where(matches.experience > 0, matches.experience - 1, np.nan)
    columns = {
        "ir": _saturate(matches.ir, _HALF_IR),
        "longevity": _steadiness(matches, usual_change),
        "experience": _saturate(others, _HALF_OTHER_OPINIONS),
        "image": personal["image"],
        "reputation": _standing(matches),
        "similarity": np.sqrt(personal["similarity"]),
        "distance": np.where(np.isnan(personal["distance"]), np.nan, nearness),
        "detail": _saturate(matches.review_length, _HALF_CHARACTERS),
        "criticism": _stars_withheld(matches) / 4,
        "confidence": matches.confidence,
    } | taste.strengths(personal)
    return np.column_stack([columns[factor] for factor in FACTORS])


def scale(strength: Floats) -> Floats:
    """Into [2, 10], where products and logarithms are safe. Unknown is the middle."""
    return LOWEST + (HIGHEST - LOWEST) * np.clip(np.nan_to_num(strength, nan=0.5), 0, 1)


def _look_up(
    authors: tuple[Integers, list[str]], values: Mapping[str, float] | None, missing: float
) -> Floats:
    places, names = authors
    if values is None:
        return np.full(len(places), np.nan)
    found: Floats = np.array([values.get(name, missing) for name in names], float)[places]
    return found


def _saturate(value: Floats, half: float) -> Floats:
    value = np.maximum(value, 0)
    return value / (value + half)


def _shrink(total: Floats, count: Floats, prior: Floats | float, prior_count: float) -> Floats:
    return (total + prior * prior_count) / (count + prior_count)


def _stars_withheld(matches: Matches) -> Floats:
    return np.where(matches.review_rating > 0, 5 - matches.review_rating, np.nan)


def _steadiness(matches: Matches, usual_change: float) -> Floats:
    per_step = matches.change / np.where(matches.steps > 0, matches.steps, np.nan)
    change = _shrink(per_step * matches.support, matches.support, usual_change, _PRIOR_OPINIONS)
    return 1 - _saturate(change, _HALF_CHANGE)


def _standing(matches: Matches) -> Floats:
    votes = _shrink(
        matches.other_votes / 1000, matches.other_reviews, _HALF_LOG_VOTES, _PRIOR_REVIEWS
    )
    prior = _saturate(votes, _HALF_LOG_VOTES)
    standing = _shrink(matches.image_sum, matches.images, prior, _PRIOR_IMAGES)
    return np.where(matches.images + matches.other_reviews > 0, standing, np.nan)
