"""Each subject's verdicts, packed at load so that an analysis reads no review and no opinion."""

import base64
import zlib
from collections.abc import Iterator, Sequence
from itertools import batched

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from oprank.graph.database import Database
from oprank.graph.statements import Row, read, write
from oprank.records.digest import digest
from oprank.records.opinion import SIGNS
from oprank.records.verdicts import Verdicts

# Part of the store's format. A feature is known by a hash of its name, which reads much faster.
_LAYOUT = np.dtype([("feature", "<u8"), ("sign", "i1"), ("month", "<i4"), ("rating", "<i2")])
_SUBJECTS_A_QUERY = 50
_HUNDREDTHS = 100


def write_verdicts(database: Database, domain: str) -> None:
    """Count again the subjects that changed."""
    for rows in _count_stale(database, domain):
        write(database, "settle/verdicts_write", domain=domain, rows=rows)


def read_verdicts(
    database: Database, domain: str, subjects: Sequence[str] | None, features: Sequence[str]
) -> Verdicts:
    """Subjects and features come back as categories, the features in the order given."""
    stored = read(database, "analysis/verdicts", domain=domain, subjects=subjects)
    if any(row["verdicts"] is None for row in stored):
        # A change to the domain is under way.
        fresh = {row["subject"]: row for rows in _count_stale(database, domain) for row in rows}
        stored = [fresh.get(row["subject"], row) for row in stored]
        stored = [row for row in stored if row["verdicts"] is not None]

    parts = [zlib.decompress(base64.b64decode(row["verdicts"])) for row in stored]
    table = np.frombuffer(b"".join(parts), _LAYOUT)
    names = pd.Index([row["subject"] for row in stored], name="subject")
    subject = np.repeat(np.arange(len(parts)), [len(part) // _LAYOUT.itemsize for part in parts])
    feature = pd.Index(_keys(features)).get_indexer(pd.Index(table["feature"].copy()))
    month = np.where(table["month"], table["month"], np.nan)
    wanted = feature >= 0
    rating = table["rating"][wanted]
    rows = {
        "subject": pd.Categorical.from_codes(subject[wanted], names),
        "feature": pd.Categorical.from_codes(feature[wanted], pd.Index(features)),
        "sign": table["sign"][wanted],
        "month": month[wanted],
        "rating": np.where(rating, rating / _HUNDREDTHS, np.nan),
    }
    totals = np.array([row["totals"][:3] for row in stored], float).reshape(-1, 3)
    ratings = pd.DataFrame(totals / _HUNDREDTHS ** np.arange(3), names, ["count", "sum", "squares"])
    return Verdicts(pd.DataFrame(rows), ratings, pd.Series(month).dropna())


def _count_stale(database: Database, domain: str) -> Iterator[list[Row]]:
    stale = read(database, "settle/verdicts_stale", domain=domain)
    totals = {row["subject"]: row["totals"] for row in stale}
    for subjects in batched(totals, _SUBJECTS_A_QUERY):
        yield [
            {"subject": row["subject"], "verdicts": _pack(row), "totals": totals[row["subject"]]}
            for row in read(
                database, "settle/verdicts_count", domain=domain, subjects=subjects, signs=SIGNS
            )
        ]


def _pack(columns: Row) -> str:
    table = np.empty(len(columns["feature"]), _LAYOUT)
    table["feature"] = _keys(columns["feature"])
    for name in ("sign", "month", "rating"):
        table[name] = columns[name]
    # Sorted, so that the order of loading leaves no trace.
    return base64.b64encode(zlib.compress(np.sort(table).tobytes())).decode()


def _keys(features: Sequence[str]) -> NDArray[np.uint64]:
    keys = {name: int(digest(name, size=8), 16) for name in set(features)}
    return np.array([keys[name] for name in features], np.uint64)
