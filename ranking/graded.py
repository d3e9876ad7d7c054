"""Queries whose right answers are known, and the run that a ranking function gives on them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from oprank.ranking.function import RankingFunction
from oprank.ranking.metrics import Grader
from oprank.ranking.order import Orderer
from oprank.records.matches import Floats, Matches, Texts

type Run = Mapping[str, Sequence[str]]
"""For each query's name, its documents, best first."""


@dataclass(frozen=True, kw_only=True)
class GradedQuery:
    """A document is what was graded: an opinion, or the review that it is in."""

    name: str
    group: str  # queries of one group are never split between training and testing
    matches: Matches
    scaled: Floats
    documents: Texts  # for each match
    grades: Mapping[str, int]  # by document

    @cached_property
    def _orderer(self) -> Orderer:
        return Orderer(self.matches)

    def ranked(self, scores: Floats) -> list[str]:
        """The documents in the order shown, each at the place of its first opinion."""
        return list(pd.unique(self.documents[self._orderer.by(scores).rows]))


def run_of(function: RankingFunction, queries: Sequence[GradedQuery]) -> Run:
    return {query.name: query.ranked(function.scores(query.scaled)) for query in queries}


def grade_run(
    run: Run, qrels: Mapping[str, Mapping[str, int]], k: int = 10
) -> tuple[Grader, Floats]:
    """A grader for the queries of `qrels`, and the run in the form that it takes."""
    retrieved = [run.get(name, ()) for name in qrels]
    judged = [np.array(list(grades.values()), float) for grades in qrels.values()]
    relevance = [
        grades.get(document, 0)
        for grades, documents in zip(qrels.values(), retrieved, strict=True)
        for document in documents
    ]
    return Grader(list(map(len, retrieved)), judged, k), np.array(relevance, float)


def qrels_of(queries: Sequence[GradedQuery]) -> dict[str, Mapping[str, int]]:
    return {query.name: query.grades for query in queries}
