"""Where users' own points, and the found ones that they changed, lie among today's statements."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from oprank.mining.domain.points.geometry import (
    Places,
    Vectors,
    directions,
    parts_of,
    sums_by,
    unit,
)
from oprank.mining.domain.points.said import Named
from oprank.records.opposites import Poles, barred
from oprank.records.points import NO_POINT, PointRule

_SAME_POINT = 0.65
_LEAST_LIKENESS = 0.35
_SURE_LIKENESS = 0.5
_WEIGHT_OF_THE_NEAREST_EXAMPLE = 0.5


def match_examples(
    numbers: NDArray[np.int8], examples: Sequence[Vectors], poles: tuple[Poles, Poles]
) -> tuple[Places, Vectors]:
    """Each statement's point, and its likeness to the nearest example and to them all.

    The sure matches then join the examples, which brings in the domain's own wording.
    """
    flat, firsts = np.concatenate(examples), np.cumsum([0, *map(len, examples)])[:-1]
    centres = unit(np.add.reduceat(flat, firsts))

    def match(least: float) -> tuple[Places, Vectors]:
        made, best = np.zeros(len(numbers), np.intp), np.zeros(len(numbers), np.float32)
        for part in parts_of(len(numbers), len(flat)):
            vectors = directions(numbers[part])
            closest = np.maximum.reduceat(vectors @ flat.T, firsts, axis=1)
            weight = _WEIGHT_OF_THE_NEAREST_EXAMPLE
            likeness = weight * closest + (1 - weight) * (vectors @ centres.T)
            likeness[barred(poles[0][part], poles[1])] = -1
            made[part], best[part] = likeness.argmax(axis=1), likeness.max(axis=1)
        return np.where(best >= least, made, NO_POINT), best

    sure, _ = match(_SURE_LIKENESS)
    matched = sums_by(directions(numbers[sure != NO_POINT]), sure[sure != NO_POINT], len(examples))
    centres = unit(centres + unit(matched))
    return match(_LEAST_LIKENESS)


def pin(
    rules: Sequence[PointRule], found: Named, vectors: Vectors, sentences: NDArray[np.int64]
) -> tuple[Named, dict[int, PointRule]]:
    """Give each rule the found centre that its sentences are at, or else one of its own.

    So a changed point stays, however the grouping moves. It has no centre once they are all gone.
    """
    pinned: dict[int, PointRule] = {}
    for rule in rules:
        typical = vectors[np.isin(sentences, rule.sentences)]
        if not len(typical):
            continue
        # A sentence may say other things as well.
        likeness = typical @ unit(typical.sum(axis=0))
        centre = unit(typical[likeness >= np.median(likeness)].sum(axis=0, keepdims=True))
        own = Named([rule.name], centre)
        [place] = own.same_among(found, _SAME_POINT).tolist()
        if place == NO_POINT or place in pinned:
            place, found = len(found.names), found + own
        pinned[place] = rule
    return found, pinned
