"""Each kind of example in Zhang et al., through the real parser."""

import pytest

from oprank.mining.domain import candidates
from oprank.mining.lexicon import default_seeds
from oprank.mining.review.miner import load_models
from oprank.mining.review.patterns import pattern_evidence
from oprank.mining.review.phrases import noun_phrases
from oprank.mining.review.sentences import parse
from oprank.records.domain import Indicator, Settings
from oprank.records.evidence import Evidence


def graph_of(*reviews, class_word="kettle", seeds=None):
    parser, _ = load_models()
    evidence = Evidence()
    for review in reviews:
        [doc] = parse(parser, [review])
        evidence.add(pattern_evidence(doc, noun_phrases(doc), seeds or default_seeds()))
    return candidates.indicator_graph(evidence, Settings(class_word=class_word, seeds=seeds))


def word(text):
    return Indicator("opinion word", text)


@pytest.mark.parametrize(
    ("sentence", "indicator", "feature"),
    [
        ("The kettle has a great handle.", word("great"), "handle"),
        ("The lid is excellent.", word("excellent"), "lid"),
        ("The finish of this kettle is lovely.", word("lovely"), "finish"),
        ("The finish of this kettle is lovely.", candidates.PREPOSITION, "finish"),
        ("I adore the timer function of my kettle.", candidates.PREPOSITION, "timer function"),
        ("We replaced the base of the kettle.", candidates.PREPOSITION, "base"),
        ("There is a dent on my kettle.", candidates.PREPOSITION, "dent"),
        ("There is a nasty crack in the kettle.", candidates.PREPOSITION, "crack"),
        ("There is a nasty crack in the kettle.", word("nasty"), "crack"),
        # The pattern is ambiguous on purpose; ranking deals with what it lets in.
        ("I left a towel on the kettle.", candidates.PREPOSITION, "towel"),
        ("I wanted a kettle with a thermometer.", candidates.WITH, "thermometer"),
        ("I cleaned the kettle filter.", candidates.COMPOUND, "filter"),
        ("I bought a steel kettle.", candidates.COMPOUND, "steel"),
        ("The kettle has a wide spout.", candidates.VERB, "spout"),
        ("My kettle has a water leak.", candidates.VERB, "water leak"),
        ("The kettle includes a filter.", candidates.VERB, "filter"),
        ("The kettle contains a sensor.", candidates.VERB, "sensor"),
        ("The kettle comprises a jug and a base.", candidates.VERB, "base"),
        ("The kettle consists of a jug, a lid and a power base.", candidates.VERB, "power base"),
        ("The kettle was made of copper.", candidates.VERB, "copper"),
        ("The kettle comes with a brush.", candidates.VERB, "brush"),
        ("It boils with no rattle.", candidates.NO, "rattle"),
        ("There is no metallic taste.", candidates.NO, "taste"),
    ],
)
def test_pattern_finds_feature(sentence, indicator, feature):
    assert (indicator, feature) in graph_of(sentence).edges


@pytest.mark.parametrize(
    "sentence",
    [
        "Filling it is no problem.",
        "No offense to the makers.",
        "I had no idea.",
        "There is a dent on my car.",
        "The shop has a wide door.",
    ],
)
def test_fixed_expressions_and_other_wholes_give_nothing(sentence):
    assert graph_of(sentence).edges == set()


def test_several_opinion_words_and_patterns_point_at_one_feature():
    graph = graph_of(
        "It has a great handle.", "The handle is awkward.", "The handle of the kettle is safe."
    )
    assert {indicator for indicator, feature in graph.edges if feature == "handle"} == {
        word("great"),
        word("awkward"),
        word("safe"),
        candidates.PREPOSITION,
    }


def test_propagation_spreads_through_words_that_hold_no_opinion():
    graph = graph_of("The lid is great.", "I washed the whole lid.", "It took the whole week.")
    assert graph.propagated == {"lid", "week"}
    assert graph.signs["whole"] == 0


def test_features_spread_through_conjunction_and_having():
    graph = graph_of(
        "The lid is great.", "I washed the lid and the spout.", "The spout has a filter."
    )
    assert graph.propagated == {"lid", "spout", "filter"}


def test_part_whole_and_no_add_to_what_propagation_finds():
    graph = graph_of("There is a dent on my kettle.", "It boils with no rattle.")
    assert graph.propagated == set()
    assert graph.frequencies == {"dent": 1, "rattle": 1}


@pytest.mark.parametrize(
    ("review", "sign"),
    [
        ("The lid is good and sturdy.", 1),
        ("The lid is good but sturdy.", -1),
        ("The lid is not good but sturdy.", 1),
        ("The lid is not good or sturdy.", 1),
        ("It has a good sturdy lid.", 1),
        ("The lid is bad. It is a sturdy lid.", -1),
        ("The lid is bad. The lid is not sturdy.", 1),
    ],
)
def test_sign_of_a_new_word(review, sign):
    assert graph_of(review, seeds={"good": 1, "bad": -1}).signs["sturdy"] == sign


def test_votes_are_summed_and_a_tie_is_neutral():
    agree, differ = "The lid is good and sturdy.", "The lid is bad and sturdy."
    seeds = {"good": 1, "bad": -1}
    assert graph_of(agree, differ, seeds=seeds).signs == seeds | {"sturdy": 0}
    assert graph_of(agree, agree, differ, seeds=seeds).signs["sturdy"] == 1


def test_class_concept_is_the_most_frequent_noun_unless_named():
    reviews = ("My kettle sits by the toaster.", "Both kettles came in one box.")
    assert graph_of(*reviews, class_word=None).class_concept == "kettle"
    assert graph_of(*reviews, class_word="Toasters").class_concept == "toaster"


def test_frequency_counts_every_occurrence_of_the_lemma():
    graph = graph_of("The lid is great.", "I lost two lids.", "The kettle lid fell off.")
    assert graph.frequencies["lid"] == 3
