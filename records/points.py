"""Points: the things that many reviews say, and what they are made from."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, get_args

from oprank.records.choices import Kind, Orientation, PointKind
from oprank.records.names import words_of

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from numpy.typing import NDArray

VECTOR_LENGTH = 112
"""As signed bytes, so many fit one of Neo4j's records."""

POINT_KINDS: tuple[PointKind, ...] = get_args(PointKind)
COMPLAINTS: tuple[PointKind, ...] = ("problem", "request")
NO_POINT = -1


def name_key(name: str) -> str:
    """What the ways of typing a point's name share."""
    return "".join(words_of(name))


class Meaning(NamedTuple):
    """Of a text read by itself."""

    vector: NDArray[np.float32]  # of length 1
    kinds: dict[Kind, float]  # of its opinions, with how sure the surest is
    orientation: Orientation | None  # if they all have the same


@dataclass(frozen=True, slots=True)
class Statements:
    """A domain's opinions, as far as points depend on them.

    `rows` are in the order of the reviews' keys, which are hashes, so any start is a fair sample.
    They are those of `MinedOpinions` with their `feature`, so no correction moves the grouping.
    """

    rows: pd.DataFrame
    gists: NDArray[np.object_]
    vectors: NDArray[np.int8]


@dataclass(frozen=True, slots=True, kw_only=True)
class PointRule:
    """What a user said of a point. It holds no vector, so it outlives any model."""

    name: str  # as it was first called
    kind: Kind = "other"  # of a found point
    sentences: list[int] = field(default_factory=list)  # the keys of a found point's typical ones
    examples: list[str] = field(default_factory=list)  # of a user's own point, its name among them
    new_name: str | None = None
    into: str | None = None  # the `name` of the rule whose point it is part of
    hidden: bool = False


@dataclass(slots=True, kw_only=True)
class Point:
    name: str
    kind: Kind
    names: list[str] = field(default_factory=list)  # all that find it
    feature: str | None = None
    reviews: int = 0
    own: bool = False  # whether a user defined it
    hidden: bool = False
