"""Problems, requests and praise in whole reviews. None of these sentences is trained on."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oprank.mining.review.miner import mine
from oprank.records.review import Review


def opinions_in(text, **more):
    [found] = mine([Review(key="1", text=text, subject="Parcelly", **more)])
    return found.opinions


def said(text, **more):
    return [(opinion.kind, opinion.term) for opinion in opinions_in(text, **more)]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("It refuses to start on my tablet.", "problem"),
        ("I was billed three times for one order.", "problem"),
        ("Nobody has answered my emails.", "problem"),
        ("The zip came off on the second day.", "problem"),
        ("It could do with an offline mode.", "request"),
        ("Please let us sort by date.", "request"),
        ("More colours please.", "request"),
        ("My claim was paid within two days.", "praise"),
        ("The map is wonderfully clear.", "praise"),
        ("Absolute rubbish.", "other"),
        ("Love it!", "other"),
    ],
)
def test_kinds(text, kind):
    assert {found for found, _ in said(text)} == {kind}


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("Far too pricey.", "price"),
        ("It is painfully slow.", "speed"),
        ("Please improve the filters.", "filter"),
    ],
)
def test_the_feature_is_the_one_named_or_plainly_implied(text, term):
    assert [found for _, found in said(text)] == [term]


@pytest.mark.parametrize(
    "text",
    [
        "I was expecting a sturdy frame.",
        "My old insurer was far more helpful.",
        "I never found it easier to use than the website that they had before.",
    ],
)
def test_what_is_hoped_for_or_found_elsewhere_is_not_praise(text):
    assert "positive" not in [opinion.orientation for opinion in opinions_in(text)]


def test_a_bystander_is_not_blamed():
    text = "The video freezes while the audio keeps playing."
    assert said(text) == [("problem", "video")]


def test_thanks_to_a_person_is_praise_of_the_staff():
    assert said("Priya Raman was so kind and patient with me.") == [("praise", "staff")]


def test_a_phrase_is_the_clause_that_states_the_opinion():
    text = "I bought it for a trip to Spain, and the handle snapped off, but the wheels are great."
    phrases = [opinion.phrase.removeprefix("the ") for opinion in opinions_in(text)]
    assert phrases == ["handle snapped off", "wheels are great"]


def test_a_title_is_mined():
    [opinion] = opinions_in("I ordered it on a Monday.", title="Lid leaks badly")
    assert (opinion.kind, opinion.term, opinion.in_title) == ("problem", "lid", True)


@pytest.mark.parametrize(
    "title", ["The lid leaks badly", "THE LID LEAKS BAD...", "Leaky lid", "One Star"]
)
def test_a_title_that_repeats_the_text_adds_nothing(title):
    text = "The lid leaks badly when I pour."
    assert opinions_in(text, title=title) == opinions_in(text)


@pytest.mark.parametrize("gap", [" ", "\n\n"])
def test_a_translation_is_counted_once(gap):
    text = f"(Translated by Google) The waiter was rude.{gap}(Original){gap}Der Kellner war frech."
    [opinion] = opinions_in(text)
    assert text[opinion.start : opinion.end] == "waiter"


def test_a_rating_settles_only_what_is_in_doubt():
    for rating in (1, 5):
        assert said("The lid leaks badly.", rating=rating) == [("problem", "lid")]
        assert said("The handle is very comfortable.", rating=rating) == [("praise", "handle")]


clauses = st.sampled_from(
    [
        *("the screen is great", "it won't open", "please add a timer", "too expensive", "meh"),
        *("I wish it were lighter", "love it", "Nothing", "😍", "we got it in May", "but", "-"),
    ]
)
texts = st.lists(st.tuples(clauses, st.sampled_from([" ", ", ", ". ", "\n"])), max_size=12).map(
    lambda parts: "".join(clause + joint for clause, joint in parts)
)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(texts, texts, st.sampled_from([None, 1, 3, 5]))
def test_kinds_fit_orientations_and_phrases_are_the_writers_words(text, title, rating):
    opinions = opinions_in(text, title=title, rating=rating)
    fitting = {"problem": "negative", "request": "negative", "praise": "positive"}
    for opinion in opinions:
        assert opinion.orientation == fitting.get(opinion.kind, opinion.orientation)
        assert opinion.phrase
        assert opinion.phrase in opinion.sentence
        source = title if opinion.in_title else text
        assert source.startswith(opinion.sentence, opinion.sentence_start)
    assert len({opinion.anchor for opinion in opinions}) == len(opinions)


@pytest.mark.parametrize("glue", [".- ", ".-"])
def test_the_items_of_a_list_that_lost_its_line_breaks_are_read_apart(glue):
    text = glue.join(["- Friendly colleagues", "Flexible hours", "Poor canteen."])
    assert said(text) == [("praise", "colleague"), ("praise", "hour"), ("problem", "canteen")]
