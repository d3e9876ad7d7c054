"""What the ranking needs to know of one reader."""

from collections.abc import Sequence

from oprank.graph.database import Database
from oprank.graph.features import meanings
from oprank.graph.statements import read_as, read_one
from oprank.records.authors import Authors
from oprank.records.matches import Concern, Image, Reader
from oprank.records.names import term_of


def read_reader(
    database: Database, domain: str, user: str, authors: Sequence[str], reviewed: Authors
) -> Reader:
    """For a reader without interests, the subjects that people rated well stand in."""
    among = {"user": user, "authors": list(authors)}
    own = read_one(database, "rank/reader", user=user)
    if interests := len(own["interests"]):
        alike = read_one(database, "rank/similarities", **among, interests=interests)
        similarities = dict(zip(alike["authors"], alike["similarities"], strict=True))
    else:
        interests, similarities = reviewed.liking_the_same(user, authors)
    own_ratings = reviewed.ratings([user]).get(user)
    return Reader(
        images={author: Image(value, weight) for author, value, weight in own["images"]},
        distances=read_distances(database, user, authors) if own["connected"] else None,
        similarities=similarities if interests else None,
        interests=interests,
        interests_loaded=bool(own["interests"]),
        gaps=reviewed.gaps(user, authors),
        ratings=reviewed.ratings(authors) if own_ratings else {},
        own_ratings=own_ratings or (0, 0.0),
        concerns=_concerns(database, domain, user, own["interests"]),
    )


def read_distances(database: Database, user: str, authors: Sequence[str]) -> dict[str, int]:
    near = read_one(database, "rank/distances", user=user, authors=list(authors))
    return dict(zip(near["authors"], near["distances"], strict=True)) | {user: 0}


def read_judged(database: Database, domain: str, user: str) -> list[tuple[str, str, int]]:
    """Each opinion that they judged, with the query and the relevance."""
    return list(read_one(database, "rank/judged", domain=domain, user=user)["rows"])


def _concerns(database: Database, domain: str, user: str, interests: list[str]) -> list[Concern]:
    named = meanings(database, domain, [*map(term_of, interests)]) if interests else {}
    features = sorted({*named.values()})
    return read_as(Concern, database, "rank/concerns", domain=domain, user=user, features=features)
