"""A domain's points, and users' rules for them."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import NamedTuple

from oprank.graph.database import Database
from oprank.graph.derived import FEATURES
from oprank.graph.statements import Transaction, read_as, read_one, transact
from oprank.graph.tables import Edges, Key, Nodes
from oprank.records.points import Point, PointRule

_POINTS = Nodes("Point", ("name",), ("kind", "names", "reviews", "own", "hidden"))
_ABOUT = Edges(_POINTS, "ABOUT", FEATURES)


class Wording(NamedTuple):
    id: str
    sentence: str
    phrase: str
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
    return [Point(**row) for row in read_one(database, "points/read", domain=domain)["points"]]


def have_points(database: Database, domain: str, names: Sequence[str]) -> bool:
    return bool(read_one(database, "points/have", domain=domain, names=names)["have"])


def read_wording(database: Database, opinions: Sequence[str]) -> dict[str, Wording]:
    return {row.id: row for row in read_as(Wording, database, "points/wording", ids=opinions)}


def read_rest(database: Database, domain: str, reviews: Sequence[int]) -> list[RestOfReviews]:
    return read_as(RestOfReviews, database, "points/rest", domain=domain, reviews=reviews)


def write_points(database: Database, domain: str, points: Sequence[Point]) -> list[Key]:
    """Returns those that are left over, for `finish_points` once no opinion makes them."""
    return _POINTS.write(database, domain, (_POINTS.row([point.name], point) for point in points))


def finish_points(
    database: Database, domain: str, points: Sequence[Point], unwanted: Sequence[Key]
) -> None:
    _POINTS.delete(database, domain, unwanted)
    _ABOUT.replace(database, domain, ([p.name, p.feature] for p in points if p.feature))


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
