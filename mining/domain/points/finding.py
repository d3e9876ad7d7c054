"""Finding the centres of the points that statements of one kind make."""

import numpy as np

from oprank.mining.domain.points.geometry import (
    Places,
    Vectors,
    average_linkage,
    fit_to_the_others,
    nearest,
    sums_by,
    unit,
)
from oprank.records.points import NO_POINT

LEAST_FIT = 0.42
"""The cosine between a statement and the centre of its point."""

SAME_POINT = 0.65
"""Centres as near as this say one thing."""

_LEAST_FIT_TO_THE_OTHERS = 0.35
_LEAST_LINK = 0.2
_SAMPLE = 6_000
_REFINED_ON = 30_000
_REFINEMENTS = 3
_FEWEST_IN_A_SAMPLE = 2
# What the sample missed is looked for in each subject alone, and has to be plainer there.
_LEAST_LINK_IN_A_SUBJECT = 0.35
_FEWEST_IN_A_SUBJECT = 4
_SAMPLE_OF_A_SUBJECT = 1_000


def find_centres(vectors: Vectors, reviews: Places, subjects: Places) -> Vectors:
    """The statements come in an order that is as good as random."""
    centres = _centres(vectors[:_SAMPLE], reviews[:_SAMPLE], _LEAST_LINK, _FEWEST_IN_A_SAMPLE)
    for _ in range(_REFINEMENTS):
        centres = _refined(centres, vectors[:_REFINED_ON])
    if len(vectors) <= _SAMPLE:
        return centres
    left = np.flatnonzero(nearest(vectors, centres, LEAST_FIT)[0] < 0)
    left = left[np.argsort(subjects[left], kind="stable")]
    parts = np.split(left, np.flatnonzero(np.diff(subjects[left])) + 1)
    found = np.concatenate(
        [
            _centres(vectors[some], reviews[some], _LEAST_LINK_IN_A_SUBJECT, _FEWEST_IN_A_SUBJECT)
            for some in (part[:_SAMPLE_OF_A_SUBJECT] for part in parts)
        ]
    )
    found = _joined(found[nearest(found, centres, SAME_POINT)[0] < 0])
    return np.concatenate([centres, found])


def assign(vectors: Vectors, centres: Vectors) -> tuple[Places, Vectors]:
    """Each statement's centre, if it fits one, and how well."""
    made, fit = nearest(vectors, centres, LEAST_FIT)
    fits_the_others = fit_to_the_others(vectors, made, len(centres)) >= _LEAST_FIT_TO_THE_OTHERS
    return np.where(fits_the_others, made, NO_POINT), fit


def reviews_in(groups: Places, reviews: Places, count: int) -> Places:
    """How many different reviews each of `count` groups has."""
    pairs = np.unique((reviews * count + groups)[groups >= 0])
    return np.bincount(pairs % max(count, 1), minlength=count)


def _centres(vectors: Vectors, reviews: Places, least: float, fewest: int) -> Vectors:
    groups = average_linkage(vectors, least)
    count = int(groups.max(initial=-1)) + 1
    return unit(sums_by(vectors, groups, count)[reviews_in(groups, reviews, count) >= fewest])


def _refined(centres: Vectors, vectors: Vectors) -> Vectors:
    """Each centre moves to the mean of what is nearest to it, which sheds its group's tail."""
    sums = sums_by(vectors, nearest(vectors, centres, LEAST_FIT)[0], len(centres))
    return _joined(sums[sums.any(axis=1)])


def _joined(sums: Vectors) -> Vectors:
    groups = average_linkage(unit(sums), SAME_POINT)
    return unit(sums_by(sums, groups, int(groups.max(initial=-1)) + 1))
