"""Tables as an Excel workbook. Users' text stays text, and none of it is cut off."""

from collections.abc import Iterable, Iterator
from datetime import date
from itertools import chain, islice
from typing import IO, Any

from oprank.records.frames import Record, Table, parts_of, records_of
from oprank.records.text_tables import as_text

_ROWS_A_SHEET = 1_048_575
_CHARACTERS_A_CELL = 32_767
_FIRST_DAY = "1900-03-01"  # that spreadsheets agree on
_LEAST_WIDTH = 12
_WIDTHS = {"point": 32, "phrase": 40, "quote": 80, "sentence": 80, "text": 80}


def write_workbook(sheets: Iterable[tuple[str, Table]], file: IO[bytes]) -> None:
    """A table that one sheet cannot hold goes on in the next."""
    from xlsxwriter import Workbook

    options = {"strings_to_formulas": False, "strings_to_urls": False, "constant_memory": True}
    with Workbook(file, options | {"default_date_format": "yyyy-mm-dd"}) as workbook:
        bold = workbook.add_format({"bold": True})
        for name, table in sheets:
            parts = parts_of(table)
            first = next(parts)
            records = records_of(chain([first], parts))
            # A record that is left over opens another sheet.
            for number, opening in enumerate(chain([None], records), start=1):
                sheet = workbook.add_worksheet(f"{name} {number}" if opening else name)
                rows = chain([opening], records) if opening else records
                _fill(sheet, list(first.columns), islice(rows, _ROWS_A_SHEET), bold)


def _fill(sheet: Any, names: list[str], records: Iterable[Record], bold: object) -> None:
    for column, name in enumerate(names):
        sheet.write_string(0, column, name, bold)
        sheet.set_column(column, column, _WIDTHS.get(name, max(len(name) + 4, _LEAST_WIDTH)))
    sheet.freeze_panes(1, 0)
    row = 0
    for row, record in enumerate(records, start=1):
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
    sheet.autofilter(0, 0, row, len(names) - 1)


def _cells(value: str | list[str]) -> Iterator[str]:
    text = as_text(value)
    for start in range(0, len(text) or 1, _CHARACTERS_A_CELL):
        yield text[start : start + _CHARACTERS_A_CELL]
