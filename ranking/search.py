"""The genetic search for a ranking function (Lima and Sichman, 4.2)."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
import pandas as pd
from deap import algorithms, base, tools

from oprank.ranking.factors import FACTORS
from oprank.ranking.function import FORMS, RankingFunction, terms
from oprank.ranking.graded import GradedQuery, grade_run, qrels_of, run_of
from oprank.ranking.metrics import Grader
from oprank.records.choices import Metric
from oprank.records.digest import digest
from oprank.records.matches import Floats

GENERATIONS = 30
_POPULATION = 48
_ELITE = 2
_TOURNAMENT = 3
_CROSSOVER_RATE, _MUTATION_RATE, _GENE_MUTATION_RATE = 0.8, 0.6, 0.25
_CROWDING = 8.0  # the higher, the nearer a child is to its parents
_MOST_UNGRADED = 200  # matches of a query that the search keeps besides the graded ones


class Split(NamedTuple):
    train: list[GradedQuery]
    validation: list[GradedQuery]
    test: list[GradedQuery]


def split(queries: Sequence[GradedQuery], seed: int) -> Split:
    """Three fifths of the groups to train on, and a fifth each to validate and to test."""
    groups = sorted({query.group for query in queries}, key=lambda group: digest(seed, group))
    part_of = {group: (2, 1, 0, 0, 0)[place % 5] for place, group in enumerate(groups)}
    return Split(*([q for q in queries if part_of[q.group] == part] for part in range(3)))


def measure(function: RankingFunction, queries: Sequence[GradedQuery], metric: Metric) -> float:
    grader, run = grade_run(run_of(function, queries), qrels_of(queries))
    return float(grader.grade(metric, run).mean())


def search(
    queries: Sequence[GradedQuery],
    start: RankingFunction,
    metric: Metric,
    seed: int,
    on_generation: Callable[[int], None],
) -> RankingFunction:
    """The fittest function found. Factors that tell no two matches apart keep their weight."""
    problem = _Problem(queries, start, metric, seed)
    limits = {"eta": _CROWDING, "low": 0.0, "up": 1.0}
    toolbox = base.Toolbox()
    toolbox.register("mate", tools.cxSimulatedBinaryBounded, **limits)
    toolbox.register("mutate", tools.mutPolynomialBounded, indpb=_GENE_MUTATION_RATE, **limits)

    def assess(population: list[_Genes]) -> list[_Genes]:
        for genes in population:
            if not genes.fitness.valid:
                genes.fitness.values = (problem.fitness(genes),)
        return population

    with _seeded(seed):
        first = problem.genes_of_start()
        others = [_Genes([random.random() for _ in first]) for _ in range(_POPULATION - 1)]
        population = assess([first, *others])
        for generation in range(1, GENERATIONS + 1):
            parents = tools.selTournament(population, _POPULATION - _ELITE, _TOURNAMENT)
            children = algorithms.varAnd(parents, toolbox, _CROSSOVER_RATE, _MUTATION_RATE)
            population = tools.selBest(population, _ELITE) + assess(children)
            on_generation(generation)
    return problem.function_of(tools.selBest(population, 1)[0])


class _Fitness(base.Fitness):  # type: ignore[misc]
    weights = (1.0,)


class _Genes(list[float]):
    """Numbers from 0 to 1: the first picks the form, and each of the rest gives a weight."""

    def __init__(self, values: Sequence[float] = ()) -> None:
        super().__init__(values)
        self.fitness = _Fitness()


class _Problem:
    """All training queries in one array, so that a function is graded with one sort.

    It leaves out the discount for repeats; validation and test use the order as shown.
    """

    def __init__(
        self, queries: Sequence[GradedQuery], start: RankingFunction, metric: Metric, seed: int
    ) -> None:
        self._start, self._metric = start, metric
        generator = np.random.default_rng(seed)
        blocks, firsts, grades, offset = [], [], [], 0
        for query in queries:
            graded = np.array([document in query.grades for document in query.documents], bool)
            ungraded = generator.permutation(np.flatnonzero(~graded))[:_MOST_UNGRADED]
            # Shuffled, so that ties favour nothing.
            rows = generator.permutation(np.concatenate([np.flatnonzero(graded), ungraded]))
            codes, documents = pd.factorize(query.documents[rows])
            blocks.append(query.scaled[rows[np.argsort(codes, kind="stable")]])
            firsts.append(offset + np.searchsorted(np.sort(codes), np.arange(len(documents))))
            grades.append(np.array([query.grades.get(name, 0) for name in documents], float))
            offset += len(rows)

        varies = np.any([np.ptp(block, axis=0) > 0 for block in blocks if len(block)], axis=0)
        self._free = [factor for factor, free in zip(FACTORS, varies, strict=True) if free]
        self._terms = {form: terms(form, np.concatenate(blocks)) for form in FORMS}
        self._firsts, self._grades = np.concatenate(firsts), np.concatenate(grades)
        self._query = np.repeat(np.arange(len(queries)), list(map(len, grades)))
        self._grader = Grader(list(map(len, grades)), grades)

    def genes_of_start(self) -> _Genes:
        weights = np.array([self._start.weights.get(factor, 0.0) for factor in self._free])
        form = (FORMS.index(self._start.form) + 0.5) / len(FORMS)
        return _Genes([form, *np.sqrt(weights / (weights.max(initial=0) or 1)).tolist()])

    def function_of(self, genes: Sequence[float]) -> RankingFunction:
        form = FORMS[min(int(genes[0] * len(FORMS)), len(FORMS) - 1)]
        # Squares make weights near zero easy to reach.
        weights = np.square(genes[1:])
        budget = sum(self._start.weights.get(factor, 0.0) for factor in self._free) or 1
        weights = np.round(weights * budget / (weights.sum() or 1), 4).tolist()
        return RankingFunction(
            form, self._start.weights | dict(zip(self._free, weights, strict=True))
        )

    def fitness(self, genes: Sequence[float]) -> float:
        function = self.function_of(genes)
        scores: Floats = self._terms[function.form] @ function.proportions
        best = np.maximum.reduceat(scores, self._firsts)
        order = np.argsort(self._query * (scores.max() + 1) - best)
        return float(self._grader.grade(self._metric, self._grades[order]).mean())


@contextmanager
def _seeded(seed: int) -> Iterator[None]:
    """DEAP draws from the global generator, which belongs to the caller."""
    state = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(state)
