"""The model-labelled sentences that the repository keeps, and the tool that checks answers."""

import re
import runpy
from itertools import combinations
from pathlib import Path

import pytest

TRAINING = Path(__file__).parents[2] / "training"
as_offsets = runpy.run_path(TRAINING / "answers.py")["as_offsets"]
OPINION = r"(P|R|G|V[-+0]),\d+-\d+,(\d+-\d+)?,\d+-\d+,[^,;\t]{0,30}(,[^,;\t]{1,35})?"
LINE = re.compile(
    rf"[a-z]+\t[0-9a-f]+\t(text|title)\t\d+\t\d+\t[0-9a-f]{{4}}\t({OPINION}(;{OPINION})*)?"
)


@pytest.fixture(scope="module")
def sets():
    return {
        path.stem: path.read_text(encoding="utf-8").splitlines()
        for path in (TRAINING / "labels").glob("*.tsv")
    }


def test_labels_are_offsets_without_any_review_text(sets):
    assert set(sets) == {"train", "validation", "measure"}
    assert [line for lines in sets.values() for line in lines if not LINE.fullmatch(line)] == []


def test_no_review_is_in_two_sets(sets):
    reviews = [{line.split("\t")[1] for line in lines} for lines in sets.values()]
    assert all(first.isdisjoint(second) for first, second in combinations(reviews, 2))


def test_an_answer_becomes_offsets():
    sentence = "Nice lid, but it’s far too dear."
    answer = "G Nice lid | lid | Nice ;; P it's ~ dear | =Price | too dear"
    assert as_offsets(sentence, answer) == "G,0-8,5-8,0-4,;P,14-31,,23-31,price"


@pytest.mark.parametrize("answer", ["G Nice cover | cover | Nice", "X * | lid | Nice", "G * | lid"])
def test_an_answer_that_misquotes_or_breaks_the_form_is_refused(answer):
    with pytest.raises(ValueError, match="is not"):
        as_offsets("Nice lid.", answer)
