"""From a file's bytes to tables. The contents decide the format; the name only breaks ties."""

import io
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import IO, TYPE_CHECKING

from oprank.reading import limits
from oprank.reading.delimited import read_delimited
from oprank.reading.grid import Row, table_from_grid
from oprank.reading.names import is_known
from oprank.reading.nested import read_json, table_from_records
from oprank.reading.table import Table, as_text
from oprank.reading.text_file import TextFile, guess_encoding
from oprank.records.advice import Advice
from oprank.records.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON = re.compile(r'[\s\ufeff]*(\{\s*["}]|\[\s*([\[{\]]|"[^\n]*"\s*[,\]]))')
_JSON_NAME = re.compile(r"\.(nd)?jsonl?(\.\w+)?$", re.IGNORECASE)
_NOT_DATA = re.compile(r"\s*(%PDF|<\?xml|<!doctype|<html|\{\\rtf)", re.IGNORECASE)
_SHEET_EXTENT = re.compile(rb'<dimension ref="\w+:([A-Z]+)(\d+)"')
_FORMATS = "Save it as CSV, JSON, xlsx, Parquet or plain text."


def read_tables(
    data: IO[bytes], name: str, encoding: str | None, allowance: limits.Allowance
) -> list[Table]:
    start = data.read(4)
    data.seek(0)
    if not start:
        return [Table(allowance)]
    if start in _WORKBOOK:
        return _read_workbook(data, allowance)
    if start == b"PAR1":
        return [_read_parquet(data, allowance)]
    used, word = (encoding, None) if encoding else guess_encoding(data)
    if used is None:
        raise InputError(f"It is not text. {_FORMATS}")
    unreadable = InputError(f"It cannot be read as {used}. Name its encoding.", "encoding")
    try:
        stream = io.TextIOWrapper(data, used, "strict" if encoding else "replace", newline="")
    except LookupError as error:
        raise unreadable from error
    try:
        with stream:
            table = _read_text(TextFile(stream, allowance), name)
    except UnicodeError as error:
        raise unreadable from error
    if word:
        message = f"Read as {used}, as in {word!r}. If that looks wrong, name the encoding."
        table.notices.append(Advice(message, "encoding"))
    return [table]


def _read_text(file: TextFile, name: str) -> Table:
    start = file.from_start().read(10_000)
    if _NOT_DATA.match(start):
        raise InputError(f"It is a document or a web page, not an export. {_FORMATS}")
    if _JSON.match(start) or _JSON_NAME.search(name):
        return read_json(file)
    return read_delimited(file, name)


def read_frame(frame: pd.DataFrame) -> Table:
    import pandas as pd

    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"Expected a path or a pandas DataFrame, not {type(frame).__name__}.")
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    allowance = limits.Allowance(limits.FILE_BYTES)  # it is in memory already, so it is no bomb
    allowance.check_shape(*frame.shape)
    if not frame.columns.is_unique:
        raise InputError("Two columns have the same name. Rename one.")
    names = [str(name) for name in frame.columns]
    rows = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    records = (dict(zip(names, row, strict=True)) for row in rows)
    return table_from_records(enumerate(records, 1), allowance)


def _read_parquet(data: IO[bytes], allowance: limits.Allowance) -> Table:
    from arro3.io import read_parquet

    def records() -> Iterator[object]:
        size = 0
        # Repeated values are stored once, so the true size shows only while reading.
        for batch in read_parquet(data, batch_size=64):
            size += batch.nbytes
            allowance.check_bytes(size)
            yield from batch.to_struct_array().to_pylist()

    try:
        return table_from_records(enumerate(records(), 1), allowance)
    except InputError:
        raise
    except Exception as error:  # arro3's errors share no narrower base
        raise InputError("It is a damaged Parquet file. Export it again.") from error


def _read_workbook(data: IO[bytes], allowance: limits.Allowance) -> list[Table]:
    from python_calamine import CalamineError, CalamineWorkbook

    _check_workbook_size(data)
    data.seek(0)
    tables = {}
    try:
        workbook = CalamineWorkbook.from_filelike(data)
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            _check_cells(sheet.height * sheet.width)
            rows = enumerate(sheet.to_python(skip_empty_area=False), 1)
            grid = (Row(number, list(map(as_text, row))) for number, row in rows)
            tables[name] = table_from_grid(grid, allowance)
    except CalamineError as error:
        raise InputError(
            f"It is not a workbook that can be opened ({error}). {_FORMATS}"
        ) from error
    # A cover sheet's notes are not records.
    headed = {
        name: t for name, t in tables.items() if t.has_header and any(map(is_known, t.columns))
    }
    kept = headed or tables
    for name, table in kept.items():
        table.sheet = name if len(kept) > 1 else None
    others = [name for name, table in tables.items() if name not in kept and table.lines]
    for table in kept.values():
        table.notices += [f"Passed over sheet {name!r}: it has no known header." for name in others]
    return list(kept.values())


def _check_workbook_size(data: IO[bytes]) -> None:
    """A sheet is held whole, blanks too, so one stray cell far away would exhaust memory."""
    check_bytes = partial(
        limits.check, limit=limits.HELD_BYTES, unit="bytes in a workbook", advice="Save it as CSV."
    )
    is_zipped = data.read(2) == b"PK"
    check_bytes(data.seek(0, io.SEEK_END))
    if not is_zipped:
        return
    with zipfile.ZipFile(data) as archive:
        check_bytes(sum(part.file_size for part in archive.infolist()))
        for name in archive.namelist():
            with archive.open(name) as part:
                extent = _SHEET_EXTENT.search(part.read(4096))
            if extent:
                width = sum((c - 64) * 26**i for i, c in enumerate(reversed(extent[1])))
                _check_cells(int(extent[2]) * width)


def _check_cells(count: int) -> None:
    advice = "Delete its unused rows and columns, or save it as CSV."
    limits.check(count, limits.HELD_VALUES, "cells in a sheet", advice)
