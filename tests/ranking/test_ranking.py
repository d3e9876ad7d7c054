import math
from dataclasses import fields, replace

import ir_measures
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from ir_measures import AP, P, Rprec, SetF, SetP, SetR, nDCG

from oprank.ranking import factors, search, trec
from oprank.ranking.factors import FACTORS
from oprank.ranking.function import DEFAULT_FUNCTION, FORMS, RankingFunction
from oprank.ranking.graded import GradedQuery, grade_run
from oprank.ranking.order import Orderer
from oprank.records.errors import InputError
from oprank.records.matches import Image, Matches, Reader

seeds = st.integers(0, 2**32 - 1)
functions = st.builds(
    RankingFunction,
    st.sampled_from(FORMS),
    st.fixed_dictionaries(dict.fromkeys(FACTORS, st.integers(0, 5).map(float))),
)


def random_matches(seed, count=30, authors=8):
    random = np.random.default_rng(seed)
    numbers = {field.name: random.integers(0, 4, count).astype(float) for field in fields(Matches)}
    return Matches(
        **numbers
        | {
            "opinion": np.arange(count, dtype=np.uint64),
            "author": np.array([f"a{n}" for n in random.integers(0, authors, count)], object),
            "confidence": random.random(count).round(1),
            "sentence_key": random.integers(0, 10 * authors, count).astype(float),
            "image_sum": numbers["images"] * random.random(count),
        }
    )


def scaled_for(matches, reader):
    personal = factors.personal_values(matches, reader, 100)
    return factors.scale(factors.strengths(matches, personal, usual_change=0.2))


def best_place(author, matches, reader, function):
    rows = Orderer(matches).by(function.scores(scaled_for(matches, reader))).rows
    return list(matches.author[rows]).index(author)


@pytest.mark.parametrize(
    ("form", "score"),
    [
        ("linear", 0.75 * 4 + 0.25 * 8),
        ("product", 4**0.75 * 8**0.25),
        ("log", 0.75 * 2 + 0.25 * 3),
        ("log-product", 2**0.75 * 3**0.25),
    ],
)
def test_the_four_combinations(form, score):
    scaled = np.array([[{"longevity": 4, "similarity": 8}.get(name, 6) for name in FACTORS]], float)
    function = RankingFunction(form, {"longevity": 3, "similarity": 1})
    assert function.scores(scaled) == pytest.approx([score])


@given(seeds, functions)
def test_factors_stay_in_range_and_scores_are_finite(seed, function):
    scaled = scaled_for(random_matches(seed), Reader(distances={"a1": 2}, similarities={"a2": 1}))
    assert ((scaled >= 2) & (scaled <= 10)).all()
    assert np.isfinite(function.scores(scaled)).all()
    assert (function.shares(scaled) >= 0).all()


@given(seeds)
def test_factors_do_not_depend_on_the_other_matches(seed):
    matches, rows = random_matches(seed), np.arange(5)
    assert (scaled_for(matches, Reader())[rows] == scaled_for(matches.take(rows), Reader())).all()


@given(seeds, functions, st.floats(0, 1), st.floats(0, 1))
def test_more_trust_or_friendship_never_lowers_an_author(seed, function, one, other):
    matches = random_matches(seed)
    author = matches.author[0]
    low, high = (Reader(images={author: Image(value, 2)}) for value in sorted((one, other)))
    place = best_place(author, matches, low, function)
    assert best_place(author, matches, high, function) <= place
    assert best_place(author, matches, replace(low, distances={author: 1}), function) <= place


def test_no_path_is_worse_than_any_path_and_unknown_is_the_middle():
    matches = replace(random_matches(0, 5), author=np.array(list("abcde"), object))
    column = FACTORS.index("distance")
    nearness = scaled_for(matches, Reader(distances={"a": 1, "b": 2, "c": 3, "d": 4}))[:, column]
    assert (np.diff(nearness) < 0).all()
    assert (scaled_for(matches, Reader())[:, column] == 6).all()


