"""The geometry and the naming of points, without a store."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oprank.mining.domain.points import naming
from oprank.mining.domain.points.finding import Strictness, assign, find_points
from oprank.mining.domain.points.geometry import fit_to_the_others, unit
from oprank.mining.domain.points.naming import Namer
from oprank.mining.domain.points.said import Said
from oprank.mining.domain.points.vagueness import MOST_LIKE_NOTHING, is_vague, nothing_in_particular
from oprank.mining.review.miner import load_tagger, mine
from oprank.records.opposites import opposed, poles_of
from oprank.records.points import NO_POINT, name_key
from oprank.records.review import Review

COMPLAINTS = [
    "keeps crashing", "app keeps crashing", "crashes all the time", "can't log in",
    "unable to sign in", "too many ads", "battery drains fast", "charged me twice",
    "double charged", "nobody answers the phone", "strings broke", "very slow loading",
]  # fmt: skip


def read(text):
    return load_tagger().read(text)


def said(gists, subjects=None):
    vectors = np.array([read(gist).vector for gist in gists])
    subjects = np.array(subjects or [0] * len(gists))
    return Said(np.array(gists, object), vectors, np.arange(len(gists)), subjects)


def points_among(statements, taken=()):
    """How many statements each name has."""
    nothing = nothing_in_particular(read)
    namer = Namer("problem", read, nothing * 0, nothing, frozenset(), frozenset(taken))
    strictness = Strictness.for_so_many(len(statements.gists))
    found = find_points(statements, namer, strictness)
    are_same = np.triu(found.vectors @ found.vectors.T >= strictness.same_point, 1)
    assert opposed(found.poles, found.poles)[are_same].all()
    made, _ = assign(statements, found, strictness)
    return Counter(found.names[place] for place in made[made != NO_POINT])


@given(st.integers(0, 10_000), st.lists(st.integers(NO_POINT, 2), min_size=1, max_size=12))
def test_a_vector_has_no_part_in_its_own_fit(seed, groups):
    groups = np.array(groups)
    vectors = unit(np.random.default_rng(seed).normal(size=(len(groups), 6)).astype(np.float32))
    fit = fit_to_the_others(vectors, groups, 3)
    for place in np.flatnonzero(groups != NO_POINT):
        others = (groups == groups[place]) & (np.arange(len(groups)) != place)
        assert fit[place] == pytest.approx(unit(vectors[others].sum(0)) @ vectors[place], abs=1e-3)


@given(st.lists(st.sampled_from(COMPLAINTS), min_size=1, max_size=30))
def test_points_are_distinct_and_named_in_the_reviews_own_words(gists):
    assert points_among(said(gists)).keys() <= {*gists}


def test_the_same_thing_in_other_words_is_one_point():
    gists = ["can't log in"] * 3 + ["unable to sign in", "login fails"] + ["charged me twice"] * 2
    assert points_among(said([*gists, "double charged", "the strap is short"])) == {
        "can't log in": 5,
        "charged me twice": 3,
    }


def test_opposite_complaints_are_two_points():
    gists = ["runs small", "runs small", "too tiny", "not big enough", "runs large", "runs large"]
    assert points_among(said([*gists, "way too big"])) == {"runs small": 4, "way too big": 3}


def test_a_point_that_says_something_is_missing_holds_only_denials():
    gists = ["no music"] * 3 + ["doesn't have music", "forgettable music"]
    assert points_among(said(gists)) == {"no music": 4}


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("too easy", "too hard", True),
        ("too easy", "isn't challenging", False),
        ("doesn't last long", "very long", True),
        ("too short", "wish it was longer", False),
        ("make it shorter", "wish it was longer", True),
        ("no longer works", "wish it was longer", False),
        ("easy to learn and hard to master", "easy", False),
        ("no music", "annoying music", True),
        ("raise the limit", "reduce the limit", True),
        ("too slow", "too big", False),
    ],
)
def test_opposites(one, other, expected):
    poles = poles_of([one, other])
    assert opposed(poles, poles).tolist() == [[False, expected], [expected, False]]


def test_what_one_subjects_reviews_say_is_found_though_the_sample_misses_it(monkeypatch):
    monkeypatch.setattr(naming, "SAMPLE", 20)
    gists = ["keeps crashing", "too many ads"] * 15 + ["charged me twice"] * 6
    assert points_among(said(gists, [0] * 30 + [1] * 6)) == {
        "keeps crashing": 15,
        "too many ads": 15,
        "charged me twice": 6,
    }


@pytest.mark.parametrize("gist", ["very disappointed", "please fix this", "norvo has issues"])
def test_what_says_nothing_particular_is_vague(gist):
    assert is_vague(gist, frozenset({"norvo"}))
    assert not is_vague(f"{gist} login", frozenset({"norvo"}))


@pytest.mark.parametrize(
    ("text", "is_empty"),
    [("what a letdown", True), ("sort it out", True), ("won't open", False), ("too loud", False)],
)
def test_vagueness_is_also_told_by_meaning(text, is_empty):
    assert (read(text).vector @ nothing_in_particular(read) >= MOST_LIKE_NOTHING) == is_empty


def test_a_name_is_plain_repeated_and_not_another_kinds():
    gists = ["crashes", "crashed 3 times", "crashes on my uncle's tablet", "constantly crashes"]
    statements = said([*gists, "keeps crashing", "keeps crashing"])
    assert points_among(statements) == {"keeps crashing": 6}
    assert points_among(statements, taken=[name_key("keeps crashing")]) == {"constantly crashes": 6}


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
