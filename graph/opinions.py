"""Opinions as people read them: quoted, within their review, or exported."""

from collections.abc import Sequence
from datetime import date
from typing import Literal, NamedTuple, TypedDict, cast

from oprank.graph.database import Database
from oprank.graph.review_rows import parts_from
from oprank.graph.statements import read, read_as, read_one
from oprank.records.choices import Counted, Kind, Orientation
from oprank.records.opinion import ORIENTATION_OF_SIGN, SIGNS
from oprank.records.review import Side, spans_of


class Quote(NamedTuple):
    id: str
    author: str | None
    date: str | None
    site: str | None
    sentence: str
    subject: str
    orientation: Orientation
    feature: str
    verdict: Orientation
    author_name: str | None
    rating: float | None
    helpful: int | None
    review_key: str
    sentence_start: int
    start: int | None
    end: int | None
    opinion_words: list[str]
    opinion_word_starts: list[int]
    text: str
    rating_scale: str | None
    kind: Kind | None  # None until a review from format 1 is mined again
    phrase: str | None
    in_title: bool


class QuoteFilters(NamedTuple):
    subject: str | None
    verdict: Orientation | None
    since: date | None
    until: date | None
    word: str | None


class ExportedOpinion(NamedTuple):
    id: str
    author: str | None
    date: str | None
    site: str | None
    sentence: str
    subject: str
    orientation: Orientation
    feature: str | None
    review: str | None
    review_key: str
    start: int | None
    end: int | None
    opinion_words: list[str]
    confidence: float
    kind: Kind | None
    phrase: str | None
    in_title: bool
    point: str | None
    rating: float | None


class ExportedReview(NamedTuple):
    key: str
    id: str | None
    author: str | None
    author_name: str | None
    date: str | None
    subject: str
    rating: float | None
    helpful: int | None
    url: str | None
    title: str | None
    text: str
    english: bool
    rating_written: str | None
    rating_scale: str | None


class PlacedOpinion(TypedDict):
    id: str
    feature: str | None
    orientation: Orientation
    sentence: str
    sentence_start: int
    start: int | None
    end: int | None
    opinion_words: list[str]
    opinion_word_starts: list[int]
    kind: Kind | None
    phrase: str | None
    in_title: bool


class PlacedPart(TypedDict):
    side: Side
    start: int
    end: int


class WholeReview(TypedDict):
    key: str
    id: str | None
    author: str | None
    author_name: str | None
    date: str | None
    subject: str
    rating: float | None
    helpful: int | None
    url: str | None
    title: str | None
    text: str
    rating_written: str | None
    rating_scale: str | None
    parts: list[PlacedPart]
    opinions: list[PlacedOpinion]


def read_quotes(
    database: Database,
    domain: str,
    of: Counted | Literal["search"],
    name: str,
    ids: Sequence[str],
    filters: QuoteFilters,
    *,
    skip: int,
    top: int,
) -> tuple[int, list[Quote]]:
    """How many reviews pass the filters, and a page of them."""
    given = filters._asdict() | {"verdict": filters.verdict and SIGNS[filters.verdict]}
    given |= {"of": of, "name": name, "ids": ids, "skip": skip, "top": top}
    found = read_one(database, "analysis/quotes", domain=domain, signs=SIGNS, **given)
    rows = (row | {"verdict": ORIENTATION_OF_SIGN[row["verdict"]]} for row in found["rows"])
    return found["matches"], [Quote(**row) for row in rows]


def read_review(database: Database, domain: str, key: str) -> WholeReview | None:
    for row in read(database, "analysis/review", domain=domain, key=key):
        review = row["review"]
        spans = spans_of(parts_from(review), review["text"])
        parts = [PlacedPart(side=side, start=start, end=end) for side, start, end in spans]
        del review["part_sides"], review["part_starts"]
        return cast(WholeReview, review | {"parts": parts, "opinions": row["opinions"]})
    return None


def export_opinions(database: Database, domain: str) -> list[ExportedOpinion]:
    return read_as(ExportedOpinion, database, "read/export_opinions", domain=domain)


def export_reviews(database: Database, domain: str) -> list[ExportedReview]:
    return read_as(ExportedReview, database, "read/export_reviews", domain=domain)
