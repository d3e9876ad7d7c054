"""Finding the points that statements of one kind make: first their names, then their centres."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from oprank.mining.domain.points import naming
from oprank.mining.domain.points.geometry import (
    Places,
    Vectors,
    fit_to_the_others,
    sums_by,
    unit,
)
from oprank.mining.domain.points.naming import Namer
from oprank.mining.domain.points.said import Named, Said
from oprank.records.opposites import opposed
from oprank.records.points import NO_POINT

_REFINEMENTS = 2
_WEIGHT_OF_THE_NAME = 0.6  # in a centre, beside the direction of its statements
# What the sample missed is looked for in each subject alone, and has to be plainer there.
_FEWEST_IN_A_SUBJECT = 6
_SAMPLE_OF_A_SUBJECT = 1_000
_FEW, _MANY = 200, 3_000  # statements


@dataclass(frozen=True, slots=True)
class Strictness:
    """In cosines. Few statements must make broader points, or hardly any would be repeated."""

    same_point: float  # between two centres
    least_fit: float  # between a statement and its centre
    fewest_reviews: int

    @classmethod
    def for_so_many(cls, statements: int) -> Self:
        def scaled(few: float, many: float) -> float:
            return float(np.interp(np.log1p(statements), np.log([_FEW, _MANY]), [few, many]))

        return cls(scaled(0.45, 0.66), scaled(0.46, 0.6), round(scaled(2, 3.4)))

    @property
    def same_name(self) -> float:
        return self.same_point - 0.05

    @property
    def least_fit_to_the_others(self) -> float:
        return self.least_fit - 0.1

    @property
    def least_pull(self) -> float:
        """For a statement to move a centre."""
        return self.least_fit - 0.15


def find_points(said: Said, namer: Namer, strictness: Strictness) -> Named:
    """Their names and centres."""
    known = Named([], said.vectors[:0])
    found = _points(said, namer, strictness, strictness.fewest_reviews, known)
    if len(said.vectors) <= naming.SAMPLE:
        return found
    left = np.flatnonzero(said.nearest(found, strictness.least_fit)[0] == NO_POINT)
    left = left[np.argsort(said.subjects[left], kind="stable")]
    fewest = max(_FEWEST_IN_A_SUBJECT, len(said.vectors) // naming.SAMPLE)
    for part in np.split(left, np.flatnonzero(np.diff(said.subjects[left])) + 1):
        some = said.at(part[:_SAMPLE_OF_A_SUBJECT])
        found += _points(some, namer, strictness, fewest, found)
    return found


def assign(said: Said, points: Named, strictness: Strictness) -> tuple[Places, Vectors]:
    """Each statement's point, if it fits one, and how well."""
    made, fit = said.nearest(points, strictness.least_fit)
    to_the_others = fit_to_the_others(said.vectors, made, len(points.names))
    return np.where(to_the_others >= strictness.least_fit_to_the_others, made, NO_POINT), fit


def _points(said: Said, namer: Namer, strictness: Strictness, fewest: int, known: Named) -> Named:
    """Each centre starts at its name, and moves towards what is nearest to it."""
    if len(said.vectors) < fewest:
        return known.at([])
    points = names = namer.choose(said, fewest=fewest, apart=strictness.same_name)
    for _ in range(_REFINEMENTS):
        made, _ = said.nearest(points, strictness.least_pull)
        pull = unit(sums_by(said.vectors, made, len(names.names)))
        points = Named(names.names, unit(_WEIGHT_OF_THE_NAME * names.vectors + pull))
        kept = _distinct(points, known, strictness.same_point)
        names, points = names.at(kept), points.at(kept)
    return points


def _distinct(points: Named, known: Named, same: float) -> list[int]:
    """The places of those that are not the same as a known or an earlier one."""
    are_same = (points.vectors @ points.vectors.T >= same) & ~opposed(points.poles, points.poles)
    kept: list[int] = []
    for place in np.flatnonzero(points.same_among(known, same) == NO_POINT).tolist():
        if not are_same[place, kept].any():
            kept.append(place)
    return kept
