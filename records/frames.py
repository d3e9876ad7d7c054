"""Frames as plain records or columns, for whatever shows them."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

type Record = dict[str, Any]
type Table = pd.DataFrame | Iterable[pd.DataFrame]
"""A frame, or one or more parts of one."""

_ROWS_AT_ONCE = 20_000


def records_of(table: Table) -> Iterator[Record]:
    """With the values of `plain`."""
    for part in parts_of(table):
        names = list(map(str, part.columns))
        columns = [plain(column) for _, column in part.items()]
        yield from (dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True))


def parts_of(table: Table) -> Iterator[pd.DataFrame]:
    """At least one, and each small enough to be turned into Python's values."""
    import pandas as pd

    for frame in [table] if isinstance(table, pd.DataFrame) else table:
        for start in range(0, len(frame) or 1, _ROWS_AT_ONCE):
            # pandas would copy the `attrs` for each column.
            part = frame.iloc[start : start + _ROWS_AT_ONCE]
            part.attrs = {}
            yield part


def plain(column: pd.Series[Any]) -> list[Any]:
    """Plain Python values: None where one is missing, and dates as ISO text."""
    if column.dtype.kind == "M":
        column = column.dt.strftime("%Y-%m-%d")
    values = column.tolist()
    for place in column.isna().to_numpy().nonzero()[0].tolist():
        values[place] = None
    return values
