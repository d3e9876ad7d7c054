"""The one shape that every file format is read into."""

import json
import math
from array import array
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import chain, islice, repeat

import numpy as np
from numpy.typing import NDArray

from oprank.reading.cleaning import storable
from oprank.reading.limits import Allowance
from oprank.reading.spool import Blocks, Spooled
from oprank.records.reading import SkippedRows

_SAMPLE_SIZE = 500


class Table:
    """Columns of text, with "" for a missing value. They are spooled, so read them in order."""

    def __init__(self, allowance: Allowance, *, has_header: bool = True) -> None:
        self.allowance = allowance
        self.columns: dict[str, Spooled[str]] = {}
        self.lines = array("I")  # where each row starts, or its number in a format without lines
        self.skipped = SkippedRows()
        self.notices: list[str] = []
        self.has_header = has_header
        self.header_row: tuple[int, list[str]] | None = None  # its line and cells, if a row was one
        self.sheet: str | None = None  # set where a workbook gives several tables
        self._blocks = Blocks()
        self._hashes: dict[str, int] = {}

    def extend(self, lines: Sequence[int], columns: Mapping[str, Iterable[str]]) -> None:
        """Adds rows. They may bring new columns, and lack others."""
        new = [name for name in columns if name not in self.columns]
        self.allowance.check_shape(len(self.lines) + len(lines), len(self.columns) + len(new))
        self.columns |= {name: self.spooled(repeat("", len(self.lines))) for name in new}
        for name, column in self.columns.items():
            column.extend(columns.get(name, repeat("", len(lines))))
        self.lines.extend(lines)

    def skip(self, line: int, reason: str) -> None:
        self.skipped.add(line, reason)
        self.allowance.check_shape(len(self.skipped), 1)

    def spooled[Value](self, values: Iterable[Value]) -> Spooled[Value]:
        """Keeps what is worked out from a column beside it."""
        return Spooled(self._blocks, values)

    def cells(self, column: str | None) -> Iterator[str]:
        """A column's values without outer spaces; all missing if there is no such column."""
        if column is None:
            return repeat("", len(self.lines))
        return map(str.strip, chain.from_iterable(map(_storable, self.columns[column].blocks())))

    def sample(self, column: str) -> list[str]:
        """The first values that are not missing."""
        return list(islice(filter(None, map(str.strip, self.columns[column])), _SAMPLE_SIZE))

    def hashes(self, column: str) -> NDArray[np.int64]:
        """A number for each cell, by which to count them. That of a missing value is 0."""
        if column in self._hashes:
            return np.asarray(self._blocks.get(self._hashes[column]))
        hashes = np.fromiter(map(hash, self.columns[column]), np.int64, len(self.lines))
        self._hashes[column] = self._blocks.put(hashes)
        return hashes


def _storable(cells: Sequence[str]) -> Iterable[str]:
    joined = "".join(cells)  # one look at them all is quicker
    return cells if storable(joined) == joined else map(storable, cells)


def as_text(value: object) -> str:
    """A typed value as a CSV file would hold it, so that the format never changes a reading."""
    match value:
        case str():
            return value
        case None:
            return ""
        case bool():
            return "true" if value else "false"
        case float() if not math.isfinite(value):
            return ""
        # Past 2**53 a float has lost digits, and its exponent shows that.
        case float() if value.is_integer():
            return str(int(value)) if abs(value) <= 2**53 else f"{value:.15e}"
        case date():
            return value.isoformat()
        case bytes():
            return value.decode(errors="replace")
        case list() | tuple():
            return json.dumps(value, default=str, ensure_ascii=False) if value else ""
    return str(value)


def listed(names: Collection[str]) -> str:
    shown = ", ".join(repr(name[:60]) for name in list(names)[:30])
    return f"{shown} and more" if len(names) > 30 else shown
