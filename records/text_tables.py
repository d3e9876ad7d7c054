"""A frame as CSV or JSON. Users' text stays text in each."""

import csv
import json
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, TextIO

from oprank.records.frames import records_of

if TYPE_CHECKING:
    import pandas as pd

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_json(frame: pd.DataFrame, stream: TextIO) -> None:
    stream.write("[")
    for place, record in enumerate(records_of(frame)):
        stream.write(f"{',' if place else ''}\n{json.dumps(record, allow_nan=False)}")
    stream.write("\n]\n" if len(frame) else "]\n")


def write_json_lines(frame: pd.DataFrame, stream: TextIO) -> None:
    stream.writelines(f"{json.dumps(record, allow_nan=False)}\n" for record in records_of(frame))


def write_csv(
    frame: pd.DataFrame, stream: TextIO, delimiter: str = ",", clean: Callable[[str], str] = str
) -> None:
    writer = csv.writer(stream, delimiter=delimiter, lineterminator="\n")
    writer.writerow(clean(_cell(name)) for name in frame.columns)
    writer.writerows([clean(_cell(value)) for value in row.values()] for row in records_of(frame))


def _cell(value: object) -> str:
    if isinstance(value, str):
        # A spreadsheet would run it as a formula.
        return f"'{value}" if value.startswith(_FORMULA_STARTS) else value
    if isinstance(value, Mapping | Sequence):
        return json.dumps(value, ensure_ascii=False)
    return "" if value is None else str(value)
