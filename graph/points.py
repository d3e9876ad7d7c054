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
from oprank.graph.features import meanings
from oprank.graph.mentions import write_mentions
from oprank.graph.statements import Transaction, read, read_as, read_one, transact, write_rows
from oprank.graph.tables import Edges, Nodes
from oprank.records.choices import Kind
from oprank.records.matches import Filters
from oprank.records.meanings import MatchingPoint
from oprank.records.names import OVERALL
from oprank.records.points import VECTOR_LENGTH, Grouping, Point, PointRule, Statements

_SUBJECTS_A_QUERY = 50
_COLUMNS = (
    "review", "review_number", "id", "kind", "orientation", "gist", "term", "sentence_key",
    "vector", "point",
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
    database: Database, opinions: Sequence[str], filters: Filters, most: int
) -> list[MatchingPoint]:
    asked = {"ids": opinions, "subject": filters.subject, "reviews": filters.reviews, "most": most}
    return read_as(MatchingPoint, database, "search/points", **asked)


def read_wording(database: Database, opinions: Sequence[str]) -> dict[str, Wording]:
    return {row.id: row for row in read_as(Wording, database, "points/wording", ids=opinions)}


def read_rest(database: Database, domain: str, reviews: Sequence[int]) -> list[RestOfReviews]:
    return read_as(RestOfReviews, database, "points/rest", domain=domain, reviews=reviews)


def read_statements(
    database: Database, domain: str, subjects: Sequence[str], kinds: Sequence[Kind]
) -> Statements:
    parts = [
        row
        for some in batched(subjects, _SUBJECTS_A_QUERY)
        for row in read(database, "points/statements", domain=domain, subjects=some, kinds=kinds)
    ]

    columns = {key: [*chain(*(part["opinions"][key] for part in parts))] for key in _COLUMNS}
    subject = np.repeat(np.arange(len(parts)), [len(part["opinions"]["id"]) for part in parts])
    rows = pd.DataFrame(columns, dtype=object).assign(subject=subject)
    rows = rows.astype({"review": int, "review_number": int, "sentence_key": int})
    keys = pd.Index([*chain(*(part["keys"] for part in parts))], dtype=object)
    firsts = np.cumsum([0, *(len(part["keys"]) for part in parts)])
    rows["review"] = keys.argsort().argsort()[firsts[subject] + rows["review"]]
    # Ids come last: they also depend on the domain's name.
    rows = rows.sort_values(["review", "sentence_key", "gist", "vector", "id"], ignore_index=True)
    vectors = np.frombuffer(b"".join(rows.pop("vector")), np.int8).reshape(-1, VECTOR_LENGTH)
    return Statements(rows, vectors, [part["subject"] for part in parts])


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
    made = statements.rows.assign(point=grouping.part, fit=grouping.fit)[grouping.made >= 0]
    write_mentions(database, domain, statements.subjects, made)


def read_members(database: Database, domain: str, ids: Mapping[str, list[str]]) -> pd.DataFrame:
    """The opinions of each `part`: `id, review, kind, term, feature, point, is_corrected`."""
    part_of = {opinion: part for part, some in ids.items() for opinion in some}
    rows = pd.DataFrame(read_one(database, "points/members", domain=domain, ids=list(part_of)))
    return rows.assign(part=rows["id"].map(part_of))


def replace_points(
    database: Database, domain: str, old: Sequence[Point], new: Sequence[Point], rows: pd.DataFrame
) -> None:
    """`rows` are their members, with the point that each has `made` now."""
    taken = {point.name for point in (*old, *new)}
    came = rows.drop_duplicates(["point", "made"]).drop_duplicates("made", keep=False)
    renamed = {
        before: after
        for before, after in came.drop_duplicates("point")[["point", "made"]].to_numpy()
        if before not in {point.name for point in new} and after not in {p.name for p in old}
    }
    names = [{"old": before, "new": after} for before, after in renamed.items()]
    write_rows(database, statement("points/rename"), names, domain=domain)
    _POINTS.write(database, domain, (_POINTS.row([point.name], point) for point in new))
    has_moved = (rows["point"].replace(renamed) != rows["made"]) | rows["is_corrected"]
    moved = ({"id": one, "point": made} for one, made in rows[has_moved][["id", "made"]].to_numpy())
    write_rows(database, statement("points/link"), moved, domain=domain)
    _POINTS.delete(database, domain, [(name,) for name in taken - {point.name for point in new}])


def link_to_features(database: Database, domain: str) -> None:
    terms = {point.name: point.term for point in read_points(database, domain) if point.term}
    features = meanings(database, domain, [*set(terms.values())])
    about = [(name, features.get(term, OVERALL)) for name, term in terms.items()]
    _ABOUT.replace(
        database, domain, ([point, feature] for point, feature in about if feature != OVERALL)
    )


def read_rules(database: Database, domain: str) -> list[PointRule]:
    return read_as(PointRule, database, "points/rules", domain=domain)


def change_rules(
    database: Database, domain: str, change: Callable[[list[PointRule]], list[PointRule]]
) -> None:
    """Needs no lock. The domain is marked as `edited` until settling takes them up."""

    def replace(transaction: Transaction) -> None:
        before = [PointRule(**row) for row in transaction.run("points/rules", domain=domain)]
        if (rules := change(before)) != before:
            rows = [asdict(rule) | {"place": place} for place, rule in enumerate(rules)]
            transaction.run("points/rules_write", domain=domain, rows=rows)

    transact(database, replace)
