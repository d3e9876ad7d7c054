"""What a domain already has of the reviews that are being loaded."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import batched
from typing import Any

from oprank.graph.database import Database
from oprank.graph.review_rows import lookup_keys, review_from
from oprank.graph.statements import read, read_as, read_one
from oprank.records.review import TEXTS_A_MARK, Marks, Review

_KEYS_A_QUERY = 20_000
_REVIEWS_A_QUERY = 5_000
_TELLING_LENGTH = 40
_TEXTS_TRIED = 5_000


def domains_sharing(
    database: Database, domains: Collection[str], reviews: Collection[Review]
) -> list[str]:
    """Those of the domains that have one of these reviews or of their named subjects."""
    doubtful, shared = set(domains), Counter[str]()
    for given in _signs_of(reviews) if doubtful else ():
        for row in read(
            database, "load/shared", domains=list(doubtful), telling_length=_TELLING_LENGTH, **given
        ):
            shared[row["name"]] += row["shared"]
            if row["is_sure"] or 2 * shared[row["name"]] > len(reviews):
                doubtful.remove(row["name"])
        if not doubtful:
            break
    return sorted(set(domains) - doubtful)


def _signs_of(reviews: Iterable[Review]) -> Iterator[dict[str, list[Any]]]:
    texts: dict[str, dict[str, object]] = {}
    for batch in batched(reviews, _REVIEWS_A_QUERY):
        yield {
            "subjects": list({review.subject for review in batch if not review.subject_guessed}),
            "reviews": [
                {"key": review.key, "author": review.author, "start": review.text[:_TELLING_LENGTH]}
                for review in batch
            ],
            "texts": [],
        }
        for review in batch:
            key, day = review.text_key, review.date and review.date.date()
            if len(review.text) >= _TELLING_LENGTH and (key in texts or len(texts) < _TEXTS_TRIED):
                texts[key] = {"key": key, "name": review.author_name, "day": day}
    yield {"subjects": [], "reviews": [], "texts": list(texts.values())}


def stored_versions(database: Database, domain: str, keys: Iterable[str]) -> dict[str, str]:
    versions = {}
    for batch in batched(keys, _KEYS_A_QUERY):
        versions.update(read_one(database, "load/versions", domain=domain, keys=batch)["versions"])
    return versions


def related_keys(database: Database, domain: str, reviews: Sequence[Review]) -> set[str]:
    """Of the stored reviews that share a text, an id or an author with one of these."""
    clues = {
        "text": {key for review in reviews for key in (review.text_key, *review.part_keys)},
        "id": {lookup_keys(review)["id_key"] for review in reviews},
        "author": {name for r in reviews if r.author for name in (r.author, r.bare_author)},
        "name": {review.author_name for review in reviews if review.author},
    }
    return {
        key
        for kind, values in clues.items()
        for batch in batched(filter(None, values), _KEYS_A_QUERY)
        for key in read_one(database, "load/related", domain=domain, by=kind, values=batch)["keys"]
    }


def outdated_keys(database: Database, domain: str, miner: str) -> list[str]:
    """Of the stored reviews that another miner read."""
    return list(read_one(database, "load/outdated", domain=domain, miner=miner)["keys"])


def read_reviews(database: Database, domain: str, keys: Iterable[str]) -> list[Review]:
    return [
        review_from(row["review"])
        for batch in batched(sorted(keys), _REVIEWS_A_QUERY)
        for row in read(database, "load/reviews", domain=domain, keys=batch)
    ]


def held_marks(
    database: Database, domain: str, column: str, subjects: Collection[str]
) -> list[Marks]:
    asked = {"column": column, "subjects": list(subjects), "texts": TEXTS_A_MARK}
    return read_as(Marks, database, "load/marks", domain=domain, **asked)
