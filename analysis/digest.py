"""What happened in the latest period, with few false alarms however many points are watched."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import pandas as pd

from oprank.analysis.excess import Cases, Excess, excess
from oprank.analysis.ratings import low_ratings_since
from oprank.records.matches import Floats
from oprank.records.verdicts import Mentions

_LENGTHS = (7, 14, 28, 91, 182, 365)  # days
_ENOUGH_REVIEWS, _ENOUGH_SHARE = 100, 0.25
_EARLIER_PERIODS, _EARLIER_REVIEWS_FOR_EACH = 8, 4
_LONGEST_EARLIER = 365
# The chance of any false alarm is shared out, and most of it goes to what needs acting on.
_LEVEL = 0.05
_SHARES = {"complaint rises": 0.7, "other change": 0.15, "ratings": 0.15}
_LEAST_RATIO, _FEWEST_RECENT = 4 / 3, 3


class Window(NamedTuple):
    """Days: what is earlier runs from `start` to before `since`."""

    start: int
    since: int
    until: int

    def holds(self, rows: pd.DataFrame) -> pd.DataFrame:
        return rows[rows["day"].between(self.start, self.until)]


class Changes(NamedTuple):
    points: pd.DataFrame  # point, change, recent, recent_total, earlier, earlier_total
    low_ratings: str | None  # rising or falling


def window_of(days: pd.Series[float], since: int | None, until: int) -> Window:
    """The shortest period with enough reviews. `days` are those of the reviews up to `until`."""
    if since is None:
        enough = min(_ENOUGH_REVIEWS, _ENOUGH_SHARE * len(days))
        fitting = (length for length in _LENGTHS if (days > until - length).sum() >= enough)
        since = until + 1 - next(fitting, _LENGTHS[-1])
    earlier = np.sort(days[days < since].to_numpy())
    if not len(earlier):
        return Window(since, since, until)
    length = until - since + 1
    wanted = _EARLIER_REVIEWS_FOR_EACH * max(len(days) - len(earlier), _ENOUGH_REVIEWS)
    start = min(since - _EARLIER_PERIODS * length, int(earlier[-wanted:][0]))
    # Set against the distant past, what rose long ago would be news for ever.
    oldest = int(earlier[-1]) + 1 - max(_LONGEST_EARLIER, 2 * length)
    return Window(max(start, oldest, int(earlier[0])), since, until)


def changes_in(
    window: Window, mentions: Mentions, reviews: pd.DataFrame, praise: Collection[str]
) -> Changes:
    """Those for the worse come first, by how many reviews they make the difference of."""
    rows, mined = window.holds(mentions.rows), window.holds(mentions.reviews)
    names = rows["point"].cat.categories
    hits = Cases.of(rows, rows["day"] >= window.since, "point")
    among = Cases.of(mined, mined["day"] >= window.since)
    found = excess(hits, among, len(names), 2).at(np.arange(len(names)), 1)
    ratings = low_ratings_since(window.holds(reviews), window.since)
    is_complaint = ~names.isin(praise)
    *moves, ratings_move = _real_moves(found, is_complaint, ratings)

    topic = rows["point"].cat.codes
    recent = np.bincount(topic, hits.group, len(names)).astype(int)
    table = pd.DataFrame(
        {
            "point": names,
            "recent": recent,
            "recent_total": int(among.group.sum()),
            "earlier": np.bincount(topic, minlength=len(names)) - recent,
            "earlier_total": int((among.group == 0).sum()),
            "move": np.array(moves, int),
            "is_worse": (np.array(moves) > 0) == is_complaint,
            "size": np.abs(found.observed - found.expected),
        }
    )
    # Where subjects' volumes shift, the plain shares can go the other way, and would puzzle.
    rise = table["recent"] * table["earlier_total"] - table["earlier"] * table["recent_total"]
    table = table[rise * table["move"] > 0]
    table = table.sort_values(["is_worse", "size"], ascending=False, kind="stable")
    before = mentions.rows["point"].cat.codes[mentions.rows["day"] < window.since]
    is_old = np.bincount(before, minlength=len(names))[table.index] > 0
    table.insert(1, "change", np.select([table["move"] < 0, is_old], ["falling", "rising"], "new"))
    low_ratings = {1: "rising", -1: "falling"}.get(ratings_move)
    return Changes(table.drop(columns=["move", "is_worse", "size"]), low_ratings)


def _real_moves(points: Excess, is_complaint: np.ndarray, ratings: Excess) -> list[int]:
    """1, -1 or 0 for each point, then for low ratings: by Benjamini and Hochberg, with weights."""
    both = Excess(*map(np.append, points, ratings, strict=True))
    fewer, more = both.chances()
    share = both.expected / np.maximum(both.hits, 1)
    chances, least = np.append(more, fewer), np.append(share, 1 - share) ** np.tile(both.hits, 2)
    rises = np.append(np.where(is_complaint, "complaint rises", "other change"), "ratings")
    families = np.append(rises, [*["other change"] * len(is_complaint), "ratings"])
    weighted = np.full(len(chances), np.inf)
    for family, weight in _SHARES.items():
        tested = _testable(np.where(families == family, least, 1), _LEVEL * weight)
        weighted[tested] = chances[tested] * len(tested) / weight
    ordered = np.sort(weighted)
    passing = ordered[ordered <= _LEVEL * np.arange(1, len(ordered) + 1)]
    rose, fell = (weighted <= passing.max(initial=-1)).reshape(2, -1)
    ratio = both.ratio()
    rose &= (ratio >= _LEAST_RATIO) & (both.observed >= _FEWEST_RECENT)
    moves = rose.astype(int) - (fell & (ratio <= 1 / _LEAST_RATIO))
    return list(moves.tolist())


def _testable(least: Floats, level: float) -> np.ndarray:
    """Tarone's rule: a point too rare ever to pass does not raise the bar for the others."""
    order = np.argsort(least, kind="stable")
    return order[least[order] <= level / np.arange(1, len(order) + 1)]
