"""Reading what a page of ranked opinions shows, and what grades them."""

from collections.abc import Sequence
from typing import NamedTuple

from oprank.graph.database import Database
from oprank.graph.statements import read, read_as, read_one
from oprank.records.choices import Kind


class Shown(NamedTuple):
    """What a page shows of an opinion besides what it was ranked by."""

    id: str
    author_name: str | None
    date: str | None
    site: str | None
    sentence: str
    review: str | None
    review_key: str
    sentence_start: int
    start: int | None
    end: int | None
    opinion_words: list[str]
    opinion_word_starts: list[int]
    kind: Kind | None
    phrase: str | None
    in_title: bool
    point: str | None


def read_page(database: Database, ids: Sequence[str]) -> dict[str, Shown]:
    """By id. An opinion that a load has just replaced is missing."""
    return {shown.id: shown for shown in read_as(Shown, database, "rank/page", ids=ids)}


def count_users(database: Database) -> int:
    return int(read_one(database, "rank/count_users")["users"])


def read_votes(database: Database, ids: Sequence[str]) -> dict[str, tuple[str, int | None]]:
    """For each opinion, its review's key and helpful votes."""
    rows = read_one(database, "rank/votes", ids=ids)["rows"]
    return {opinion: (review, votes) for opinion, review, votes in rows}


def voted_queries(
    database: Database, domain: str, *, fewest_reviews: int, relevant_votes: int
) -> list[tuple[str, str]]:
    """Each feature and subject that helpful votes can grade."""
    least = {"fewest_reviews": fewest_reviews, "relevant_votes": relevant_votes}
    rows = read(database, "rank/voted_queries", domain=domain, **least)
    return [(row["feature"], row["subject"]) for row in rows]
