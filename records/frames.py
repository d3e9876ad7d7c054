"""Frames as plain records, for whatever shows them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

type Record = dict[str, Any]

_ROWS_AT_ONCE = 20_000


def records_of(frame: pd.DataFrame) -> Iterator[Record]:
    """Plain Python values: None where one is missing, and dates as ISO text."""
    names = list(map(str, frame.columns))
    for start in range(0, len(frame), _ROWS_AT_ONCE):
        # pandas would copy the `attrs` for each column.
        part = frame.iloc[start : start + _ROWS_AT_ONCE]
        part.attrs = {}
        columns = [_plain(column) for _, column in part.items()]
        yield from (dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True))


def _plain(column: pd.Series[Any]) -> list[Any]:
    if column.dtype.kind == "M":
        column = column.dt.strftime("%Y-%m-%d")
    values = column.tolist()
    for place in column.isna().to_numpy().nonzero()[0]:
        values[place] = None
    return values
