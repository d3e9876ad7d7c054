"""Comparing vectors by their angles."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from oprank.records.points import NO_POINT

type Vectors = NDArray[np.float32]
type Places = NDArray[np.intp]

ROWS_AT_ONCE = 20_000
_SIMILARITIES_AT_ONCE = 1_000_000


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)
    return scaled


def directions(numbers: NDArray[np.int8]) -> Vectors:
    vectors = np.empty(numbers.shape, np.float32)
    for part in parts_of(len(numbers)):
        vectors[part] = unit(numbers[part].astype(np.float32))
    return vectors


def sums_by(vectors: Vectors, groups: Places, count: int) -> Vectors:
    """The sum of each of `count` groups, without the vectors that are in none."""
    sums = np.zeros((count + 1, vectors.shape[1]))
    for part in parts_of(len(vectors)):
        present, group = np.unique(groups[part], return_inverse=True)
        columns = np.ascontiguousarray(vectors[part].T)
        sums[present] += np.stack([np.bincount(group, column) for column in columns], axis=1)
    return sums[:count].astype(np.float32)


def parts_of(rows: int, columns: int = 1) -> list[slice]:
    """Rows to compare at a time, so that no table of similarities is large."""
    step = min(_SIMILARITIES_AT_ONCE // max(columns, 1) + 1, ROWS_AT_ONCE)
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
    fit = np.empty(len(vectors), np.float32)
    for part in parts_of(len(vectors)):
        fit[part] = (unit(sums[groups[part]] - vectors[part]) * vectors[part]).sum(axis=1)
    return fit
