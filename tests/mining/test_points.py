"""The geometry and the naming of points, without a store."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oprank.mining.domain.points import finding
from oprank.mining.domain.points.geometry import average_linkage, unit
from oprank.mining.domain.points.naming import is_vague, names_for
from oprank.mining.review.miner import mine
from oprank.records.review import Review


def random_vectors(seed, count, length=6):
    return unit(np.random.default_rng(seed).normal(size=(count, length)).astype(np.float32))


def joined_pair_by_pair(vectors, least):
    groups = [frozenset([place]) for place in range(len(vectors))]
    while len(groups) > 1:
        similarities = {
            (a, b): (vectors[[*a]] @ vectors[[*b]].T).mean() for a, b in combinations(groups, 2)
        }
        a, b = max(similarities, key=similarities.get)
        if similarities[a, b] < least:
            break
        groups = [group for group in groups if group not in (a, b)] + [a | b]
    return set(groups)


@given(st.integers(0, 10_000), st.integers(0, 18), st.sampled_from([0.0, 0.2, 0.6]))
def test_average_linkage_equals_the_textbook_method(seed, count, least):
    vectors = random_vectors(seed, count)
    groups = average_linkage(vectors, least)
    found = {frozenset(np.flatnonzero(groups == group).tolist()) for group in groups}
    assert found == joined_pair_by_pair(vectors, least)


def test_identical_statements_all_join():
    assert set(average_linkage(np.repeat(random_vectors(0, 1), 3_000, axis=0), 0.2)) == {0}


def test_what_one_subjects_reviews_say_is_found_though_the_sample_misses_it(monkeypatch):
    monkeypatch.setattr(finding, "_SAMPLE", 100)
    topics = np.eye(40, dtype=np.float32)[[0, 1] * 150 + [2] * 6]
    vectors = unit(topics + 0.3 * random_vectors(1, len(topics), 40))
    subjects = np.array([0] * 300 + [1] * 6)
    made, _ = finding.assign(vectors, finding.find_centres(vectors, np.arange(306), subjects))
    assert sorted(np.bincount(made)) == [6, 150, 150]


@pytest.mark.parametrize("gist", ["very disappointed", "please fix this", "norvo has issues"])
def test_what_says_nothing_particular_is_vague(gist):
    assert is_vague(gist, frozenset({"norvo"}))
    assert not is_vague(f"{gist} login", frozenset({"norvo"}))


def test_a_name_is_plain_and_in_the_words_that_most_use():
    gists = ["keeps crashing", "keeps crashing", "crashes", "crashed 3 times", "terrible app"]
    names = list(names_for([*gists, "crashes on my uncle's tablet"], [0.7] * 6, frozenset()))
    assert names[0] == "keeps crashing"
    assert {"crashes", "terrible app"}.isdisjoint(names)


@pytest.mark.parametrize(
    ("text", "gist"),
    [
        ("The battery drains quickly.", "battery drains quickly"),
        ("It won't open.", "won't open"),
        ("Please add a dark theme.", "add a dark theme"),
    ],
)
def test_a_gist_is_the_phrase_without_its_lead_in(text, gist):
    [found] = mine([Review(key="1", text=text, subject="Parcelly")])
    assert [opinion.gist for opinion in found.opinions] == [gist]
