"""What a search in any words looks through, and what it finds."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from numpy.typing import NDArray

from oprank.records.choices import Kind


@dataclass(frozen=True, slots=True)
class Meanings:
    """The opinions of some subjects.

    The columns of `rows` are the `opinion`'s id as a number, its `review`'s number, its `sign`,
    `point` and `poles`, whether it `is_particular` (a problem, a request or praise), and whether it
    `is_counted`: one that was dropped, or that a load has only just added, is not.
    """

    rows: pd.DataFrame
    vectors: list[NDArray[np.int8]]  # in parts, end to end
    lengths: NDArray[np.float32]


class MatchingPoint(NamedTuple):
    point: str
    kind: Kind
    matching: int  # opinions
    reviews: int


class WordedReview(NamedTuple):
    """A review that holds some words."""

    review: str | None
    review_key: str
    author: str | None
    author_name: str | None
    date: str | None
    site: str | None
    subject: str
    text: str
    with_opinions: list[tuple[int, int]]  # where those sentences start and end


def opinion_id(number: int) -> str:
    return f"{number:016x}"
