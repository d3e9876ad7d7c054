"""This project's own labels: model-labelled sentences of the corpora, and model-written ones."""

import random
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from oprank.mining.review.tagger import layout
from oprank.mining.review.tagger.words import Span
from oprank.records.choices import Orientation
from oprank.records.review import Review
from training.answers import as_offsets, check_of
from training.corpora import texts_of
from training.examples import OWN, Example, Label
from training.written import expand, read_grammar

FOLDER = Path(__file__).with_name("labels")
DRAWS_FROM_A_TEMPLATE = 5
KINDS = {"problem": layout.PROBLEM, "request": layout.REQUEST, "praise": layout.PRAISE}
_MEANING: dict[str, tuple[int, Orientation]] = {
    "P": (layout.PROBLEM, "negative"),
    "R": (layout.REQUEST, "negative"),
    "G": (layout.PRAISE, "positive"),
    "V+": (layout.VERDICT, "positive"),
    "V-": (layout.VERDICT, "negative"),
    "V0": (layout.VERDICT, "neutral"),
}


class Labelled(NamedTuple):
    review: Review
    field: str
    start: int
    example: Example


def read_labels(name: str, corpora: Mapping[str, list[Review]]) -> Iterator[Labelled]:
    """`name` is train, validation or measure."""
    reviews = {corpus: {review.key: review for review in corpora[corpus]} for corpus in corpora}
    for line in (FOLDER / f"{name}.tsv").read_text(encoding="utf-8").splitlines():
        corpus, key, field, start, end, check, opinions = line.split("\t")
        review = reviews[corpus][key]
        text = dict(texts_of(review))[field][int(start) : int(end)]
        if check_of(text) != check:
            raise ValueError(f"The {field} of {key} in {corpus} is not as it was when labelled.")
        yield Labelled(review, field, int(start), Example(OWN, corpus, text, _labels(opinions)))


def written_with_kinds(rng: random.Random) -> list[Example]:
    """Every plain line of `written.txt`, and a fresh draw from each line with slots."""
    lines = (FOLDER / "written.txt").read_text(encoding="utf-8").splitlines()
    slots = read_grammar("grammar") | read_grammar("slots")
    drawn = [
        _filled(line, slots, rng)
        for line in lines
        if line and not line.startswith("#")
        for _ in range(DRAWS_FROM_A_TEMPLATE if "<" in line else 1)
    ]
    rng.shuffle(drawn)
    return [
        Example(OWN, "written", text, _labels(as_offsets(text, answer)))
        for text, answer in (line.split(" >> ") for line in drawn)
    ]


def _filled(line: str, slots: dict[str, list[str]], rng: random.Random) -> str:
    """A slot has the same words in the sentence and in its answer."""
    for slot in dict.fromkeys(re.findall(r"<\w+>", line)):
        line = line.replace(slot, expand(slot, slots, rng))
    return line[0].upper() + line[1:]


def _labels(opinions: str) -> tuple[Label, ...]:
    labels = []
    for opinion in filter(None, opinions.split(";")):
        letter, phrase, target, words, *names = opinion.split(",")
        kind, orientation = _MEANING[letter]
        named = _span(target) if target else None
        labels.append(Label(named, orientation, (_span(words),), kind, _span(phrase), *names))
    return tuple(labels)


def _span(text: str) -> Span:
    start, end = text.split("-")
    return int(start), int(end)
