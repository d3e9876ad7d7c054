"""What the graph knows about the opinions that match a query, as one array a column."""

from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Literal, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from oprank.records.choices import Orientation
from oprank.records.columns import ids_of

type Floats = NDArray[np.float64]
type Integers = NDArray[np.int64]
type Texts = NDArray[np.object_]
type Source = Literal["written", "useful", "named"]

NOBODY = ""
"""The author of an anonymous review."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Filters:
    subject: str | None = None
    orientation: Orientation | None = None
    reviews: list[int] | None = None  # the numbers of the only ones to look in
    except_author: str | None = None


@dataclass(frozen=True, kw_only=True)
class Matches:
    opinion: NDArray[np.uint64]  # its id as a number
    review: Floats  # equal for the opinions of one review
    point: Texts  # empty if it has none, and where features were asked for
    feature: Texts
    author: Texts
    subject: Texts
    orientation: Texts
    confidence: Floats
    sentence_key: Floats  # equal for sentences that read the same
    review_length: Floats
    review_rating: Floats  # 0 if unknown
    ir: Floats
    experience: Floats
    images: Floats  # how many users have an image of the author
    image_sum: Floats
    other_reviews: Floats  # by the author, of other subjects, with known votes
    other_votes: Floats  # 1000 × log(1 + votes, up to 10), summed over those
    change: Floats  # these three: see `SubjectFeature`
    steps: Floats
    support: Floats

    def __len__(self) -> int:
        return len(self.opinion)

    @cached_property
    def id(self) -> Texts:
        return np.array(ids_of(self.opinion), object)

    @cached_property
    def authors(self) -> tuple[Integers, list[str]]:
        """Each one's place among the different authors, and those."""
        places, distinct = pd.factorize(self.author)
        return places, distinct.tolist()

    def take(self, rows: Integers) -> Self:
        return replace(self, **{f.name: getattr(self, f.name)[rows] for f in fields(self)})


class Image(NamedTuple):
    value: float
    weight: float  # how many judgements it counts as


type Total = tuple[int, float]
"""A number of values, and their sum."""


class Concern(NamedTuple):
    """A feature or a point that a reader has turned to."""

    is_point: bool
    name: str
    source: Source
    times: int
    size: int  # in the whole domain


@dataclass(frozen=True, slots=True, kw_only=True)
class Reader:
    """How one person stands to the authors. None: the reader has no friends, or no interests."""

    images: dict[str, Image] = field(default_factory=dict)
    distances: dict[str, int] | None = None
    similarities: dict[str, float] | None = None
    interests: int = 0
    interests_loaded: bool = False  # else the subjects that they rated well stand in
    gaps: dict[str, Total] = field(default_factory=dict)  # in stars, on the subjects both rated
    ratings: dict[str, Total] = field(default_factory=dict)
    own_ratings: Total = (0, 0.0)
    concerns: list[Concern] = field(default_factory=list)
