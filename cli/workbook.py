"""A frame as an Excel workbook. Users' text stays text, and none of it is cut off."""

import json
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING

from oprank import InputError
from oprank.records.frames import records_of

if TYPE_CHECKING:
    import pandas as pd

_ROWS_A_SHEET = 1_048_575
_CHARACTERS_A_CELL = 32_767


def write_workbook(frame: pd.DataFrame, sheet_name: str, file: IO[bytes]) -> None:
    from xlsxwriter import Workbook

    if len(frame) > _ROWS_A_SHEET:
        raise InputError(f"A sheet holds only {_ROWS_A_SHEET:,} rows. Export to CSV instead.")
    as_text = {"strings_to_formulas": False, "strings_to_urls": False, "constant_memory": True}
    with Workbook(file, as_text) as workbook:
        sheet, bold = workbook.add_worksheet(sheet_name), workbook.add_format({"bold": True})
        day = workbook.add_format({"num_format": "yyyy-mm-dd"})
        sheet.write_row(0, 0, list(frame.columns), bold)
        sheet.freeze_panes(1, 0)
        for row, record in enumerate(records_of(frame), start=1):
            overflow = len(record)
            for column, (name, value) in enumerate(record.items()):
                if name == "date" and value:
                    sheet.write_datetime(row, column, frame[name].iat[row - 1], day)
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
