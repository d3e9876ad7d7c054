"""A table as one value, which reads far faster than a row for each."""

import zlib
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
import orjson
import pandas as pd
from numpy.typing import NDArray

from oprank.records.columns import names_at

NAME = "name"
"""The type of a column of text, which is kept as places in a list of its different values."""


class Layout:
    """A line of JSON with those lists, then the rows' bytes."""

    def __init__(self, **types: str) -> None:
        self._named = [column for column, kind in types.items() if kind == NAME]
        self._row = np.dtype([(c, "<u4" if kind == NAME else kind) for c, kind in types.items()])
        self.columns = list(types)

    def pack(self, columns: Mapping[str, Any]) -> bytes:
        rows, names = np.empty(len(columns[self.columns[0]]), self._row), {}
        for column in self.columns:
            if column in self._named:
                rows[column], distinct = pd.factorize(np.asarray(columns[column], object))
                names[column] = distinct.tolist()
            else:
                rows[column] = columns[column]
        return orjson.dumps(names) + b"\n" + rows.tobytes()

    def count(self, packed: bytes) -> int:
        return (len(packed) - packed.index(b"\n") - 1) // self._row.itemsize

    def unpack(self, tables: Sequence[bytes]) -> tuple[pd.DataFrame, NDArray[np.intp]]:
        """The tables end to end, and how many rows each has."""
        cuts = [(memoryview(table), table.index(b"\n")) for table in tables]
        rows = np.frombuffer(b"".join(table[cut + 1 :] for table, cut in cuts), self._row)
        sizes = np.array([*map(self.count, tables)], np.intp)
        columns: dict[str, Any] = {column: rows[column].copy() for column in self.columns}
        lists = [orjson.loads(table[:cut]) for table, cut in cuts] if self._named else []
        for column in self._named:
            own = [names[column] for names in lists]
            codes, names = pd.factorize(np.fromiter(chain(*own), object))
            firsts = np.cumsum([0, *map(len, own)])[:-1]
            places = codes[columns[column] + np.repeat(firsts, sizes)]
            columns[column] = names_at(places, pd.Index(names, dtype=object))
        return pd.DataFrame(columns, copy=False), sizes


def pack_json(value: object) -> bytes:
    return zlib.compress(orjson.dumps(value), 1)


def unpack_json(packed: bytes) -> Any:
    return orjson.loads(zlib.decompress(packed))
