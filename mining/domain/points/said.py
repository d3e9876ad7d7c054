"""Statements, and names for them, each with its vector and its poles."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from oprank.mining.domain.points.geometry import Places, Vectors, nearest
from oprank.records.opposites import Poles, barred, opposed, poles_of


@dataclass(frozen=True)
class Said:
    """Statements of one kind, in an order that is as good as random."""

    gists: NDArray[np.object_]
    vectors: Vectors
    reviews: Places
    subjects: Places

    @cached_property
    def poles(self) -> Poles:
        return poles_of(self.gists)

    def nearest(self, points: Named, least: float) -> tuple[Places, Vectors]:
        return nearest(
            self.vectors, points.vectors, least, lambda part: barred(self.poles[part], points.poles)
        )

    def at(self, places: Places | slice) -> Said:
        return Said(
            self.gists[places], self.vectors[places], self.reviews[places], self.subjects[places]
        )


@dataclass(frozen=True)
class Named:
    names: list[str]
    vectors: Vectors

    @cached_property
    def poles(self) -> Poles:
        return poles_of(self.names)

    def same_among(self, others: Named, least: float) -> Places:
        """The place of each one's nearest, or `NO_POINT`."""
        return nearest(
            self.vectors,
            others.vectors,
            least,
            lambda part: opposed(self.poles[part], others.poles),
        )[0]

    def at(self, places: Sequence[int]) -> Named:
        return Named([self.names[place] for place in places], self.vectors[[*places]])

    def __add__(self, more: Named) -> Named:
        return Named(self.names + more.names, np.concatenate([self.vectors, more.vectors]))
