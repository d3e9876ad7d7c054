"""The subjects and segments in which something is said far more often than elsewhere."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from oprank.analysis.excess import Cases, excess
from oprank.analysis.inference import FALSE_DISCOVERY_RATE
from oprank.analysis.segments import Flags, Segments

COLUMNS = ["field", "segment", "where", "reviews", "total", "share", "others_share"]

_LEAST_RATIO = 2
_FEWEST_REVIEWS = 3


def concentrations(
    reviews: pd.DataFrame, is_hit: Flags, fields: Mapping[str | None, Segments], tried: int
) -> pd.DataFrame:
    """The surest first. The field None is the subject; others are tested within subjects.

    Segments were picked for their hits, so each must outdo all `tried` that could have been.
    """
    rows = []
    for field, (labels, conditions, codes) in fields.items():
        subjects = Cases.of(reviews, codes).subject * (field is not None)
        among, groups = Cases(subjects, codes + 1), len(labels) + 1
        found = excess(Cases(subjects[is_hit], among.group[is_hit]), among, 1, groups)
        found = found.at(0, np.arange(1, groups))
        hits, totals = (
            np.bincount(g, minlength=groups) for g in (among.group[is_hit], among.group)
        )
        chances = found.chances()[1]
        is_real = (chances * tried < FALSE_DISCOVERY_RATE) & (found.ratio() >= _LEAST_RATIO)
        for place in np.flatnonzero(is_real & (hits[1:] >= _FEWEST_REVIEWS)):
            own, total = int(hits[place + 1]), int(totals[place + 1])
            others = (hits.sum() - own) / (totals.sum() - total)
            row = field, labels[place], conditions[place], own, total, own / total, others
            rows += [(chances[place], -own, row)] if own / total > others else []
    return pd.DataFrame([row for *_, row in sorted(rows, key=lambda r: r[:2])], columns=COLUMNS)
