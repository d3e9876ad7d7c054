"""Every opinion or review of a domain, of one subject, or of the reviews with some numbers."""

from typing import NamedTuple

from oprank.graph.database import Database
from oprank.graph.statements import read_as
from oprank.records.choices import Kind, Orientation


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
    number: int  # its review's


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
    number: int


def export_opinions(
    database: Database, domain: str, subject: str | None, reviews: list[int] | None
) -> list[ExportedOpinion]:
    among = {"domain": domain, "subject": subject, "reviews": reviews}
    return read_as(ExportedOpinion, database, "read/export_opinions", **among)


def export_reviews(
    database: Database, domain: str, subject: str | None, reviews: list[int] | None
) -> list[ExportedReview]:
    among = {"domain": domain, "subject": subject, "reviews": reviews}
    return read_as(ExportedReview, database, "read/export_reviews", **among)
