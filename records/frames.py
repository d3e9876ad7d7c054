"""Frames as plain records, for whatever shows them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

type Record = dict[str, Any]


def records_of(frame: pd.DataFrame) -> Iterator[Record]:
    """Plain Python values: None where one is missing, and dates as ISO text."""
    plain = frame.copy(deep=False)
    for name in plain.select_dtypes("datetime"):
        plain[name] = plain[name].dt.strftime("%Y-%m-%d")
    plain = plain.astype(object).where(plain.notna(), None)
    names = list(map(str, plain.columns))
    for row in plain.itertuples(index=False, name=None):
        yield dict(zip(names, row, strict=True))
