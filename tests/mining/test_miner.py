import csv
from importlib.resources import files

import pytest

from oprank.mining.review.miner import mine
from oprank.records.review import Review


def reviews_of(*texts):
    return [Review(key=str(place), text=text, subject="Kettle") for place, text in enumerate(texts)]


def test_findings_do_not_depend_on_the_batch():
    with files("oprank.examples").joinpath("games.csv").open() as file:
        reviews = reviews_of(*(row["review"] for row in csv.DictReader(file)))
    together = mine(reviews)
    assert together == mine(reviews[::-1])[::-1]
    assert together == [found for review in reviews for found in mine([review])]


def test_offsets_point_into_the_review():
    text = "  😀 Arrived Monday.\n\n- The handle is very comfortable\n- The lid is terrible"
    [found] = mine(reviews_of(text))
    targets = {text[o.start : o.end]: o.orientation for o in found.opinions if o.start}
    assert targets == {"handle": "positive", "lid": "negative"}
    for opinion in found.opinions:
        assert text.startswith(opinion.sentence, opinion.sentence_start)
        assert "\n" not in opinion.sentence
        for words, start in zip(opinion.opinion_words, opinion.opinion_word_starts, strict=True):
            assert text.startswith(words, start)


def test_a_repeated_sentence_gives_distinct_opinions():
    [found] = mine(reviews_of("The lid is terrible. " * 3))
    assert len({opinion.anchor for opinion in found.opinions}) == 3


def test_the_end_of_a_long_review_is_read():
    [found] = mine(
        reviews_of("I took it out of the box on Monday. " * 200 + "The lid is terrible.")
    )
    assert found.opinions[-1].term == "lid"


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("☐ The grind is awful.\n☑ The music is great.\n☐ The story is bad.", ["music"]),
        ("[ ] The grind is awful. [x] The music is great. [ ] The story is bad.", ["music"]),
        ("☐ The grind is awful.\n☐ The music is great.", ["grind", "music"]),
    ],
)
def test_unticked_items_of_a_checklist_are_not_read(text, read):
    [found] = mine([Review(key="1", text=text, subject="Parcelly")])
    assert [text[opinion.start : opinion.end] for opinion in found.opinions] == read


def test_other_languages_are_not_mined():
    text = "La tapa es terrible y el mango se calienta demasiado, no lo recomiendo para nada."
    [found] = mine(reviews_of(text))
    assert (found.english, found.opinions) == (False, [])


@pytest.mark.parametrize(
    "unit", ["the lid is great and the handle is terrible ", "great,", "big red ", "!", "a/b-"]
)
def test_what_is_stored_grows_in_step_with_a_text_that_has_no_stops(unit):
    text = (
        "The spout is awful and so is the lid and "
        + unit * (6_000 // len(unit))
        + " the cord is excellent"
    )
    [found] = mine(reviews_of(text))
    assert {"spout", "cord"} <= {opinion.term for opinion in found.opinions}
    for opinion in found.opinions:
        assert text.startswith(opinion.sentence, opinion.sentence_start)
        assert len(opinion.sentence) <= 1_200
