"""Records as the frames that the API returns."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

_WHOLE_NUMBERS = ["start", "end", "helpful"]


def frame(rows: Sequence[Any], columns: Sequence[str], **attrs: object) -> pd.DataFrame:
    """Has its columns even when empty, and keeps whole numbers whole next to missing ones."""
    table = pd.DataFrame(rows, columns=list(columns))
    for name in table.columns.intersection(_WHOLE_NUMBERS):
        table[name] = table[name].astype("Int64")
    if "date" in table:
        table["date"] = pd.to_datetime(table["date"], format="%Y-%m-%d")
    table.attrs = dict(attrs.items())
    return table


def finished(table: pd.DataFrame, **attrs: object) -> pd.DataFrame:
    """With plain text for its categories, and its rows numbered from 0."""
    names = table.select_dtypes("category").columns
    table = table.astype(dict.fromkeys(names, str)).reset_index(drop=True)
    table.attrs = dict(attrs.items())
    return table
