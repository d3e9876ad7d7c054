"""Labelled reviews as sentences, each with the opinions that it states by itself."""

import gzip
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import batched
from pathlib import Path
from typing import Any

from loky import get_reusable_executor

from oprank.mining.batches import ONE_THREAD
from oprank.mining.review.parser import load_parser
from oprank.mining.review.sentences import Sentence, parse, sentences_of
from oprank.mining.review.tagger.words import Span
from oprank.records.choices import Orientation
from oprank.records.opinion import ORIENTATIONS

PUBLIC_SETS = ("dmaste", "ding2008", "roast", "mams", "tsa-md")
OWN = "own"
HABITS = (*PUBLIC_SETS, OWN)
WITH_OPINION_WORDS = ("dmaste", "roast", "written", OWN)
NOTHING_IN_PARTICULAR = "-"
_TEXTS_A_TASK = 500
VALIDATION_SUBJECTS = ("Patio_Lawn_and_Garden", "Linksys Router", "Canon S100", "Diaper Champ")


@dataclass(frozen=True)
class Label:
    target: Span | None
    orientation: Orientation
    opinion_words: tuple[Span, ...] = ()
    # Only this project's own labels have the rest.
    kind: int = 0
    phrase: Span | None = None
    implied: str = ""
    point: str = ""  # what an analyst would call it, or `NOTHING_IN_PARTICULAR`


@dataclass(frozen=True)
class Example:
    source: str
    subject: str
    text: str
    labels: tuple[Label, ...]


def read_records(folder: Path, source: str, *, validation: bool) -> list[dict[str, Any]]:
    with gzip.open(folder / f"{source}.jsonl.gz", "rt", encoding="utf-8") as lines:
        records = [json.loads(line) for line in lines]
    return [r for r in records if (r.get("subject") in VALIDATION_SUBJECTS) == validation]


def read_examples(folder: Path, source: str, *, validation: bool = False) -> list[Example]:
    records = read_records(folder, source, validation=validation)
    texts = [record["text"] for record in records]
    is_split = source not in WITH_OPINION_WORDS
    groups = [[Sentence(0, text)] for text in texts] if is_split else split_sentences(texts)
    return [
        example
        for record, sentences in zip(records, groups, strict=True)
        for example in _examples(source, record, sentences)
    ]


def split_sentences(texts: Iterable[str]) -> list[list[Sentence]]:
    """As mining does, on every core."""
    tasks = list(batched(texts, _TEXTS_A_TASK))
    parts = get_reusable_executor(env=ONE_THREAD).map(_split, tasks)
    return [sentences for part in parts for sentences in part]


def _split(texts: Iterable[str]) -> list[list[Sentence]]:
    return [sentences_of(doc) for doc in parse(load_parser(), texts)]


def shifted(label: Label, by: int) -> Label:
    def moved(span: Span) -> Span:
        return span[0] + by, span[1] + by

    return replace(
        label,
        target=label.target and moved(label.target),
        opinion_words=tuple(map(moved, label.opinion_words)),
        phrase=label.phrase and moved(label.phrase),
    )


def _examples(source: str, record: dict[str, Any], sentences: list[Sentence]) -> Iterator[Example]:
    text = record["text"]
    labels = [
        _label(text, opinion)
        for opinion in record["opinions"]
        if opinion["orientation"] in ORIENTATIONS
        # In mams, neutral marks a plain mention.
        and (source, opinion["orientation"]) != ("mams", "neutral")
    ]
    whole_reviews = source in WITH_OPINION_WORDS
    for sentence in sentences:
        start, end = sentence.start, sentence.end
        stated = _stated_within(labels, start, end) if whole_reviews else labels
        yield Example(
            source,
            record["subject"],
            sentence.text,
            tuple(shifted(label, -start) for label in stated),
        )


def _label(text: str, opinion: dict[str, Any]) -> Label:
    """The sets give opinion words without offsets: take the occurrence nearest the target."""
    target = None if opinion["start"] is None else (opinion["start"], opinion["end"])
    anchor = target[0] if target else 0
    places = []
    for phrase in filter(None, opinion["opinion_words"]):
        found = re.finditer(rf"(?<!\w){re.escape(phrase)}(?!\w)", text, re.IGNORECASE)
        if spans := [match.span() for match in found]:
            places.append(min(spans, key=lambda span: abs(span[0] - anchor)))
    return Label(target, opinion["orientation"], tuple(places))


def _stated_within(labels: list[Label], start: int, end: int) -> Iterator[Label]:
    """Seen one sentence at a time, "I bought a kettle. Lovely!" is a mention and then an
    opinion with no named target."""
    for label in labels:
        words = tuple(
            (max(first, start), min(last, end))
            for first, last in label.opinion_words
            if first < end and last > start
        )
        named = label.target is not None and start <= label.target[0] < label.target[1] <= end
        if words or (named and not label.opinion_words):
            yield Label(label.target if named else None, label.orientation, words)
