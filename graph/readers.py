"""What the ranking needs to know of one reader."""

from collections.abc import Collection

from oprank.graph.database import Database
from oprank.graph.features import meanings
from oprank.graph.statements import read_as, read_one
from oprank.records.matches import Concern, Image, Reader, Total
from oprank.records.names import term_of


def read_reader(database: Database, domain: str, user: str, authors: Collection[str]) -> Reader:
    among = {"user": user, "authors": list(authors)}
    images = read_one(database, "rank/images", user=user)["rows"]
    near = read_one(database, "rank/distances", **among)
    alike = read_one(database, "rank/similarities", **among)
    tastes = read_one(database, "rank/tastes", **among)
    distances = dict(zip(near["authors"], near["distances"], strict=True)) | {user: 0}
    similarities = dict(zip(alike["authors"], alike["similarities"], strict=True))
    return Reader(
        images={author: Image(value, weight) for author, value, weight in images},
        distances=distances if near["connected"] else None,
        similarities=similarities if alike["interests"] else None,
        interests=alike["interests"],
        interests_loaded=alike["loaded"],
        gaps={author: Total(*total) for author, *total in tastes["gaps"]},
        ratings={author: Total(*total) for author, *total in tastes["ratings"]},
        own_ratings=Total(tastes["rated"], tastes["stars"]),
        concerns=_concerns(database, domain, user, has_interests=alike["loaded"]),
    )


def read_judged(database: Database, domain: str, user: str) -> list[tuple[str, str, int]]:
    """Each opinion that they judged, with the query and the relevance."""
    return list(read_one(database, "rank/judged", domain=domain, user=user)["rows"])


def _concerns(database: Database, domain: str, user: str, *, has_interests: bool) -> list[Concern]:
    features = []
    if has_interests:
        names = read_one(database, "rank/interests", user=user)["names"]
        features = sorted({*meanings(database, domain, [*map(term_of, names)]).values()})
    return read_as(Concern, database, "rank/concerns", domain=domain, user=user, features=features)
