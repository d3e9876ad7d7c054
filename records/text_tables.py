"""A table as CSV or JSON. Users' text stays text in each."""

import json
from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from json.encoder import encode_basestring
from typing import TYPE_CHECKING, Any, TextIO

from oprank.records.frames import Table, parts_of, plain, records_of

if TYPE_CHECKING:
    pass

if TYPE_CHECKING:
    import pandas as pd

_FORMULA_STARTS = frozenset("=+-@\t\r")
_as_json = json.JSONEncoder(allow_nan=False).encode


def write_json(table: Table, stream: TextIO) -> None:
    stream.write("[")
    count = 0
    for count, record in enumerate(records_of(table), start=1):
        stream.write(f"{',' if count > 1 else ''}\n{_as_json(record)}")
    stream.write("\n]\n" if count else "]\n")


def write_json_lines(table: Table, stream: TextIO) -> None:
    stream.writelines(f"{_as_json(record)}\n" for record in records_of(table))


def write_csv(
    table: Table, stream: TextIO, delimiter: str = ",", clean: Callable[[str], str] = str
) -> None:
    """As the `csv` module would, but a column at a time, which is several times as quick."""

    def cell(value: object) -> str:
        if isinstance(value, str):
            # A spreadsheet would run it as a formula.
            text = clean(f"'{value}" if value[:1] in _FORMULA_STARTS else value)
        elif isinstance(value, float):
            return str(value)
        else:
            text = "" if value is None else clean(as_text(value))
        if '"' in text:
            text = text.replace('"', '""')
        elif not (delimiter in text or "\n" in text or "\r" in text):
            return text
        return f'"{text}"'

    for place, part in enumerate(parts_of(table)):
        columns = [_converted(column, cell) for _, column in part.items()]
        header = [] if place else [list(map(cell, part.columns))]
        rows = map(delimiter.join, chain(header, zip(*columns, strict=True)))
        # A blank line would be no row at all.
        stream.writelines(f"{row}\n" if row or not columns else '""\n' for row in rows)


def as_text(value: object) -> str:
    """A list or a map as JSON."""
    if isinstance(value, list):
        try:
            return f"[{', '.join(map(encode_basestring, value))}]"
        except TypeError:
            pass  # That quick way is only for a list of text.
    if isinstance(value, Mapping | Sequence) and not isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    return str(value)


def _converted(column: pd.Series[Any], convert: Callable[[object], str]) -> list[str]:
    """Each distinct value once, unless equal values may be written differently, as 0.0 and -0.0."""
    values = plain(column)
    if column.dtype == object or column.dtype.kind == "f":
        return list(map(convert, values))
    converted = {value: convert(value) for value in set(values)}
    return list(map(converted.__getitem__, values))
