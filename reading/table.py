"""The one shape that every file format is read into."""

import json
import math
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date
from itertools import islice

from oprank.reading.cleaning import storable
from oprank.records.reading import SkippedRow

_SAMPLE_SIZE = 500


@dataclass(slots=True, kw_only=True)
class Table:
    """Columns of text, with "" for a missing value."""

    columns: dict[str, list[str]]
    lines: list[int]  # where each row starts, or its number in a format without lines
    skipped: list[SkippedRow] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    has_header: bool = True
    header_row: tuple[int, list[str]] | None = None  # its line and cells, if a row was one
    sheet: str | None = None  # set where a workbook gives several tables

    def cells(self, column: str | None) -> list[str]:
        """A column's values without outer spaces; all missing if there is no such column."""
        if column is None:
            return [""] * len(self.lines)
        return [storable(cell).strip() for cell in self.columns[column]]

    def sample(self, column: str) -> list[str]:
        """The first values that are not missing."""
        return list(islice(filter(None, map(str.strip, self.columns[column])), _SAMPLE_SIZE))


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
