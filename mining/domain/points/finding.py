"""Finding the points that statements of one kind make: first their names, then their centres."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from oprank.mining.domain.points.geometry import (
    Places,
    Vectors,
    fit_to_the_others,
    nearest,
    sums_by,
    unit,
)
from oprank.mining.domain.points.naming import Namer
from oprank.records.points import NO_POINT

_SAMPLE = 12_000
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


@dataclass(frozen=True, slots=True)
class Said:
    """Statements of one kind, in an order that is as good as random."""

    gists: NDArray[np.object_]
    vectors: Vectors
    reviews: Places
    subjects: Places

    def at(self, places: Places | slice) -> Said:
        return Said(
            self.gists[places], self.vectors[places], self.reviews[places], self.subjects[places]
        )


def find_points(said: Said, namer: Namer, strictness: Strictness) -> tuple[list[str], Vectors]:
    """Their names and centres."""
    known = said.vectors[:0]
    sample = said.at(slice(_SAMPLE))
    names, centres = _points(sample, namer, strictness, strictness.fewest_reviews, known)
    if len(said.vectors) <= _SAMPLE:
        return names, centres
    left = np.flatnonzero(nearest(said.vectors, centres, strictness.least_fit)[0] == NO_POINT)
    left = left[np.argsort(said.subjects[left], kind="stable")]
    for part in np.split(left, np.flatnonzero(np.diff(said.subjects[left])) + 1):
        some = said.at(part[:_SAMPLE_OF_A_SUBJECT])
        more, their_centres = _points(some, namer, strictness, _FEWEST_IN_A_SUBJECT, centres)
        names, centres = names + more, np.concatenate([centres, their_centres])
    return names, centres


def assign(vectors: Vectors, centres: Vectors, strictness: Strictness) -> tuple[Places, Vectors]:
    """Each statement's centre, if it fits one, and how well."""
    made, fit = nearest(vectors, centres, strictness.least_fit)
    to_the_others = fit_to_the_others(vectors, made, len(centres))
    return np.where(to_the_others >= strictness.least_fit_to_the_others, made, NO_POINT), fit


def reviews_in(groups: Places, reviews: Places, count: int) -> Places:
    """How many different reviews each of `count` groups has."""
    pairs = np.unique((reviews * count + groups)[groups >= 0])
    return np.bincount(pairs % max(count, 1), minlength=count)


def _points(
    said: Said, namer: Namer, strictness: Strictness, fewest: int, known: Vectors
) -> tuple[list[str], Vectors]:
    """Each centre starts at its name, and moves towards what is nearest to it."""
    if len(said.vectors) < fewest:
        return [], known[:0]
    gists, apart = said.gists.tolist(), strictness.same_name
    chosen = dict(namer.choose(gists, said.vectors, said.reviews, fewest=fewest, apart=apart))
    names = [*chosen]
    centres = np.array([*chosen.values()], np.float32).reshape(-1, said.vectors.shape[1])
    anchors = _WEIGHT_OF_THE_NAME * centres
    for _ in range(_REFINEMENTS):
        made, _ = nearest(said.vectors, centres, strictness.least_pull)
        centres = unit(anchors + unit(sums_by(said.vectors, made, len(centres))))
        kept = _distinct(centres, known, strictness.same_point)
        names, centres, anchors = [names[place] for place in kept], centres[kept], anchors[kept]
    return names, centres


def _distinct(centres: Vectors, known: Vectors, same: float) -> list[int]:
    """The places of those that are not the same as a known or an earlier one."""
    kept: list[int] = []
    for place in np.flatnonzero(nearest(centres, known, same)[0] == NO_POINT).tolist():
        if not (centres[kept] @ centres[place] >= same).any():
            kept.append(place)
    return kept
