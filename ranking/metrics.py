"""Retrieval metrics (Lima and Sichman, 2.2) as trec_eval defines them, many queries at once."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from oprank.records.choices import Metric
from oprank.records.matches import Floats


class Grader:
    """Grades runs over a fixed set of queries. A relevance above 0 is relevant.

    A run is the relevance of what each query retrieved, best first, all queries end to end. Each
    method returns one value a query.
    """

    def __init__(self, retrieved: Sequence[int], judged: Sequence[Floats], k: int = 10) -> None:
        self.k = k
        self._retrieved = np.array(retrieved, int)
        self._query = np.repeat(np.arange(len(retrieved)), self._retrieved)
        self._first = (np.cumsum(self._retrieved) - self._retrieved)[self._query]
        self._rank = np.arange(len(self._query)) - self._first + 1
        self._discount = (self._rank <= k) / np.log2(self._rank + 1)
        self._relevant = np.array([np.count_nonzero(grades > 0) for grades in judged])
        best = (np.sort(grades[grades > 0])[::-1][:k] for grades in judged)
        self._ideal = np.array([(top / np.log2(np.arange(len(top)) + 2)).sum() for top in best])

    def grade(self, metric: Metric, run: Floats) -> Floats:
        measure = {
            "map": self.average_precision,
            "r-precision": self.r_precision,
            "p@10": self.precision_at_k,
            "ndcg@10": self.ndcg,
        }[metric]
        return measure(run)

    def grade_all(self, run: Floats) -> dict[str, Floats]:
        found = self._sum(run > 0)
        precision, coverage = _ratio(found, self._retrieved), _ratio(found, self._relevant)
        return {
            "precision": precision,
            "coverage": coverage,
            "f_measure": _ratio(2 * precision * coverage, precision + coverage),
            f"p@{self.k}": self.precision_at_k(run),
            "r_precision": self.r_precision(run),
            "map": self.average_precision(run),
            f"ndcg@{self.k}": self.ndcg(run),
        }

    def precision_at_k(self, run: Floats) -> Floats:
        return self._sum((run > 0) & (self._rank <= self.k)) / self.k

    def r_precision(self, run: Floats) -> Floats:
        within = self._rank <= self._relevant[self._query]
        return _ratio(self._sum((run > 0) & within), self._relevant)

    def average_precision(self, run: Floats) -> Floats:
        hits = run > 0
        so_far = np.cumsum(hits)
        found = so_far - (so_far - hits)[self._first]
        return _ratio(self._sum(hits * found / self._rank), self._relevant)

    def ndcg(self, run: Floats) -> Floats:
        return _ratio(self._sum(np.maximum(run, 0) * self._discount), self._ideal)

    def _sum(self, values: NDArray[np.float64 | np.integer | np.bool_]) -> Floats:
        return np.bincount(self._query, values, len(self._retrieved)).astype(float)


def _ratio(top: Floats, bottom: np.typing.NDArray[np.number]) -> Floats:
    ratio: Floats = np.divide(top, bottom, out=np.zeros(len(top)), where=bottom > 0)
    return ratio
