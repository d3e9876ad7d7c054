"""Comparing vectors by their angles."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from oprank.records.points import NO_POINT

type Vectors = NDArray[np.float32]
type Places = NDArray[np.intp]

_SIMILARITIES_AT_ONCE = 1_000_000


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)
    return scaled


def sums_by(vectors: Vectors, groups: Places, count: int) -> Vectors:
    """The sum of each of `count` groups, without the vectors that are in none."""
    sums = [np.bincount(groups + 1, column, count + 1)[1:] for column in vectors.T]
    return np.stack(sums, axis=1).astype(np.float32)


def parts_of(rows: int, columns: int) -> list[slice]:
    """Rows to compare at a time, so that no table of similarities is large."""
    step = _SIMILARITIES_AT_ONCE // max(columns, 1) + 1
    return [slice(start, start + step) for start in range(0, rows if columns else 0, step)]


def nearest(
    vectors: Vectors,
    centres: Vectors,
    least: float,
    is_barred: Callable[[slice], NDArray[np.bool_]],
) -> tuple[Places, Vectors]:
    """Each vector's centre, or `NO_POINT` if none is as similar as `least`, and the similarity.

    `is_barred` tells, for a part of the vectors, the centres that each may not go to.
    """
    places, fit = np.full(len(vectors), NO_POINT), np.zeros(len(vectors), np.float32)
    for part in parts_of(len(vectors), len(centres)):
        similarities = vectors[part] @ centres.T
        similarities[is_barred(part)] = -1
        places[part] = similarities.argmax(axis=1)
        fit[part] = similarities[np.arange(len(similarities)), places[part]]
    return np.where(fit >= least, places, NO_POINT), fit


def fit_to_the_others(vectors: Vectors, groups: Places, count: int) -> Vectors:
    """Each vector's cosine with the rest of its group. A small group's centre flatters it."""
    sums = np.concatenate([sums_by(vectors, groups, count), vectors[:1] * 0])
    fit: Vectors = (unit(sums[groups] - vectors) * vectors).sum(axis=1)
    return fit
