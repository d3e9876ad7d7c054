"""What the ranking needs to know of one reader."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from oprank.graph.database import Database
from oprank.graph.features import meanings
from oprank.graph.ranked import Ranked
from oprank.graph.statements import read_one
from oprank.records.columns import numbers_of
from oprank.records.matches import Image, Reader
from oprank.records.names import term_of


def read_reader(database: Database, ranked: Ranked, user: str, authors: Sequence[str]) -> Reader:
    """For a reader without interests, the subjects that people rated well stand in."""
    own, reviewed = read_one(database, "rank/reader", user=user), ranked.authors
    names = own["interests"]
    with ThreadPoolExecutor() as pool:
        near = own["connected"] and pool.submit(read_distances, database, user, authors)
        if interests := len(names):
            among = {"user": user, "authors": list(authors), "interests": interests}
            alike = read_one(database, "rank/similarities", **among)
            similarities = dict(zip(alike["authors"], alike["similarities"], strict=True))
            features = meanings(database, ranked.domain.name, [*map(term_of, names)])
        else:
            (interests, similarities), features = reviewed.liking_the_same(user, authors), {}
        own_ratings = reviewed.ratings([user]).get(user)
        return Reader(
            images={author: Image(value, weight) for author, value, weight in own["images"]},
            similarities=similarities if interests else None,
            interests=interests,
            interests_loaded=bool(names),
            gaps=reviewed.gaps(user, authors),
            ratings=reviewed.ratings(authors) if own_ratings else {},
            own_ratings=own_ratings or (0, 0.0),
            concerns=ranked.concerns(user, numbers_of(own["useful"]), {*features.values()}, names),
            distances=near.result() if near else None,
        )


def read_distances(database: Database, user: str, authors: Sequence[str]) -> dict[str, int]:
    near = read_one(database, "rank/distances", user=user, authors=list(authors))
    return dict(zip(near["authors"], near["distances"], strict=True)) | {user: 0}


def read_judged(database: Database, domain: str, user: str) -> list[tuple[str, str, int]]:
    """Each opinion that they judged, with the query and the relevance."""
    return list(read_one(database, "rank/judged", domain=domain, user=user)["rows"])
