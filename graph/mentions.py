"""The point that grouping found for each opinion, packed by subject.

It is under the name that it was found by: no renaming, merge or correction is in the tables.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from oprank.cypher import statement
from oprank.graph.database import Database
from oprank.graph.packing import keys_of, numbers_of, pack, table_of, unpack
from oprank.graph.statements import read, read_one, write_rows
from oprank.records.digest import digest
from oprank.records.meanings import opinion_id
from oprank.records.opinion import SIGNS

# Part of the store's format. `fit` is how typical of its point an opinion is.
MENTIONS = np.dtype(
    [("point", "<u8"), ("review", "<u8"), ("sign", "i1"), ("fit", "u1"), ("opinion", "<u8")]
)
FIT_STEPS = 100


def write_mentions(
    database: Database, domain: str, subjects: Sequence[str], made: pd.DataFrame
) -> None:
    """`made` has `id, review_number, orientation, point, fit`, and `subject` as a place."""
    rows = pd.DataFrame(
        {
            "subject": made["subject"],
            "point": keys_of(made["point"]),
            "review": made["review_number"],
            "sign": made["orientation"].map(SIGNS).astype(int),
            "fit": (made["fit"] * FIT_STEPS).round().clip(0),
            "opinion": numbers_of(made["id"]),
        }
    ).sort_values(["subject", "review", "opinion"])
    bounds = rows["subject"].searchsorted(range(1, len(subjects)))
    tables = map(pack, np.split(table_of(MENTIONS, rows), bounds))
    stored = {row["subject"]: row for row in read(database, "counts/keys", domain=domain)}
    changed = (
        {"subject": subject, "points": table, "points_key": key}
        for subject, table in zip(subjects, tables, strict=bool(subjects))
        if (key := digest(table)) != stored[subject]["points_key"]
    )
    write_rows(database, statement("counts/mentions_write"), changed, domain=domain)


def opinions_of_parts(
    database: Database, domain: str, names: Sequence[str]
) -> dict[str, list[str]]:
    packed = read_one(database, "counts/read", domain=domain, subjects=None, part="points")[
        "tables"
    ]
    table, _ = unpack(packed, MENTIONS)
    return {
        name: [*map(opinion_id, table["opinion"][table["point"] == key].tolist())]
        for name, key in zip(names, keys_of(names), strict=True)
    }
