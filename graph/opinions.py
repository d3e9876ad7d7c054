"""Opinions as people read them: quoted, within their review, or exported."""

from datetime import date
from typing import NamedTuple, TypedDict, cast

from oprank.graph.database import Database
from oprank.graph.statements import read, read_as, read_one
from oprank.records.choices import Orientation
from oprank.records.opinion import ORIENTATION_OF_SIGN, SIGNS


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
    opinions: list[PlacedOpinion]


def read_quotes(
    database: Database, domain: str, feature: str, filters: QuoteFilters, *, skip: int, top: int
) -> tuple[int, list[Quote]]:
    """How many reviews pass the filters, and a page of them."""
    given = filters._asdict() | {"verdict": filters.verdict and SIGNS[filters.verdict]}
    page = {"skip": skip, "top": top}
    found = read_one(
        database, "analysis/quotes", domain=domain, feature=feature, signs=SIGNS, **given, **page
    )
    rows = (row | {"verdict": ORIENTATION_OF_SIGN[row["verdict"]]} for row in found["rows"])
    return found["matches"], [Quote(**row) for row in rows]


def read_review(database: Database, domain: str, key: str) -> WholeReview | None:
    rows = read(database, "analysis/review", domain=domain, key=key)
    return (
        cast(WholeReview, rows[0]["review"] | {"opinions": rows[0]["opinions"]}) if rows else None
    )


def export_opinions(database: Database, domain: str) -> list[ExportedOpinion]:
    return read_as(ExportedOpinion, database, "read/export_opinions", domain=domain)


def export_reviews(database: Database, domain: str) -> list[ExportedReview]:
    return read_as(ExportedReview, database, "read/export_reviews", domain=domain)