def test_one_author_or_sentence_does_not_fill_the_first_page():
    matches = replace(
        random_matches(0, 40),
        author=np.array(["loud"] * 15 + [f"a{n}" for n in range(25)], object),
        sentence_key=np.array([*range(15), *[99] * 15, *range(20, 30)], float),
    )
    page = Orderer(matches).by(np.array([8.0] * 30 + [6.0] * 10)).rows[:10]
    assert (matches.author[page] == "loud").sum() == 2
    assert (matches.sentence_key[page] == 99).sum() == 1


def test_ties_go_to_confidence_then_id():
    matches = replace(
        random_matches(0, 3, authors=10**6),
        opinion=np.array([2, 1, 3], np.uint64),
        confidence=np.array([0.5, 0.5, 0.9]),
    )
    assert list(matches.opinion[Orderer(matches).by(np.ones(3)).rows]) == [3, 1, 2]


documents = st.sampled_from([f"d{n}" for n in range(25)])


@given(
    st.lists(
        st.tuples(
            st.dictionaries(documents, st.integers(0, 3), min_size=1),
            st.lists(documents, unique=True, min_size=1),
        ),
        min_size=1,
        max_size=4,
    )
)
def test_metrics_equal_ir_measures_on_our_trec_files(queries):
    qrels = {f"q{n}": grades for n, (grades, _) in enumerate(queries)}
    run = {f"q{n}": ranked for n, (_, ranked) in enumerate(queries)}
    qrels_text, run_text = trec.format_qrels(qrels), trec.format_run(run)
    assert (trec.parse_qrels(qrels_text), trec.parse_run(run_text)) == (qrels, run)

    grader, relevance = grade_run(run, qrels)
    ours = {name: values.mean() for name, values in grader.grade_all(relevance).items()}
    measures = [SetP, SetR, SetF, P @ 10, Rprec, AP, nDCG @ 10]
    theirs = ir_measures.calc_aggregate(
        measures, ir_measures.read_trec_qrels(qrels_text), ir_measures.read_trec_run(run_text)
    )
    assert list(ours.values()) == pytest.approx([theirs[measure] for measure in measures])


def test_a_malformed_trec_line_is_named():
    with pytest.raises(InputError, match="Line 2"):
        trec.parse_qrels("q 0 d 1\nq 0 d high\n")


def simulated_queries(hidden, count):
    """Judgements made up by a hidden function: a simulation, not a measure of real quality."""
    queries = []
    for seed in range(count):
        matches = random_matches(seed, authors=10**6)
        scaled = np.random.default_rng(seed).uniform(2, 10, (len(matches), len(FACTORS)))
        best = matches.id[np.argsort(-hidden.scores(scaled))]
        grades = {name: max(0, math.ceil((12 - place) / 3)) for place, name in enumerate(best)}
        queries.append(
            GradedQuery(
                name=str(seed),
                group=str(seed),
                matches=matches,
                scaled=scaled,
                documents=matches.id,
                grades=grades,
            )
        )
    return queries


@pytest.mark.parametrize("form", FORMS)
def test_search_recovers_a_hidden_function(form):
    hidden = RankingFunction(form, {"ir": 3, "longevity": 2, "experience": 1, "distance": 1})
    parts = search.split(simulated_queries(hidden, 80), seed=0)
    found = search.search(parts.train, DEFAULT_FUNCTION, "ndcg@10", 0, lambda _: None)
    assert search.measure(DEFAULT_FUNCTION, parts.test, "ndcg@10") < 0.7
    assert search.measure(found, parts.test, "ndcg@10") >= 0.95


def test_search_is_seeded_and_keeps_the_weight_of_a_factor_without_data():
    queries = simulated_queries(RankingFunction.of_one("ir"), 5)
    for query in queries:
        query.scaled[:, FACTORS.index("image")] = 6
    first, second = (
        search.search(queries, DEFAULT_FUNCTION, "map", 7, lambda _: None) for _ in "12"
    )
    assert first == second
    column = FACTORS.index("image")
    assert first.proportions[column] == pytest.approx(
        DEFAULT_FUNCTION.proportions[column], abs=1e-3
    )
