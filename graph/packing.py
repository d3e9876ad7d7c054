"""Tables of numbers as one short text, which reads far faster than a row for each."""

import base64
import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import orjson
import pandas as pd
from numpy.typing import NDArray

from oprank.records.digest import digest

type Table = NDArray[np.void]

HUNDREDTHS = 100


def pack(table: Table) -> str:
    return base64.b64encode(zlib.compress(table.tobytes(), 1)).decode()


def pack_json(value: object) -> str:
    return base64.b64encode(zlib.compress(orjson.dumps(value), 1)).decode()


def unpack_json(packed: str) -> Any:
    return orjson.loads(zlib.decompress(base64.b64decode(packed)))


def unpack(packed: Sequence[str], layout: np.dtype[np.void]) -> tuple[Table, NDArray[np.intp]]:
    """The tables end to end, and for each row the place of its table."""
    parts = [zlib.decompress(base64.b64decode(text)) if text else b"" for text in packed]
    sizes = [len(part) // layout.itemsize for part in parts]
    return np.frombuffer(b"".join(parts), layout), np.repeat(np.arange(len(parts)), sizes)


def table_of(layout: np.dtype[np.void], columns: Any) -> Table:
    """`columns` is a frame or a dictionary."""
    first, *_ = names = layout.names or ()
    table = np.empty(len(columns[first]), layout)
    for name in names:
        table[name] = columns[name]
    return table


def keys_of(names: Iterable[str]) -> NDArray[np.uint64]:
    """A feature or a point is known by a hash of its name."""
    codes, distinct = pd.Index(list(names), dtype=object).factorize()
    return np.array([*map(_key_of, distinct.tolist())], np.uint64)[codes]


@lru_cache(maxsize=100_000)
def _key_of(name: str) -> int:
    return int(digest(name, size=8), 16)


def numbers_of(ids: Iterable[str]) -> NDArray[np.uint64]:
    """Of opinions. `opinion_id` turns one back."""
    return np.frombuffer(bytes.fromhex("".join(ids)), ">u8").astype(np.uint64)
