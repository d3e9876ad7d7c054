"""Searches in any words, and what a reader's own reviews change. The reviews are model-written."""

import pandas as pd
import pytest

from oprank import InputError, UnknownNameError
from stores import reviews

CRASHES = [
    "It crashes every time I open a map.",
    "Keeps crashing on my phone.",
    "The app crashed twice today.",
    "It force closes all the time.",
]
FINE = ["It never crashes.", "The maps are beautiful.", "The maps are very clear."]
PLAIN = "I mostly cast it to a Chromecast in the kitchen."
ROWS = [
    *(
        {"text": text, "product": "Trailo", "date": f"2024-0{month}-05"}
        for month, text in enumerate([*CRASHES, *FINE, PLAIN], start=1)
    ),
    {"text": "The maps are out of date.", "product": "Wayfern", "date": "2024-03-01"},
    {"text": "It is far too expensive.", "product": "Wayfern", "date": "2024-03-02"},
    {"text": "Chromecast support is terrible.", "product": "Wayfern", "date": "2024-03-03"},
]


@pytest.fixture
def apps(oprank):
    oprank.load(reviews(*ROWS), domain="apps")
    return oprank


def said(oprank, *text, **options):
    return set(oprank.query(*text, top=None, **options)["sentence"])


def test_words_and_meaning_find_opinions_of_the_sign_that_was_typed(apps):
    found = apps.query("keeps crashing", top=None)
    assert set(found["sentence"]) == set(CRASHES)
    assert dict(zip(found["sentence"], found["matched"], strict=True)) == {
        text: "words" if text.startswith("Keeps") else "meaning" for text in CRASHES
    }
    assert (found.attrs["reviews"], found.attrs["read_as"][:8]) == (4, "negative")
    assert [(row["kind"], row["reviews"]) for row in found.attrs["points"]] == [("problem", 4)]
    assert said(apps, "keeps crashing", since="2024-02", until="2024-03") == set(CRASHES[1:3])
    assert said(apps, "overpriced") == {"It is far too expensive."}


def test_a_sentence_with_no_opinion_comes_after_the_opinions(apps, cli):
    found = apps.query("chromecast")
    assert list(found["sentence"]) == ["Chromecast support is terrible.", PLAIN]
    assert list(found["id"].isna()) == [False, True]
    assert said(apps, "chromecast", orientation="negative") == {"Chromecast support is terrible."}
    assert "no opinion" in cli("query", "chromecast", "--explain").out


def test_a_subject_is_selected_though_reviews_judge_it_by_name(oprank):
    oprank.load(reviews("Trailo is slow.", "The maps are ugly.", product="Trailo"), domain="apps")
    oprank.load(reviews("Wayfern is bad.", "The maps are wrong.", product="Wayfern"), domain="apps")
    assert said(oprank, "Trailo problems") == {"Trailo is slow.", "The maps are ugly."}
    assert said(oprank, "Wayfern maps") == {"The maps are wrong."}


def test_two_features_in_a_phrase_are_not_a_list(oprank):
    oprank.load(reviews("The lid is ugly.", "The hinge is great.", "The lid hinge snapped."))
    assert oprank.query("lid and hinge").attrs["read_as"] == "all opinions on lid and hinge"
    assert (
        oprank.query("hinge of the lid").attrs["read_as"] == "all opinions like “hinge of the lid”"
    )


def test_what_is_only_related_follows_and_is_never_counted(oprank, cli):
    texts = ["The customer service is awful.", "The support staff were rude.", "The lid leaks."]
    oprank.load(reviews(*texts))
    found = oprank.query("poor customer service")
    assert list(found["sentence"]) == texts[:2]
    assert list(found["matched"]) == ["feature", "related"]
    assert found.attrs["reviews"] == len(oprank.quotes("poor customer service")) == 1
    assert said(oprank, "customer service") == {texts[0]}
    assert "1 of 1 matching" in cli("query", "poor customer service").err


def test_the_opposite_complaint_matches_neither_a_search_nor_an_own_point(oprank):
    small = {"It runs way too small.", "The shirt is tiny."}
    oprank.load(reviews(*small, "It runs way too large.", "The shirt is far too big."))
    oprank.point_add("Small", "too small")
    assert said(oprank, "too small") == set(oprank.quotes("Small")["sentence"]) == small


def test_a_subjects_name_selects_it(apps):
    assert said(apps, "wayfern maps") == {"The maps are out of date."}
    assert apps.query("Trailo problems").attrs["subject"] == "Trailo"
    assert said(apps, "Trailo problems") == said(apps, "problems", subject="Trailo") == {*CRASHES}


@pytest.mark.parametrize("text", ["volcano insurance", "zxqv", 'a:b AND (c OR "d~ \\', "zxqv* NOT"])
def test_nothing_is_found_rather_than_nonsense_or_syntax(apps, text):
    assert apps.query(text).empty


