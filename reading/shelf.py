"""A load's reviews, spooled. Memory holds a few bytes of each, to choose and order them by."""

import json
import marshal
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from datetime import datetime
from enum import IntEnum
from functools import cached_property
from itertools import batched
from operator import attrgetter
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from oprank.reading.identity import is_stock
from oprank.reading.spool import BLOCK_ROWS, Spool
from oprank.records.reading import Reading
from oprank.records.review import Part, Review

type Mask = NDArray[np.bool_]
type Ranks = NDArray[np.uint64]  # of keys: see `rank_of`

_NOT_PLAIN = ("parts", "date", "edited")
_PLAIN = (*(one.name for one in fields(Review) if one.name not in _NOT_PLAIN), "text_key")
_plain_values = attrgetter(*_PLAIN)


class Trait(IntEnum):
    """What a step of planning asks of every review, so that it need not read them all."""

    GUESSED_SUBJECT = 1
    UNRATED = 2  # it has a bare mark, and no scale yet
    STRAY_MARK = 4  # which gave no rating


class Shelf:
    """Each review has a number, counting from 0."""

    def __init__(self) -> None:
        self._spool = Spool("reviews (number INTEGER PRIMARY KEY, body BLOB)")
        self._ranks, self._traits = array("Q"), array("B")

    def add(self, reviews: Iterable[Review]) -> Reviews:
        """`reviews` may come from this shelf, but making them must not add to it."""
        first = len(self._ranks)
        for block in batched(reviews, BLOCK_ROWS):
            rows = enumerate(map(_packed, block), len(self._ranks))
            self._spool.run_each("INSERT INTO reviews VALUES (?, ?)", rows)
            self._ranks.extend([rank_of(review.key) for review in block])
            self._traits.extend(map(_traits_of, block))
        return Reviews(self, np.arange(first, len(self._ranks), dtype=np.uint32))

    def read(self, numbers: Sequence[int]) -> list[Review]:
        asked = "SELECT body FROM json_each(?) CROSS JOIN reviews ON number = value"
        return [_unpacked(body) for (body,) in self._spool.run(asked, json.dumps(numbers))]

    def ranks(self, numbers: NDArray[np.uint32]) -> Ranks:
        return np.asarray(self._ranks, np.uint64)[numbers]

    def traits(self, numbers: NDArray[np.uint32]) -> NDArray[np.uint8]:
        return np.asarray(self._traits, np.uint8)[numbers]

    def __getitem__(self, number: int) -> Review:
        [(body,)] = self._spool.run("SELECT body FROM reviews WHERE number = ?", number)
        return _unpacked(body)

    def __setitem__(self, number: int, review: Review) -> None:
        self._spool.run("UPDATE reviews SET body = ? WHERE number = ?", _packed(review), number)
        self._ranks[number], self._traits[number] = rank_of(review.key), _traits_of(review)


@dataclass(frozen=True, eq=False)
class Reviews(Sequence[Review]):
    """Some of a shelf's reviews, in some order."""

    shelf: Shelf
    numbers: NDArray[np.uint32]

    @property
    def ranks(self) -> Ranks:
        return self.shelf.ranks(self.numbers)

    def in_order_of_key(self) -> Reviews:
        return self[np.argsort(self.ranks, kind="stable")]

    def has(self, trait: Trait) -> Mask:
        return np.asarray(self.shelf.traits(self.numbers) & trait != 0)

    def having(self, trait: Trait) -> Reviews:
        return self[self.has(trait)]

    def passing(self, test: Callable[[Review], bool]) -> Mask:
        return np.fromiter(map(test, self), np.bool_, len(self))

    def revise(self, change: Callable[[Review], Review]) -> None:
        """On the shelf, and so in every selection that has them."""
        for number, review in self.numbered():
            if (changed := change(review)) is not review:
                self.shelf[number] = changed

    def numbered(self) -> Iterator[tuple[int, Review]]:
        return zip(map(int, self.numbers), self, strict=True)

    def __len__(self) -> int:
        return len(self.numbers)

    def __iter__(self) -> Iterator[Review]:
        for start in range(0, len(self), BLOCK_ROWS):
            yield from self.shelf.read(self.numbers[start : start + BLOCK_ROWS].tolist())

    @overload
    def __getitem__(self, where: int) -> Review: ...
    @overload
    def __getitem__(self, where: slice | NDArray[Any]) -> Reviews: ...
    def __getitem__(self, where: int | slice | NDArray[Any]) -> Review | Reviews:
        """An array may hold places, or be a mask."""
        if isinstance(where, int):
            return self.shelf[int(self.numbers[where])]
        return Reviews(self.shelf, self.numbers[where])


@dataclass(kw_only=True)
class ReviewReading(Reading[Review]):
    items: Reviews = field()
    updates: Ranks = field(default_factory=lambda: np.empty(0, np.uint64))  # those `updated`

    @cached_property
    def signs(self) -> NDArray[np.int64]:
        """Hashes of what two files about the same things would share."""
        return np.unique(np.fromiter(map(hash, self._signs()), np.int64))

    def _signs(self) -> Iterator[object]:
        for review in self.items:
            if not review.subject_guessed:
                yield review.subject
            if review.author or not is_stock(review.text):
                yield review.key, review.text_key


def joined(selections: Sequence[Reviews]) -> Reviews:
    """Of one shelf."""
    return Reviews(selections[0].shelf, np.concatenate([some.numbers for some in selections]))


def rank_of(key: str) -> int:
    """Orders and tells keys apart as they do themselves, in eight bytes."""
    return int(key[:16], 16)


def is_repeated(numbers: NDArray[Any]) -> Mask:
    """Which of these occur more than once."""
    ordered = np.sort(numbers)
    repeated = np.unique(ordered[1:][ordered[1:] == ordered[:-1]])
    del ordered
    return is_among(numbers, repeated)


def is_among(numbers: NDArray[Any], others: NDArray[Any]) -> Mask:
    """As `np.isin`, in a fraction of its memory."""
    if not len(others):
        return np.zeros(len(numbers), np.bool_)
    ordered = np.sort(others)
    return np.asarray(ordered.take(ordered.searchsorted(numbers), mode="clip") == numbers)


def _traits_of(review: Review) -> int:
    is_unrated = review.rating_column is not None and review.scale is None
    is_stray = review.rating is None and review.mark not in (None, "0")
    return (
        review.subject_guessed * Trait.GUESSED_SUBJECT
        | is_unrated * Trait.UNRATED
        | is_stray * Trait.STRAY_MARK
    )


def _packed(review: Review) -> bytes:
    """Pickle would take several times as long, and store the fields' names with every review."""
    parts = [tuple(part) for part in review.parts]
    date = review.date.isoformat() if review.date else None
    edited = review.edited.isoformat() if review.edited else None
    return marshal.dumps((parts, date, edited, _plain_values(review)))


def _unpacked(body: bytes) -> Review:
    parts, date, edited, plain = marshal.loads(body)
    review = object.__new__(Review)
    vars(review).update(
        zip(_PLAIN, plain, strict=True),
        parts=tuple(map(Part._make, parts)) if parts else (),
        date=date and datetime.fromisoformat(date),
        edited=edited and datetime.fromisoformat(edited),
    )
    return review
