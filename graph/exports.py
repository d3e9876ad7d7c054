"""The opinions or reviews of a domain in the order of the reviews' keys, a batch at a time."""

from collections.abc import Collection, Iterator
from itertools import chain

import numpy as np
import pandas as pd

from oprank.graph.database import Database
from oprank.graph.statements import Row, read_one

_KEYS_A_QUERY = 10_000
# Opinions grow with the text, so this bounds them too.
_CHARACTERS_A_BATCH = 1_500_000
_LEAST_CHARACTERS_A_REVIEW = 300

# In the order of the queries' lists.
_REVIEW = [
    *("key", "id", "author", "author_name", "date", "subject", "rating", "helpful", "url"),
    *("title", "text", "english", "rating_written", "rating_scale", "number"),
]
_OPINION = [
    *("id", "sentence", "orientation", "feature", "start", "end", "opinion_words", "confidence"),
    *("kind", "phrase", "in_title", "point"),
]
_ITS_REVIEW = ["author", "date", "site", "subject", "review", "review_key", "rating", "number"]
_OPINION_AS_EXPORTED = [
    *("id", "author", "date", "site", "sentence", "subject", "orientation", "feature", "review"),
    *("review_key", "start", "end", "opinion_words", "confidence", "kind", "phrase", "in_title"),
    *("point", "rating", "number"),
]
# The rest are text. Inferred types would differ between batches.
_TYPES = {
    **dict.fromkeys(("start", "end", "helpful", "number"), "Int64"),
    **dict.fromkeys(("rating", "confidence"), "float64"),
    **dict.fromkeys(("english", "in_title"), "bool"),
    "date": "datetime64[us]",
    "opinion_words": "object",
}


def key_batches(
    database: Database, domain: str, subject: str | None, numbers: Collection[int] | None
) -> Iterator[list[str]]:
    """Unless they are None, only of the subject's reviews, and of those with these numbers."""
    wanted = None if numbers is None else set(numbers)
    keys: list[str] = []
    characters = 0
    for key, number, length in _reviews(database, domain, subject):
        if wanted is None or number in wanted:
            keys.append(key)
            characters += max(length, _LEAST_CHARACTERS_A_REVIEW)
            if characters >= _CHARACTERS_A_BATCH:
                yield keys
                keys, characters = [], 0
    yield keys


def export_reviews(database: Database, domain: str, keys: list[str]) -> pd.DataFrame:
    found = read_one(database, "read/export_reviews", domain=domain, keys=keys)
    return _typed(found["reviews"], _REVIEW)


def export_opinions(database: Database, domain: str, keys: list[str]) -> pd.DataFrame:
    """`number` is the review's."""
    found = read_one(database, "read/export_opinions", domain=domain, keys=keys)
    opinions = _typed([*chain.from_iterable(found["opinions"])], _OPINION)
    reviews = _typed(found["reviews"], _ITS_REVIEW)
    places = np.arange(len(reviews)).repeat([len(some) for some in found["opinions"]])
    return opinions.join(reviews.take(places).reset_index(drop=True))[_OPINION_AS_EXPORTED]


def _reviews(
    database: Database, domain: str, subject: str | None
) -> Iterator[tuple[str, int, int]]:
    page: Row = {"domain": domain, "subject": subject, "after": "", "limit": _KEYS_A_QUERY}
    while reviews := read_one(database, "read/export_keys", **page)["reviews"]:
        yield from reviews
        page["after"] = reviews[-1][0]


def _typed(rows: list[list[object]], columns: list[str]) -> pd.DataFrame:
    table = pd.DataFrame(rows, columns=columns, dtype=object)
    return table.astype({name: _TYPES.get(name, "str") for name in columns})
