from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oprank.mining.domain import longevity
from oprank.mining.domain.catalogue import catalogue
from oprank.mining.domain.tallying import subject_tallies
from oprank.mining.domain.thesaurus import Thesaurus
from oprank.mining.domain.vocabulary import learn_vocabulary
from oprank.records.columns import keys_of
from oprank.records.domain import Edit
from oprank.records.evidence import Evidence, Fact
from oprank.records.mined import MinedOpinions
from oprank.records.names import term_of


class Written(Evidence):
    """With the opinions that gave it."""

    def __init__(self):
        super().__init__()
        self.opinions = []


def opine(evidence, name, count=1, subject="Kettle", sign=1, month=-1, capital=0):
    term = term_of(name)
    evidence.opinions += [(subject, term, sign, month)] * count
    evidence.note(Fact.SPELLING, term, name, count=count)
    evidence.note(Fact.CAPITAL, term, str(capital), count=count)


def catalogue_of(counts, edits=(), evidence=None, period="month"):
    evidence = evidence or Written()
    for name, count in counts.items():
        opine(evidence, name, count)
    types = {"subject": "category", "term": "category", "sign": int, "month": int}
    rows = pd.DataFrame(evidence.opinions, columns=[*types]).astype(types)
    rows = rows.assign(weight=900, opens=True, mentions=1)
    thesaurus = Thesaurus(
        learn_vocabulary(evidence, {}, rows["subject"], rows["term"], None), edits
    )
    rows["feature"] = thesaurus.features_of(rows["subject"], rows["term"])
    mined = MinedOpinions(rows, keys_of(rows["term"]), rows, len(rows))
    return SimpleNamespace(
        thesaurus=thesaurus,
        features={one.name: one for one in catalogue(thesaurus, mined, rows, None)},
        by_subject={one[:2]: one for one in subject_tallies(rows, period, thesaurus.names)},
    )


def positives(catalogue):
    return {name: f.positive for name, f in catalogue.features.items() if f.positive}


@pytest.mark.parametrize(
    ("counts", "merged"),
    [
        ({"pics": 2, "pictures": 3, "photo": 1}, {"pictures": 6}),
        ({"colour": 4, "color": 1}, {"colour": 5}),
        ({"photo quality": 1, "picture quality": 2}, {"picture quality": 3}),
        ({"quality of the pics": 1, "picture quality": 2}, {"picture quality": 3}),
        ({"battery": 9, "batery": 1}, {"battery": 10}),
        ({"frame rate": 3, "framerate": 2}, {"frame rate": 5}),
    ],
)
def test_variants_merge_under_the_commonest_name(counts, merged):
    assert positives(catalogue_of(counts)) == merged


@pytest.mark.parametrize(
    "counts",
    [
        {"string": 90, "spring": 1},
        {"price": 90, "prize": 1},
        {"roguelike": 30, "roguelite": 5},
        {"ease of use": 3, "use": 5},
        {"work of art": 3, "artwork": 5},
        {"chapter1": 90, "chapter2": 1},
        {"multiplayer": 9, "online multiplayer": 2},
    ],
)
def test_near_misses_stay_apart(counts):
    assert positives(catalogue_of(counts)) == counts


def test_hyponyms():
    names = ("multiplayer", "online multiplayer", "battery", "battery life", "life")
    assert catalogue_of(dict.fromkeys(names, 1)).thesaurus.hyponyms() == {
        ("online multiplayer", "multiplayer"),
        ("battery life", "battery"),
    }


def test_a_genre_is_overall_for_the_subjects_said_to_be_one():
    evidence = Written()
    for subject in ("Clip-on", "Guitar"):
        opine(evidence, "tuner", 4, subject)
        opine(evidence, "finish", 20, subject)
    evidence.note(Fact.IS_A, "Clip-on", "tuner", count=3)
    evidence.note(Fact.IS_A, "Guitar", "finish", count=3)
    assert catalogue_of({}, evidence=evidence).thesaurus.own == {"Clip-on": ["tuner"], "Guitar": []}


def test_each_subject_has_its_own_class_word():
    evidence = Written()
    for subject in ("guitar", "cable", "strap", "pedal"):
        evidence.note(Fact.THIS, subject.upper() + " one", subject, count=5)
        opine(evidence, "guitar", subject=subject.upper() + " one")
    assert positives(catalogue_of({}, evidence=evidence)) == {"overall": 1, "guitar": 3}


