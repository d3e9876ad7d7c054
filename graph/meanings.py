"""Each subject's opinion vectors, packed so that a search by meaning reads no opinion."""

from itertools import batched

import numpy as np
import pandas as pd

from oprank.graph.database import Database
from oprank.graph.packing import numbers_of, table_of
from oprank.graph.statements import Row, read, read_one, write
from oprank.graph.tallies import uncounted_subjects
from oprank.records.digest import digest
from oprank.records.meanings import Meanings
from oprank.records.opinion import SIGNS
from oprank.records.opposites import poles_of
from oprank.records.points import POINT_KINDS, VECTOR_LENGTH

# Part of the store's format. An opinion that an older oprank read has a vector of zeros.
_FACTS = [("opinion", "<u8"), ("review", "<i8"), ("sign", "i1"), ("poles", "<u4")]
_LAYOUT = np.dtype(
    [*_FACTS, ("is_particular", "?"), ("length", "<f4"), ("vector", "i1", VECTOR_LENGTH)]
)
_SUBJECTS_A_QUERY = 50
_SUBJECTS_KEPT = 20_000


def write_meanings(database: Database, domain: str) -> None:
    """Call it before `write_tallies`, which clears the mark of a subject that has changed."""
    for subjects in batched(uncounted_subjects(database, domain), _SUBJECTS_A_QUERY):
        place = {"domain": domain, "subjects": subjects, "signs": SIGNS, "kinds": POINT_KINDS}
        rows = [_packed(row) for row in read(database, "search/meanings_gather", **place)]
        write(database, "search/meanings_write", domain=domain, rows=rows)


class MeaningCache:
    """A subject's table is read again only when it has changed."""

    def __init__(self) -> None:
        self._tables: dict[tuple[str, str], tuple[str, np.ndarray]] = {}
        self._last_whole: tuple[list[str], Meanings] | None = None

    def read(self, database: Database, domain: str, subject: str | None) -> Meanings:
        if len(self._tables) > _SUBJECTS_KEPT:
            self._tables = {}
        kept, whole = self._tables, self._last_whole
        stored = read_one(database, "search/meanings_keys", domain=domain, subject=subject)
        if whole and whole[0] == stored["keys"]:
            return whole[1]
        keys = dict(zip(stored["subjects"], stored["keys"], strict=True))
        changed = [name for name, key in keys.items() if kept.get((domain, name), "?")[0] != key]
        for row in read(database, "search/meanings", domain=domain, subjects=changed):
            kept[domain, row["subject"]] = row["key"], np.frombuffer(row["table"], _LAYOUT)
        meanings = _joined([kept[domain, name][1] for name in keys if (domain, name) in kept])
        if subject is None:
            self._last_whole = stored["keys"], meanings
        return meanings


def _joined(tables: list[np.ndarray]) -> Meanings:
    tables = tables or [np.empty(0, _LAYOUT)]

    def column(name: str) -> np.ndarray:
        return np.concatenate([table[name] for table in tables])

    rows = {name: column(name) for name in (*dict(_FACTS), "is_particular")}
    vectors = [table["vector"] for table in tables]
    return Meanings(pd.DataFrame(rows, copy=False), vectors, column("length"))


def _packed(columns: Row) -> Row:
    joined = b"".join(vector or bytes(VECTOR_LENGTH) for vector in columns["vector"])
    vectors = np.frombuffer(joined, np.int8).reshape(-1, VECTOR_LENGTH)
    numbers = {
        "opinion": numbers_of(columns["id"]),
        "length": np.linalg.norm(vectors.astype(np.float32), axis=1),
        "poles": poles_of(columns["gist"]),
        "vector": vectors,
    }
    table = table_of(_LAYOUT, columns | numbers)
    # Sorted, so that the order of loading leaves no trace.
    packed = table[np.argsort(table["opinion"])].tobytes()
    return {"subject": columns["subject"], "table": packed, "key": digest(packed.hex())}
