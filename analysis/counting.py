"""Counting verdicts."""

import pandas as pd

from oprank.records.opinion import SIGNS


def count_by(rows: pd.DataFrame, *keys: str) -> pd.DataFrame:
    """The reviews of each verdict. Every category of a key has a row, even without reviews."""
    flags = {"reviews": 1} | {name: rows["sign"] == sign for name, sign in SIGNS.items()}
    table = pd.DataFrame(flags).astype(int)
    return table.groupby([rows[key] for key in keys], observed=False).sum()
