"""When a change began: the day that best parts a topic's reviews into before and after."""

from datetime import date

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from oprank.analysis.excess import Cases, Excess, as_one_subject, excess
from oprank.analysis.inference import FALSE_DISCOVERY_RATE
from oprank.analysis.periods import day_name
from oprank.records.matches import Floats

_DAYS_TRIED, _LATE_DAYS_TRIED = 80, 16
_EARLIER_SHARE = 2 / 3
_DAYS_CUT_BY_THE_MONTH = 90
# Far stricter than a mark, so that moving the cut adds next to no false ones.
_LEVEL_TO_MOVE_THE_CUT = 0.01


def onsets(hits: pd.DataFrame, among: pd.DataFrame, signs: ArrayLike) -> list[str | None]:
    """For each `topic` of the hits, the day on which its known rise (1) or fall (-1) began.

    `among` has a `topic` only where each has its own reviews.
    """
    signs, cuts = np.asarray(signs), _cuts(among["day"], _DAYS_TRIED)
    if not len(cuts) or not len(signs):
        return [None] * len(signs)
    surprise = signs[:, None] * _from_each(cuts, hits, among).surprise()
    return [*map(day_name, cuts[surprise.argmax(axis=1)])]


def any_onset(hits: pd.DataFrame, among: pd.DataFrame) -> str | None:
    """Of one topic: a change that shows within subjects, and also in a chart of them all."""
    cuts = _cuts(among["day"], _DAYS_TRIED)
    if not len(cuts):
        return None
    views = _from_each(cuts, hits, among), _from_each(cuts, *map(as_one_subject, (hits, among)))
    within, plain = (view.surprise()[0] for view in views)
    best = int((np.minimum(np.abs(within), np.abs(plain)) * (within * plain > 0)).argmax())
    chance = max(np.minimum(*view.at([0], [best]).chances())[0] for view in views)
    is_real = within[best] * plain[best] > 0 and 2 * chance * len(cuts) < FALSE_DISCOVERY_RATE
    return day_name(cuts[best]) if is_real else None


def newest_third(days: pd.Series[float]) -> int | None:
    """Where about that begins: with a month, if they span a few. None if they are of one day."""
    later = days[days > days.min()]
    if later.empty:
        return None
    cut = max(int(days.quantile(_EARLIER_SHARE, interpolation="higher")), int(later.min()))
    first = date.fromordinal(cut).replace(day=1).toordinal()
    is_long = days.max() - days.min() > _DAYS_CUT_BY_THE_MONTH
    return first if is_long and first > days.min() else cut


def hidden_surge(hits: pd.DataFrame, among: pd.DataFrame, cut: int) -> tuple[float, int]:
    """The surest rise that began too late to show at `cut`: its chance as noise, and its day."""
    cuts = np.append(cut, _cuts(among["day"][among["day"] >= cut], _LATE_DAYS_TRIED))
    found = _from_each(cuts, hits, among)
    topics = np.arange(len(found.hits))
    best = found.surprise().argmax(axis=1)
    at_cut, at_best = (found.at(topics, days).chances()[1] for days in (best * 0, best))
    is_hidden = 2 * at_cut * len(topics) > FALSE_DISCOVERY_RATE
    chances = np.where(is_hidden, at_best * len(topics) * len(cuts), np.inf)
    if chances.min(initial=np.inf) > _LEVEL_TO_MOVE_THE_CUT:
        return 1.0, cut
    return float(chances.min()), int(cuts[best[chances.argmin()]])


def _cuts(days: pd.Series[float], most: int) -> Floats:
    known = np.sort(np.asarray(days.dropna(), np.float64))
    distinct = np.unique(known)
    if len(distinct) > most:
        distinct = np.unique(known[np.arange(most) * len(known) // most])
    return distinct[1:]


def _from_each(cuts: Floats, hits: pd.DataFrame, among: pd.DataFrame) -> Excess:
    def cases(rows: pd.DataFrame) -> Cases:
        dated = rows[rows["day"].notna()]
        passed = np.searchsorted(cuts, dated["day"], side="right")
        return Cases.of(dated, passed, "topic" if "topic" in rows else None)

    topics = len(hits["topic"].cat.categories) if "topic" in hits else 1
    found = excess(cases(hits), cases(among), topics, len(cuts) + 1, onwards=True)
    return Excess(*(part[:, 1:] for part in found))
