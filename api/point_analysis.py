"""The points that the analyses test."""

import pandas as pd

from oprank.analysis import points as counting
from oprank.points import described, listed_points
from oprank.records.choices import PointKind
from oprank.records.verdicts import Mentions
from oprank.selection import Selection

# The family of tests is fixed, so that `top` cannot change what is marked.
_TESTED_OF_A_KIND: dict[PointKind, int] = {"problem": 120, "request": 40, "praise": 40}


class Leading:
    """Those that most of the selected reviews make."""

    def __init__(self, selection: Selection) -> None:
        self._points = listed_points(selection)
        mentions = selection.mentions([point.name for point in self._points])
        sizes = self.described(counting.sizes(mentions))
        rank = sizes.groupby("kind").cumcount()
        tested = sizes["point"][rank < sizes["kind"].map(_TESTED_OF_A_KIND).astype(int)]
        self.mentions = _only(mentions, list(tested))
        self.praise = [point.name for point in self._points if point.kind == "praise"]

    def described(self, table: pd.DataFrame) -> pd.DataFrame:
        return described(table, self._points)


def _only(mentions: Mentions, points: list[str]) -> Mentions:
    rows = mentions.rows[mentions.rows["point"].isin(points)]
    return Mentions(rows.assign(point=rows["point"].cat.set_categories(points)), mentions.reviews)
