"""From a file's bytes to tables. The contents decide the format; the name only breaks ties."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING

import chardet

from oprank.reading import limits
from oprank.reading.delimited import read_delimited
from oprank.reading.grid import Row, table_from_grid
from oprank.reading.names import is_known
from oprank.reading.nested import read_json, table_from_records
from oprank.reading.table import Table, as_text
from oprank.records.advice import Advice
from oprank.records.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON = re.compile(r'[\s\ufeff]*(\{\s*["}]|\[\s*([\[{\]]|"[^\n]*"\s*[,\]]))')
_JSON_NAME = re.compile(r"\.(nd)?jsonl?(\.\w+)?$", re.IGNORECASE)
_NOT_DATA = re.compile(r"\s*(%PDF|<\?xml|<!doctype|<html|\{\\rtf)", re.IGNORECASE)
_SHEET_EXTENT = re.compile(rb'<dimension ref="\w+:([A-Z]+)(\d+)"')
# What spreadsheets save as. Given every encoding, the detector picks rare ones for a stray accent.
_ENCODINGS = """utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 mac-roman cp1250 cp1251
    cp1254 gb18030 big5hkscs cp932 cp949""".split()  # noqa: SIM905
_NOT_ASCII = re.compile(r"[^\s,;\"]{0,12}[^\0-\x7f][^\s,;\"]{0,12}")
_FORMATS = "Save it as CSV, JSON, xlsx, Parquet or plain text."


def read_tables(data: bytes, name: str, encoding: str | None) -> list[Table]:
    if not data:
        return [Table(columns={}, lines=[])]
    if data.startswith(_WORKBOOK):
        return _read_workbook(data)
    if data.startswith(b"PAR1"):
        return [_read_parquet(data)]
    plain = data.replace(b"\x1b", b" ")  # escape codes in a field do not make a file binary
    used = (
        encoding
        or chardet.detect(plain, max_bytes=len(data), include_encodings=_ENCODINGS)["encoding"]
    )
    if used is None:
        raise InputError(f"It is not text. {_FORMATS}")
    try:
        text = data.decode(used, "strict" if encoding else "replace")
    except (LookupError, UnicodeError) as error:
        raise InputError(f"It cannot be read as {used}. Name its encoding.", "encoding") from error
    is_guess = not encoding and not used.lower().startswith("utf")
    word = _NOT_ASCII.search(text) if is_guess and not text.isascii() else None
    # A StringIO would take four bytes a character.
    stream = io.TextIOWrapper(io.BytesIO(data), used, "replace", newline="")
    del text
    table = _read_text(stream, data, name)
    if word:
        message = f"Read as {used}, as in {word[0]!r}. If that looks wrong, name the encoding."
        table.notices.append(Advice(message, "encoding"))
    return [table]


def _read_text(stream: IO[str], data: bytes, name: str) -> Table:
    start = stream.read(10_000)
    stream.seek(0)
    if _NOT_DATA.match(start):
        raise InputError(f"It is a document or a web page, not an export. {_FORMATS}")
    if _JSON.match(start) or _JSON_NAME.search(name):
        limits.check(data.count(b","), limits.VALUES, "values in a file")
        return read_json(stream)
    return read_delimited(stream, name)


def read_frame(frame: pd.DataFrame) -> Table:
    import pandas as pd

    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"Expected a path or a pandas DataFrame, not {type(frame).__name__}.")
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    limits.check_shape(*frame.shape)
    if not frame.columns.is_unique:
        raise InputError("Two columns have the same name. Rename one.")
    names = [str(name) for name in frame.columns]
    rows = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    return table_from_records(enumerate((dict(zip(names, r, strict=True)) for r in rows), 1))


def _read_parquet(data: bytes) -> Table:
    from arro3.io import read_parquet

    def records() -> Iterator[object]:
        size = 0
        # Repeated values are stored once, so the true size shows only while reading.
        for batch in read_parquet(io.BytesIO(data), batch_size=64):
            size += batch.nbytes
            limits.check(size, limits.FILE_BYTES, "bytes once decompressed")
            yield from batch.to_struct_array().to_pylist()

    try:
        return table_from_records(enumerate(records(), 1))
    except InputError:
        raise
    except Exception as error:  # arro3's errors share no narrower base
        raise InputError("It is a damaged Parquet file. Export it again.") from error


def _read_workbook(data: bytes) -> list[Table]:
    from python_calamine import CalamineError, CalamineWorkbook

    _check_sheet_extents(data)
    tables = {}
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            limits.check_shape(sheet.height, sheet.width)
            rows = enumerate(sheet.to_python(skip_empty_area=False), 1)
            tables[name] = table_from_grid([Row(n, list(map(as_text, row))) for n, row in rows])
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


def _check_sheet_extents(data: bytes) -> None:
    """A sheet is held whole, blanks too, so one stray cell far away would exhaust memory."""
    if not data.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for name in archive.namelist():
            with archive.open(name) as part:
                extent = _SHEET_EXTENT.search(part.read(4096))
            if extent:
                width = sum((c - 64) * 26**i for i, c in enumerate(reversed(extent[1])))
                advice = "Delete its unused rows and columns, or save it as CSV."
                limits.check(int(extent[2]) * width, limits.VALUES, "cells in a sheet", advice)
