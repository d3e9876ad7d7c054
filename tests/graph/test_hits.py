import math

import numpy as np
import pytest

from oprank.graph import derived
from oprank.graph.store import ensure_store, locked
from oprank.records.domain import Indicator, IndicatorGraph


def power_iteration(matrix):
    hubs, authorities = np.ones(len(matrix)), np.ones(matrix.shape[1])
    for _ in range(5000):
        authorities = matrix.T @ hubs
        authorities /= authorities.sum()
        hubs = matrix @ authorities
        hubs /= hubs.sum()
    return hubs, authorities


def cypher_hits(graph, matrix):
    graph.clear()
    edges = {(Indicator("no", f"{i:03}"), f"{c:03}") for i, c in np.argwhere(matrix)}
    frequencies = {f"{c:03}": 1 for c in range(matrix.shape[1])}
    ensure_store(graph.database)
    with locked(graph.database):
        derived.write_indicator_graph(
            graph.database, "d", IndicatorGraph(None, {}, frequencies, set(), edges)
        )
        assert derived.run_hits(graph.database, "d").converged
    hubs = graph.values("MATCH (i:Indicator) RETURN i.hub ORDER BY i.text")
    authorities = graph.values("MATCH (c:Candidate) RETURN c.authority ORDER BY c.text")
    return np.ravel(hubs), np.ravel(authorities)


def assert_equals_numpy(graph, matrix):
    matrix = matrix[matrix.any(axis=1)]
    for found, expected in zip(cypher_hits(graph, matrix), power_iteration(matrix), strict=True):
        np.testing.assert_allclose(found, expected, rtol=0, atol=1e-6)


@pytest.mark.parametrize("seed", range(8))
def test_random_bipartite_graphs(graph, seed):
    random = np.random.default_rng(seed)
    matrix = random.random(random.integers(5, 60, size=2)) < random.uniform(0.04, 0.4)
    assert_equals_numpy(graph, matrix.astype(float))


@pytest.mark.parametrize(
    "matrix", [np.eye(4), np.array([[1, 1, 0, 0], [1, 0, 0, 0], [0, 0, 1, 0]], float)]
)
def test_disconnected_graphs(graph, matrix):
    assert_equals_numpy(graph, matrix)


@pytest.mark.parametrize("candidates", [0, 3])
def test_graphs_without_edges(graph, candidates):
    hubs, authorities = cypher_hits(graph, np.zeros((0, candidates)))
    assert (list(hubs), list(authorities)) == ([], [0] * candidates)


def test_the_paper_method_is_authority_times_log_frequency(graph, demo):
    edges = graph.values("MATCH (i)-[:INDICATES]->(c) RETURN i.kind + i.text, c.text")
    hubs, names = (sorted(set(side)) for side in zip(*edges, strict=True))
    matrix = np.zeros((len(hubs), len(names)))
    for hub, name in edges:
        matrix[hubs.index(hub), names.index(name)] = 1
    authority = dict(zip(names, power_iteration(matrix)[1], strict=True))

    listed = demo.features(method="paper", top=None)
    assert listed["score"].is_monotonic_decreasing
    for row in listed.itertuples():
        expected = authority.get(row.feature, 0)
        assert row.authority == pytest.approx(expected, abs=1e-6)
        assert row.score == pytest.approx(expected * math.log(row.frequency), abs=1e-5)


def test_the_baseline_ranks_propagated_candidates_by_frequency(demo):
    baseline = demo.features(method="dp", top=None)
    assert list(baseline["score"]) == sorted(baseline["frequency"], reverse=True)
    assert set(baseline["feature"]) < set(demo.features(method="paper", top=None)["feature"])
