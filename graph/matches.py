"""Reading what the ranking needs: every match without its text, and text for one page."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from oprank.graph.database import Database
from oprank.graph.statements import Row, read, read_as, read_one
from oprank.records.choices import Kind
from oprank.records.domain import Domain
from oprank.records.matches import Filters, Matches
from oprank.records.opinion import ORIENTATIONS

_TEXT_COLUMNS = ("id", "feature", "author", "subject", "orientation", "point")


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


def read_matches(
    database: Database, domain: Domain, features: Sequence[str], filters: Filters
) -> Matches:
    """The opinions on the features and their hyponyms."""
    family = read_one(database, "rank/family", domain=domain.name, features=features)["family"]
    own_idf = {name: math.log(max(domain.sentences, 1) / max(df, 1)) for name, _, df in family}
    scope = {"domain": domain.name, "features": list(own_idf), "subject": filters.subject}
    columns = read_one(
        database,
        "rank/opinions",
        **scope,
        ids=[],
        idf={term: own_idf[name] for name, terms, _ in family for term in terms},
        own_idf=own_idf,
        orientation=filters.orientation,
        reviews=filters.reviews,
        except_author=filters.except_author,
    )
    movements = {
        (subject, feature, orientation): (change, steps, support)
        for subject, feature, changes, steps, support in (
            read_one(database, "rank/longevity", **scope)["rows"]
        )
        for orientation, change in zip(ORIENTATIONS, changes, strict=True)
    }
    keys = zip(columns["subject"], columns["feature"], columns["orientation"], strict=True)
    movement = np.array([movements.get(key, (0, 0, 0)) for key in keys], float).reshape(-1, 3)
    columns["change"], columns["steps"], columns["support"] = movement.T
    return _matches(columns)


def read_matches_by_id(database: Database, ids: Sequence[str]) -> Matches:
    """`ir` and longevity belong to a feature that was asked for, so here they are unknown."""
    nothing = dict.fromkeys(("domain", "subject", "orientation", "reviews", "except_author"))
    asked = {"features": [], "ids": ids, "idf": {}, "own_idf": {}}
    columns = read_one(database, "rank/opinions", **nothing, **asked)
    count = len(columns["id"])
    unknown = {"ir": [math.nan] * count} | dict.fromkeys(
        ("change", "steps", "support"), [0] * count
    )
    return _matches(columns | unknown)


def own_opinions(database: Database, author: str) -> list[str]:
    return list(read_one(database, "rank/own", author=author)["ids"])


def _matches(columns: Row) -> Matches:
    return Matches(
        **{
            name: np.array(values, object if name in _TEXT_COLUMNS else float)
            for name, values in columns.items()
        }
    )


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
