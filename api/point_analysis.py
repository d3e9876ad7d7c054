"""What to fix first, comparisons and trends, by point."""

from collections.abc import Collection, Sequence

import pandas as pd

from oprank.analysis import points as counting
from oprank.graph.mentions import read_mentions
from oprank.names import Scope
from oprank.points import described, listed_points
from oprank.records.choices import PointKind
from oprank.records.points import Mentions
from oprank.session import Session

# The family of tests is fixed, so that `top` cannot change what is marked.
_TESTED_OF_A_KIND: dict[PointKind, int] = {"problem": 120, "request": 40, "praise": 40}


class Leading:
    """The points that most of these subjects' reviews make."""

    def __init__(self, session: Session, scope: Scope, subjects: Sequence[str] | None) -> None:
        self._points = listed_points(session, scope)
        names = [point.name for point in self._points]
        mentions = read_mentions(session.database, scope.domain.name, subjects, names)
        sizes = described(counting.sizes(mentions), self._points)
        rank = sizes.groupby("kind").cumcount()
        tested = sizes["point"][rank < sizes["kind"].map(_TESTED_OF_A_KIND).astype(int)]
        self.mentions = _only(mentions, list(tested))

    def priorities(self) -> pd.DataFrame:
        return described(counting.priorities(self.mentions), self._points)

    def coverage(self, points: Collection[str]) -> counting.Coverage:
        return counting.coverage(self.mentions, points)

    def comparison(self) -> pd.DataFrame:
        return described(counting.comparison(self.mentions, self._praise()), self._points)

    def changes(self, since: int) -> pd.DataFrame:
        return described(counting.changes(self.mentions, since, self._praise()), self._points)

    def _praise(self) -> list[str]:
        return [point.name for point in self._points if point.kind == "praise"]


def _only(mentions: Mentions, points: list[str]) -> Mentions:
    rows = mentions.rows[mentions.rows["point"].isin(points)]
    return Mentions(rows.assign(point=rows["point"].cat.set_categories(points)), mentions.reviews)