def test_name_brand_and_empty_words_are_overall_but_a_word_of_the_title_is_not():
    evidence = Written()
    for name in ("harbour story", "story", "thing"):
        opine(evidence, name, subject="Harbour Story")
    for name in ("brewmax", "k200", "lid"):
        opine(evidence, name, subject="Brewmax K200 with lid")
    assert positives(catalogue_of({}, evidence=evidence)) == {"overall": 4, "story": 1, "lid": 1}


def test_a_name_is_told_from_a_capitalised_feature_by_the_verdicts_on_it():
    evidence = Written()
    for name, verdicts in (("tonewell", 5), ("bluetooth", 1)):
        opine(evidence, name, 10, subject="B000123", capital=1)
        evidence.note(Fact.VERDICT, term_of(name), count=verdicts)
    assert positives(catalogue_of({}, evidence=evidence)) == {"overall": 10, "bluetooth": 10}


def test_a_kind_of_the_product_is_overall_but_a_part_named_after_it_is_not():
    evidence = Written()
    evidence.note(Fact.THIS, "Kettle", "game", count=9)
    evidence.note(Fact.IS_A, "Kettle", term_of("puzzle game"))
    counts = {"game": 9, "puzzle game": 20, "mini game": 4}
    assert positives(catalogue_of(counts, evidence=evidence)) == {"overall": 29, "mini game": 4}


def test_edits_apply_in_order():
    edits = [
        Edit("merge", "tunes", "music"),
        Edit("rename", "music", "Score"),
        Edit("hide", "tunes"),
        Edit("keep", "pics"),
    ]
    catalogue = catalogue_of({"tunes": 5, "music": 1, "pics": 1, "pictures": 2}, edits)
    assert positives(catalogue) == {"Score": 6, "pics": 1, "pictures": 2}
    assert catalogue.features["Score"].hidden


names = st.sampled_from(["pics", "picture", "lid", "lids", "thing", "battery", "batery", "kettle"])
edits = st.builds(
    Edit, st.sampled_from(["merge", "rename", "hide", "keep", "hyponym"]), names, names
)


@given(st.dictionaries(names, st.integers(1, 9)), st.lists(edits, max_size=5))
def test_every_opinion_is_counted_once_whatever_the_edits(counts, edits):
    catalogue = catalogue_of(counts, edits)
    assert sum(positives(catalogue).values()) == sum(counts.values())
    for name, feature in catalogue.features.items():
        assert term_of(name) in feature.terms
        assert feature.sentences == feature.positive


@given(st.lists(st.tuples(st.sampled_from("AB"), st.integers(-1, 1), st.integers(-1, 5))))
def test_longevity_is_equation_7_whatever_else_the_domain_has(opinions):
    evidence = Written()
    for subject, sign, month in opinions:
        opine(evidence, "lid", subject=subject, sign=sign, month=month)
    for (subject, _), tally in catalogue_of({}, evidence=evidence).by_subject.items():
        dated = [(month, sign) for of, sign, month in opinions if of == subject and month >= 0]
        periods = [[s for m, s in dated if m == month] for month in sorted({m for m, _ in dated})]
        for sign, change in zip((1, -1, 0), tally.changes, strict=True):
            shares = [signs.count(sign) / len(signs) for signs in periods]
            assert change == pytest.approx(np.abs(np.diff(shares)).sum())


def test_longevity_sums_absolute_changes_between_periods_that_have_opinions():
    evidence = Written()
    for month, positive, negative in ((0, 3, 1), (1, 1, 3), (5, 2, 2)):
        opine(evidence, "lid", positive, month=month)
        opine(evidence, "lid", negative, month=month, sign=-1)
    tally = catalogue_of({}, evidence=evidence).by_subject["Kettle", "lid"]
    # Positive shares of 3/4, 1/4 and 2/4.
    assert (tally.changes, tally.steps) == ([0.75, 0.75, 0], 2)
    tally = catalogue_of({}, evidence=evidence, period="quarter").by_subject["Kettle", "lid"]
    assert (tally.changes, tally.steps) == ([0, 0, 0], 1)


@pytest.mark.parametrize(("last", "period"), [(23, "month"), (24, "quarter"), (72, "year")])
def test_period_follows_the_span_of_the_dates(last, period):
    assert longevity.choose_period(np.array([0, last])) == period
