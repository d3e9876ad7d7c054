"""Counting each feature's opinions in each subject."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from oprank.mining.domain import longevity
from oprank.records.choices import Period
from oprank.records.columns import Flags, Places, codes_of
from oprank.records.domain import MONTHS_IN, SubjectFeature
from oprank.records.names import UNNAMED
from oprank.records.opinion import ORIENTATIONS, SIGNS


def count_orientations(groups: Places, signs: np.ndarray, count: int) -> Places:
    """A row for each group, and a column for each orientation."""
    return np.column_stack(
        [np.bincount(groups[signs == SIGNS[one]], minlength=count) for one in ORIENTATIONS]
    )


def subject_tallies(
    opinions: pd.DataFrame, period: Period, spellings: Mapping[str, str]
) -> Iterator[SubjectFeature]:
    """`opinions` have a `subject, feature, term, sign, weight` and `month`."""
    features = opinions["feature"].cat.categories
    pair, pairs = _pairs(opinions)
    subject, feature = np.divmod(pairs, len(features))
    counts = count_orientations(pair, opinions["sign"].to_numpy(), len(pairs))
    moved = _movement(opinions, pair, len(pairs), period)
    columns = (
        opinions["subject"].cat.categories[subject].tolist(),
        features[feature].tolist(),
        *counts.T.tolist(),
        (np.bincount(pair, opinions["weight"], len(pairs)) / 1000).tolist(),
        _names(opinions, pair, len(pairs), spellings),
        *(column.tolist() for column in moved),
    )
    return map(SubjectFeature, *columns, strict=True)


def usual_change(opinions: pd.DataFrame, period: Period) -> float:
    """The mean change a step in the positive share, weighted by the opinions behind it."""
    pair, pairs = _pairs(opinions)
    changes, steps, support = _movement(opinions, pair, len(pairs), period)
    change = (support * changes[:, 0] / np.maximum(steps, 1)).sum()
    return round(float(change / (support.sum() or 1)), 6)


def _pairs(opinions: pd.DataFrame) -> tuple[Places, Places]:
    features = opinions["feature"]
    codes = codes_of(opinions["subject"]) * len(features.cat.categories) + codes_of(features)
    pair, pairs = pd.factorize(codes)
    return pair, np.asarray(pairs)


def _movement(
    opinions: pd.DataFrame, pair: Places, count: int, period: Period
) -> longevity.Movement:
    is_dated: Flags = opinions["month"].to_numpy() >= 0
    number = opinions["month"].to_numpy()[is_dated] // MONTHS_IN[period]
    periods = number.max(initial=0) + 1
    cells, cell = np.unique(pair[is_dated] * periods + number, return_inverse=True)
    counts = count_orientations(cell, opinions["sign"].to_numpy()[is_dated], len(cells))
    return longevity.movement(cells // periods, counts, count)


def _names(
    opinions: pd.DataFrame, pair: Places, count: int, spellings: Mapping[str, str]
) -> list[list[str]]:
    is_named = (opinions["term"] != UNNAMED).to_numpy()
    terms = opinions["term"].cat.categories.to_numpy()
    codes = pair * len(terms) + codes_of(opinions["term"])
    cells, times = np.unique(codes[is_named], return_counts=True)
    place, term = np.divmod(cells, len(terms))
    names: list[list[str]] = [[] for _ in range(count)]
    for _, one, its in sorted(zip((-times).tolist(), terms[term], place.tolist(), strict=True)):
        names[its].append(spellings.get(one, one))
    return names
