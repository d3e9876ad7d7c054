"""A review, as read from a file or from the store."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time
from functools import cached_property
from typing import Literal, NamedTuple

from oprank.records.digest import digest
from oprank.records.fields import FieldValues
from oprank.records.identifiers import is_lasting

type Side = Literal["general", "pros", "cons"]

THUMBS = "thumbs"
"""The scale of a rating that is only up or down. Any other scale is its best mark, such as "10"."""

CHANCE_CHARACTERS = 100
"""Two strangers can write the same few words. Nobody writes another's paragraph by chance."""

BETWEEN_PARTS = "\n\n"
TEXTS_A_MARK = 40
_MOST_PARTS_JOINED = 6
_ASCII_SPACES = bytes(code for code in range(128) if chr(code).isspace())


class Part(NamedTuple):
    """Where one column's words start in a review's text."""

    side: Side
    start: int


@dataclass(frozen=True, kw_only=True)
class Review:
    """One person's text about one subject. `key` identifies it within a domain."""

    key: str
    text: str
    parts: tuple[Part, ...] = ()  # empty where the text is one general column
    subject: str
    subject_guessed: bool = False  # taken from the file's name
    id: str | None = None  # the file's own, row numbers included
    id_trusted: bool = False  # the user named its column
    site: str | None = None
    title: str | None = None
    author: str | None = None  # the person's id; None for nobody in particular
    author_name: str | None = None
    date: datetime | None = None  # in UTC, without a zone
    edited: datetime | None = None
    rating: float | None = None  # on a scale of 1 to 5
    mark: str | None = None  # the rating as it was written
    rating_column: str | None = None  # where a bare mark is from: its scale is that column's
    scale: str | None = None
    scale_given: bool = False  # by the user
    helpful: int | None = None
    url: str | None = None
    fields: FieldValues = ()

    @cached_property
    def version(self) -> str:
        """Equal for two records that say the same in every field."""
        given = (
            *(self.parts, self.subject, self.subject_guessed, self.id, self.id_trusted, self.site),
            *(self.title, self.author, self.author_name, self.date, self.edited, self.mark),
            *(self.rating_column, self.scale_given and self.scale, self.helpful, self.url),
        )
        return digest(self.text, *given, *self.fields)

    @cached_property
    def text_key(self) -> str:
        return _text_key(self.text)

    @cached_property
    def part_keys(self) -> frozenset[str]:
        """The `text_key` that it would have in an export with only some neighbouring columns."""
        texts = [self.text[start:end] for _, start, end in spans_of(self.parts, self.text)]
        runs = (
            "".join(texts[first : first + length])
            for first in range(len(texts))
            for length in range(1, min(len(texts), _MOST_PARTS_JOINED))
        )
        return frozenset(map(_text_key, runs))

    @cached_property
    def lasting_id(self) -> str | None:
        return self.id if is_lasting(self.id or "", trusted=self.id_trusted) else None

    @property
    def mood(self) -> int:
        """1 for a high rating, -1 for a low one, else 0."""
        return 0 if self.rating is None else (self.rating >= 4) - (self.rating <= 2)

    @property
    def handle(self) -> str | None:
        """What an edit leaves as it is: the id or, failing that, the link and the exact time."""
        is_exact = self.url and self.edited and self.date and self.date.time() != time()
        return self.lasting_id or (f"{self.url} {self.date}" if is_exact else None)

    @property
    def bare_author(self) -> str | None:
        """As the file has it, without the site."""
        return self.author.removeprefix(f"{self.site}:") if self.author else None

    @property
    def has_only_a_name(self) -> bool:
        name = self.author_name
        return bool(name and self.author) and f":{self.author}".endswith(f":{name}")


class Marks(NamedTuple):
    """The reviews that have one bare mark in one column."""

    value: float
    reviews: int
    texts: Sequence[str]  # of up to `TEXTS_A_MARK` of them
    scale: str | None = None
    given: bool = False
    shares_subject: bool = False  # with the file that is being loaded


class Rescaling(NamedTuple):
    """Marks that were read on one scale turn out to be on another."""

    column: str
    old: str
    new: str
    stars: dict[str, float | None]  # by mark

    def of(self, review: Review) -> Review:
        if review.scale_given or (review.rating_column, review.scale) != (self.column, self.old):
            return review
        return replace(review, scale=self.new, rating=self.stars[review.mark or ""])


def review_number(key: str) -> int:
    """Stands for a review in packed tables. It is part of the store's format."""
    return int(digest(key, size=6), 16)


def spans_of(parts: Sequence[Part], text: str) -> list[tuple[Side, int, int]]:
    ends = [*(part.start - len(BETWEEN_PARTS) for part in parts[1:]), len(text)]
    return [(side, start, end) for (side, start), end in zip(parts, ends, strict=False)]


def _text_key(text: str) -> str:
    """The same whatever the spacing and letter case. It is part of the store's format."""
    if text.isascii():  # several times quicker
        plain = text.encode().lower().translate(None, _ASCII_SPACES)
    else:
        plain = "".join(text.casefold().split()).encode()
    return hashlib.blake2b(plain, digest_size=12).hexdigest()
