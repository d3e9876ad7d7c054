"""Frames as an Excel workbook. Users' text stays text, and none of it is cut off."""

import json
from collections.abc import Iterable, Iterator
from datetime import date
from typing import IO, TYPE_CHECKING, Any

from oprank.records.frames import records_of

if TYPE_CHECKING:
    import pandas as pd

_ROWS_A_SHEET = 1_048_575
_CHARACTERS_A_CELL = 32_767
_FIRST_DAY = "1900-03-01"  # that spreadsheets agree on
_LEAST_WIDTH = 12
_WIDTHS = {"point": 32, "phrase": 40, "quote": 80, "sentence": 80, "text": 80}


def write_workbook(sheets: Iterable[tuple[str, pd.DataFrame]], file: IO[bytes]) -> None:
    """A table that one sheet cannot hold goes on in the next."""
    from xlsxwriter import Workbook

    as_text = {"strings_to_formulas": False, "strings_to_urls": False, "constant_memory": True}
    with Workbook(file, as_text | {"default_date_format": "yyyy-mm-dd"}) as workbook:
        bold = workbook.add_format({"bold": True})
        for name, frame in sheets:
            for number, start in enumerate(range(0, len(frame) or 1, _ROWS_A_SHEET), start=1):
                sheet = workbook.add_worksheet(f"{name} {number}" if start else name)
                _fill(sheet, frame.iloc[start : start + _ROWS_A_SHEET], bold)


def _fill(sheet: Any, frame: pd.DataFrame, bold: object) -> None:
    for column, name in enumerate(frame.columns):
        sheet.write_string(0, column, name, bold)
        sheet.set_column(column, column, _WIDTHS.get(name, max(len(name) + 4, _LEAST_WIDTH)))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(frame), len(frame.columns) - 1)
    for row, record in enumerate(records_of(frame), start=1):
        overflow = len(record)
        for column, (name, value) in enumerate(record.items()):
            if name == "date" and value and value >= _FIRST_DAY:
                sheet.write_datetime(row, column, date.fromisoformat(value))
            elif isinstance(value, str | list):
                first, *rest = _cells(value)
                sheet.write_string(row, column, first)
                # What one cell cannot hold goes on after the last column.
                for more in rest:
                    sheet.write_string(row, overflow, more)
                    overflow += 1
            elif value is not None:
                sheet.write(row, column, value)


def _cells(value: str | list[str]) -> Iterator[str]:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    for start in range(0, len(text) or 1, _CHARACTERS_A_CELL):
        yield text[start : start + _CHARACTERS_A_CELL]
