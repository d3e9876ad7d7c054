"""Reading what the ranking needs: every match without its text, and text for one page."""

import math
from collections.abc import Collection, Sequence

import numpy as np

from oprank.graph.database import Database, Row
from oprank.graph.store import Domain
from oprank.records.matches import Filters, Image, Matches, Reader
from oprank.records.opinion import ORIENTATIONS

_TEXT_COLUMNS = ("id", "feature", "author", "subject", "orientation")


def read_matches(
    database: Database, domain: Domain, features: Sequence[str], filters: Filters
) -> Matches:
    """The opinions on the features and their hyponyms."""
    family = database.read_one("rank/family", domain=domain.name, features=features)["family"]
    own_idf = {name: math.log(max(domain.sentences, 1) / max(df, 1)) for name, _, df in family}
    scope = {"domain": domain.name, "features": list(own_idf), "subject": filters.subject}
    columns = database.read_one(
        "rank/opinions",
        **scope,
        idf={term: own_idf[name] for name, terms, _ in family for term in terms},
        own_idf=own_idf,
        orientation=filters.orientation,
        since=filters.since,
        until=filters.until,
        except_author=filters.except_author,
    )
    movements = {
        (subject, feature, orientation): (change, steps, support)
        for subject, feature, changes, steps, support in (
            database.read_one("rank/longevity", **scope)["rows"]
        )
        for orientation, change in zip(ORIENTATIONS, changes, strict=True)
    }
    keys = zip(columns["subject"], columns["feature"], columns["orientation"], strict=True)
    movement = np.array([movements.get(key, (0, 0, 0)) for key in keys], float).reshape(-1, 3)
    columns["change"], columns["steps"], columns["support"] = movement.T
    return Matches(
        **{
            name: np.array(values, object if name in _TEXT_COLUMNS else float)
            for name, values in columns.items()
        }
    )


def read_reader(database: Database, user: str, authors: Collection[str]) -> Reader:
    images = database.read_one("rank/images", user=user)["rows"]
    near = database.read_one("rank/distances", user=user, authors=list(authors))
    alike = database.read_one("rank/similarities", user=user, authors=list(authors))
    distances = dict(zip(near["authors"], near["distances"], strict=True)) | {user: 0}
    similarities = dict(zip(alike["authors"], alike["similarities"], strict=True))
    return Reader(
        images={author: Image(value, weight) for author, value, weight in images},
        distances=distances if near["connected"] else None,
        similarities=similarities if alike["interests"] else None,
        interests=alike["interests"],
        interests_loaded=alike["loaded"],
    )


def read_page(database: Database, ids: Sequence[str]) -> dict[str, Row]:
    """By id. An opinion that a load has just replaced is missing."""
    return {row["id"]: row for row in database.read("rank/page", ids=ids)}
