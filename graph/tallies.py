"""Each subject's reviews, fields and verdicts, packed so that counting reads no review or opinion.

The layouts are part of the store's format. `graph/counts.py` reads them.
"""

from collections.abc import Iterator, Sequence
from itertools import batched

import numpy as np

from oprank.graph.database import Database
from oprank.graph.packing import keys_of, pack, pack_json, table_of
from oprank.graph.review_rows import fields_from
from oprank.graph.statements import Row, read, read_one, write
from oprank.records.digest import digest
from oprank.records.opinion import SIGNS

REVIEWS = np.dtype(
    [("review", "<u8"), ("day", "<i4"), ("rating", "<i2"), ("helpful", "<i8"), ("mined", "?")]
)
# A row for each review and feature, with its opinions of each orientation.
VERDICTS = np.dtype([("feature", "<u8"), ("review", "<u8"), *((name, "<u2") for name in SIGNS)])
_SUBJECTS_A_QUERY = 50


def uncounted_subjects(database: Database, domain: str) -> list[str]:
    return list(read_one(database, "counts/uncounted", domain=domain)["subjects"])


def write_tallies(database: Database, domain: str) -> None:
    """Count again the subjects that changed."""
    for rows in tally(database, domain, uncounted_subjects(database, domain)):
        write(database, "counts/write", domain=domain, rows=rows)


def state_of_counts(database: Database, domain: str) -> str:
    """Equal for as long as all that `Counts` reads stays the same."""
    corrected = read(database, "counts/corrected", domain=domain, signs=SIGNS)
    others = "counts/keys", "points/read", "edits/read", "read/feature_scores"
    return digest(corrected, *(read(database, query, domain=domain) for query in others))


def tally(database: Database, domain: str, subjects: Sequence[str]) -> Iterator[list[Row]]:
    for some in batched(subjects, _SUBJECTS_A_QUERY):
        rows = read(database, "counts/gather", domain=domain, subjects=some, signs=SIGNS)
        yield [_packed(**row) for row in rows]


def _packed(subject: str, reviews: Row, opinions: Row) -> Row:
    # Sorted, so that the order of loading leaves no trace.
    order = np.argsort(reviews["review"])
    tables = {
        "reviews": pack(table_of(REVIEWS, reviews)[order]),
        "fields": _packed_fields(reviews, order.tolist()),
        "verdicts": _packed_verdicts(opinions),
    }
    return tables | {"subject": subject, "key": digest(tables)}


def _packed_fields(reviews: Row, order: list[int]) -> str:
    rows = [dict(fields_from(dict(reviews["fields"][place]))) for place in order]
    columns = {name: [row.get(name, "") for row in rows] for name in sorted(set().union(*rows))}
    numbers = [reviews["review"][place] for place in order] if columns else []
    return pack_json({"reviews": numbers, "columns": columns})


def _packed_verdicts(opinions: Row) -> str:
    pairs = np.column_stack([np.array(opinions["review"], "u8"), keys_of(opinions["feature"])])
    distinct, pair = np.unique(pairs, axis=0, return_inverse=True)
    signs = np.array(opinions["sign"])
    counts = {name: np.bincount(pair, signs == sign) for name, sign in SIGNS.items()}
    return pack(table_of(VERDICTS, counts | {"review": distinct[:, 0], "feature": distinct[:, 1]}))
