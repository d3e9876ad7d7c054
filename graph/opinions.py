"""Opinions as people read them: quoted, or within their review."""

from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple, TypedDict, cast

import pandas as pd

from oprank.graph.database import Database
from oprank.graph.review_rows import fields_from, parts_from
from oprank.graph.statements import read, read_one
from oprank.records.choices import Kind, Orientation
from oprank.records.meanings import opinion_id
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
    point: str | None
    review: str | None  # the file's own id


class Quoted(NamedTuple):
    """What is being quoted. With neither a feature nor a point, it is a search."""

    domain: str
    feature: str | None
    point: str | None
    word: str | None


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
    point: str | None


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
    fields: dict[str, str]
    parts: list[PlacedPart]
    opinions: list[PlacedOpinion]


def read_quotes(database: Database, quoted: Quoted, reviews: pd.DataFrame) -> list[Quote]:
    """`reviews` have a `number`, a `sign`, and perhaps the `opinion` that is best to quote."""
    best = map(opinion_id, reviews["opinion"]) if "opinion" in reviews else repeat(None)
    rows = [
        {"review": number, "sign": sign, "opinion": opinion}
        for number, sign, opinion in zip(reviews["number"], reviews["sign"], best, strict=False)
    ]
    found = read(database, "analysis/quotes", **quoted._asdict(), rows=rows, signs=SIGNS)
    quotes = (row["quote"] for row in found)
    return [Quote(**one | {"verdict": ORIENTATION_OF_SIGN[one["verdict"]]}) for one in quotes]


def worded(database: Database, quoted: Quoted, ids: Sequence[str]) -> list[int]:
    """The numbers of the reviews that say it with the word. `ids` are the opinions of a search."""
    return list(read_one(database, "analysis/worded", **quoted._asdict(), ids=ids)["reviews"])


def read_review(database: Database, domain: str, key: str) -> WholeReview | None:
    for row in read(database, "analysis/review", domain=domain, key=key):
        review = row["review"]
        spans = spans_of(parts_from(review), review["text"])
        parts = [PlacedPart(side=side, start=start, end=end) for side, start, end in spans]
        del review["part_sides"], review["part_starts"]
        review["fields"] = dict(fields_from(dict(row["fields"])))
        return cast(WholeReview, review | {"parts": parts, "opinions": row["opinions"]})
    return None
