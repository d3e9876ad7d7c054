"""What a domain already has of the reviews that are being loaded."""

from collections.abc import Collection, Iterable, Sequence
from itertools import batched, islice

from oprank.graph.database import Database
from oprank.graph.review_rows import lookup_keys, review_from
from oprank.graph.statements import read, read_as, read_one
from oprank.records.review import TEXTS_A_MARK, Marks, Review

_KEYS_A_QUERY = 20_000
_REVIEWS_A_QUERY = 5_000
_TELLING_LENGTH = 40
_TEXTS_TRIED = 5_000


def domains_sharing(database: Database, reviews: Sequence[Review]) -> list[str]:
    """The domains that have one of these reviews or of their named subjects."""
    telling = {r.text_key: r for r in reviews if len(r.text) >= _TELLING_LENGTH}
    rows = read(
        database,
        "load/shared",
        subjects=list({review.subject for review in reviews if not review.subject_guessed}),
        reviews=[
            {"key": review.key, "author": review.author, "start": review.text[:_TELLING_LENGTH]}
            for review in reviews
        ],
        texts=[
            {"key": key, "name": review.author_name, "day": review.date and review.date.date()}
            for key, review in islice(telling.items(), _TEXTS_TRIED)
        ],
        telling_length=_TELLING_LENGTH,
    )
    return [row["name"] for row in rows]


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
