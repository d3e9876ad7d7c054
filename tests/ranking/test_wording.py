"""How a query is read, before any search. The queries are model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oprank.ranking.wording import possible_terms, read_wording
from oprank.records.names import term_of

FEATURES = {"lid": "lid", "cover": "lid", "handle": "handle", "battery life": "battery life"}
FEATURES |= {"t": "t", "story": "story", "model": "model"}


def read(query):
    known = {term_of(name): feature for name, feature in FEATURES.items()}
    return read_wording(
        query, {term: known[term] for term in possible_terms(query) if term in known}
    )


@pytest.mark.parametrize(
    ("query", "orientation"),
    [
        ("the lid is not good", "negative"),
        ("dont like the lid", "negative"),
        ("awful lids", "negative"),
        ("what do people hate about the cover", "negative"),
        ("any problems with the lid?", "negative"),
        ("lid isn’t bad", "positive"),
        ("no issues with the lid", "positive"),
        ("I love the lid", "positive"),
        ("what is the lid like", None),
        ("is the lid good?", None),
        ("pros and cons of the lid", None),
    ],
)
def test_a_feature_with_a_sign(query, orientation):
    wording = read(query)
    assert (wording.features, wording.others, wording.orientation) == (["lid"], [], orientation)


@pytest.mark.parametrize("query", ["pro model", "love story", "is it worth the money"])
def test_what_only_looks_like_a_verdict_has_no_sign(query):
    wording = read(query)
    assert wording.others
    assert wording.orientation is None
    assert wording.is_neutral or query == "pro model"


def test_words_beside_a_feature_are_kept():
    assert read("the handle snaps").others == ["snaps"]
    assert read("no handle").others == ["handle"]
    assert read("can't open it")[:3] == (["open"], [], ["open"])
    assert read("battery life and lid").features == ["battery life", "lid"]


def test_spellings_of_one_query_have_one_meaning():
    assert read("Lid problems").meaning == read("issues with the covers").meaning
    assert len({read(query).meaning for query in ("lid", "bad lid", "no lid", "lid leaks")}) == 4


@given(st.text(max_size=40))
def test_any_text_is_read(query):
    wording = read(query)
    assert set(wording.others) <= set(wording.words)
