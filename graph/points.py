"""A domain's points, the statements that they are made from, and users' rules for them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from itertools import batched, chain
from typing import NamedTuple

import numpy as np
import pandas as pd

from oprank.cypher import statement
from oprank.graph.database import Database
from oprank.graph.derived import FEATURES
from oprank.graph.mentions import write_mentions
from oprank.graph.statements import Transaction, read, read_as, read_one, transact, write_rows
from oprank.graph.tables import Edges, Nodes
from oprank.records.choices import Kind
from oprank.records.meanings import MatchingPoint
from oprank.records.points import VECTOR_LENGTH, Grouping, Point, PointRule, Statements

_SUBJECTS_A_QUERY = 50
_OPINION_COLUMNS = (
    "review", "id", "kind", "orientation", "gist", "term", "sentence_key", "vector", "point",
)  # fmt: skip
_POINTS = Nodes("Point", ("name",), ("kind", "names", "term", "reviews", "own", "hidden"))
_ABOUT = Edges(_POINTS, "ABOUT", FEATURES)


class Wording(NamedTuple):
    id: str
    sentence: str
    phrase: str
    sentence_key: int
    review_key: str


class RestOfReviews(NamedTuple):
    review_key: str
    subject: str
    date: str | None
    rating: float | None
    rating_scale: str | None
    title: str | None
    text: str


def read_points(database: Database, domain: str) -> list[Point]:
    return read_as(Point, database, "points/read", domain=domain)


def points_made_by(
    database: Database, opinions: Sequence[str], subject: str | None, most: int
) -> list[MatchingPoint]:
    asked = {"ids": opinions, "subject": subject, "most": most}
    return read_as(MatchingPoint, database, "search/points", **asked)


def read_wording(database: Database, opinions: Sequence[str]) -> dict[str, Wording]:
    return {row.id: row for row in read_as(Wording, database, "points/wording", ids=opinions)}


def read_rest(
    database: Database,
    domain: str,
    subject: str | None,
    points: Sequence[str],
    highest_rating: int | None,
    *,
    skip: int,
    top: int,
) -> tuple[int, list[RestOfReviews]]:
    """How many reviews make none of these points, and a page of them."""
    scope = {"domain": domain, "subject": subject, "highest_rating": highest_rating}
    found = read_one(database, "points/rest", **scope, points=points, skip=skip, top=top)
    return found["matches"], [RestOfReviews(**row) for row in found["rows"]]


def read_statements(
    database: Database, domain: str, subjects: Sequence[str], kinds: Sequence[Kind]
) -> Statements:
    parts = [
        row
        for some in batched(subjects, _SUBJECTS_A_QUERY)
        for row in read(database, "points/statements", domain=domain, subjects=some, kinds=kinds)
    ]

    def joined(name: str, keys: Sequence[str]) -> pd.DataFrame:
        columns = {key: [*chain(*(part[name][key] for part in parts))] for key in keys}
        subject = np.repeat(np.arange(len(parts)), [len(part[name][keys[0]]) for part in parts])
        return pd.DataFrame(columns, dtype=object).assign(subject=subject)

    reviews = joined("review_columns", ("key", "month", "rating")).astype(
        {"month": int, "rating": int}
    )
    rows = joined("opinion_columns", _OPINION_COLUMNS).astype({"review": int, "sentence_key": int})
    first_of_subject = reviews["subject"].searchsorted(range(len(parts)))
    reviews = reviews.sort_values("key")
    rows["review"] = reviews.index.argsort()[first_of_subject[rows["subject"]] + rows["review"]]
    # Ids come last: they also depend on the domain's name.
    rows = rows.sort_values(["review", "sentence_key", "gist", "vector", "id"], ignore_index=True)
    vectors = np.frombuffer(b"".join(rows.pop("vector")), np.int8).reshape(-1, VECTOR_LENGTH)
    return Statements(rows, vectors, [part["subject"] for part in parts], reviews.reset_index())


def write_points(
    database: Database, domain: str, statements: Statements, grouping: Grouping
) -> None:
    """Only what changed is written, so an interrupted call can simply be made again."""
    points = (_POINTS.row([point.name], point) for point in grouping.points)
    unwanted = _POINTS.write(database, domain, points)
    names = np.array([*(point.name for point in grouping.points), ""], object)[grouping.made]
    moved = statements.rows[["id"]].assign(point=names)[statements.rows["point"] != names]
    write_rows(database, statement("points/link"), moved.to_dict("records"), domain=domain)
    _POINTS.delete(database, domain, unwanted)
    write_mentions(database, domain, statements, grouping)


def link_to_features(database: Database, domain: str, meanings: Mapping[str, str]) -> None:
    """`meanings` gives the feature of each term that a point can be about."""
    about = (
        (point.name, meanings.get(point.term or "")) for point in read_points(database, domain)
    )
    _ABOUT.replace(database, domain, ([point, feature] for point, feature in about if feature))


def read_rules(database: Database, domain: str) -> list[PointRule]:
    return read_as(PointRule, database, "points/rules", domain=domain)


def change_rules(
    database: Database, domain: str, change: Callable[[list[PointRule]], list[PointRule]]
) -> None:
    """Needs no lock. The domain is marked as `edited` until settling takes them up."""

    def replace(transaction: Transaction) -> None:
        rules = change([PointRule(**row) for row in transaction.run("points/rules", domain=domain)])
        rows = [asdict(rule) | {"place": place} for place, rule in enumerate(rules)]
        transaction.run("points/rules_write", domain=domain, rows=rows)

    transact(database, replace)