def test_quotes_trend_and_a_saved_point_take_the_same_words(apps, cli):
    assert set(apps.quotes("keeps crashing!")["sentence"]) == set(CRASHES)
    history = apps.trend("Trailo keeps crashing")
    assert list(history["reviews"]) == [1, 1, 1, 1, 0, 0, 0, 0]
    with pytest.raises(UnknownNameError):
        apps.quotes("volcano insurance")
    cli("query", "keeps crashing", "--save", "Crashes")
    assert set(CRASHES) <= set(apps.quotes("Crashes")["sentence"])


def test_a_search_sees_what_was_loaded_and_forgotten_since(apps):
    assert len(apps.query("overpriced")) == 1
    apps.load(reviews("Costs way too much.", product="Trailo"), domain="apps")
    assert len(apps.query("overpriced")) == 2
    apps.forget(subject="Wayfern")
    assert said(apps, "overpriced") == {"Costs way too much."}


def test_no_friend_lifts_an_opinion_over_one_that_fits_better(oprank):
    texts = {
        "ana": "The zip broke in a week.",
        "ben": "The zip is a bit stiff, and the lining broke.",
    }
    oprank.load(reviews(*({"author": name, "text": text} for name, text in texts.items())))
    oprank.trust("u", "ben", 1)
    assert oprank.query("zip broke", user="u")["author"][0] == "ana"


def test_near_identical_opinions_do_not_fill_a_page(oprank):
    same = [{"author": f"a{n}", "text": "It keeps crashing" + "!" * n} for n in range(1, 7)]
    oprank.load(reviews(*same, {"author": "b", "text": CRASHES[0]}))
    assert "b" in list(oprank.query("keeps crashing", top=3)["author"])


def test_with_no_words_a_page_is_varied_and_follows_the_readers_interests(demo, cli):
    page = demo.query(subject="Ashfall Keep", top=6)
    assert page["feature"][0] == "combat"
    assert page["feature"].nunique() == 6
    assert set(page["subject"]) == {"Ashfall Keep"}
    assert "Nothing to go on" not in cli("query", "--subject", "Ashfall Keep").err


def test_what_a_reader_wrote_marked_or_named_counts_as_interest(oprank):
    texts = ["The lid is great.", "The handle is great.", "The spout is great."]
    others = [{"author": f"a{n}", "product": "A", "text": " ".join(texts)} for n in range(4)]
    oprank.load(reviews(*others, {"author": "writer", "product": "B", "text": texts[0]}))
    oprank.load(pd.DataFrame({"user": ["namer"], "interest": ["Handles"]}), kind="interests")
    oprank.judge("marker", "spout", oprank.query("spout")["id"][0], 1)
    first = {
        u: oprank.query(subject="A", user=u)["feature"][0] for u in ("writer", "namer", "marker")
    }
    assert first == {"writer": "lid", "namer": "handle", "marker": "spout"}


def test_agreement_and_strictness(oprank):
    stars = {"u": (2, 1, None), "ana": (2, 2, 2), "ben": (5, 5, 5), "cy": (None, None, 3)}
    rows = [
        {"author": name, "product": product, "rating": rating, "text": "The lid is awful."}
        for name, ratings in stars.items()
        for product, rating in zip("ABC", ratings, strict=True)
        if rating
    ]
    oprank.load(reviews(*rows))
    found = oprank.query("lid", subject="C", user="u", explain=True)
    values = {
        row.author: (row.factors["agreement"], row.factors["strictness"])
        for row in found.itertuples()
    }
    assert values == {"ana": (0.5, 0.5), "ben": (3.5, 3.5), "cy": (None, 1.5)}
    assert list(found["author"]) == ["ana", "cy", "ben"]


def test_a_judgement_belongs_to_the_meaning_and_can_be_taken_back(graph, oprank, cli):
    rows = [{"text": f"The lid is {word}."} for word in ("awful", "nasty", "flimsy")]
    oprank.load(reviews(*rows, {"text": "The handle is great.", "author": "ana"}))
    before, last = graph.snapshot(), oprank.query("lid problems")["id"][2]
    oprank.judge("u", "lid problems", last, 1)
    assert oprank.query("issues with the Lids", user="u")["id"][0] == last
    assert oprank.marks("u", "bad lid", [last]) == {last: 1}
    assert oprank.marks("u", "lid", [last]) == {}
    oprank.judge("u", "bad lid", last, 0)
    assert list(oprank.judgements()["relevance"]) == [0]

    oprank.trust("u", "ana", 0.9)
    cli("judge", "u", "awful lids", last, "--clear")
    cli("trust", "u", "ana", "--clear")
    assert graph.snapshot() == before
    with pytest.raises(InputError):
        oprank.query("?!")
