"""This project's own labels: model-labelled sentences of the corpora, and model-written ones."""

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

FOLDER = Path(__file__).with_name("labels")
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


def written_with_kinds() -> list[Example]:
    lines = (FOLDER / "written.txt").read_text(encoding="utf-8").splitlines()
    pairs = (line.split(" >> ") for line in lines if line and not line.startswith("#"))
    return [
        Example(OWN, "written", text, _labels(as_offsets(text, answer))) for text, answer in pairs
    ]


def _labels(opinions: str) -> tuple[Label, ...]:
    labels = []
    for opinion in filter(None, opinions.split(";")):
        letter, phrase, target, words, implied = opinion.split(",", maxsplit=4)
        kind, orientation = _MEANING[letter]
        named = _span(target) if target else None
        labels.append(Label(named, orientation, (_span(words),), kind, _span(phrase), implied))
    return tuple(labels)


def _span(text: str) -> Span:
    start, end = text.split("-")
    return int(start), int(end)
