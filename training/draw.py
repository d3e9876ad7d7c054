"""Draw sentences to label, and write them as sheets: `python -m training.draw CORPORA SHEETS`."""

import argparse
import json
import random
import re
from collections.abc import Callable, Sequence
from itertools import batched
from pathlib import Path
from typing import NamedTuple

from oprank.mining.review.language import is_english
from oprank.mining.review.miner import load_models
from oprank.mining.review.sentences import Sentence
from oprank.mining.review.tagger import Tagged
from oprank.records.review import THUMBS, Review
from training.corpora import FILES, held_out_subjects, read_corpus, texts_of
from training.examples import split_sentences

# From each corpus.
MEASURE = VALIDATION = 250
UNSURE, CONTRARY, WISHING, OF_ANY_RATING = 550, 450, 250, 1_250
_CHARACTERS_PARSED = 650_000
_LONGEST_TO_TRAIN_ON = 320
_SENTENCES_A_SHEET = 150
_WISH = re.compile(
    r"\b(wish|please|plz|should|would (be|like|love)|needs?|hope|add|option)\b", re.I
)


class Drawn(NamedTuple):
    review: Review
    field: str
    sentence: Sentence


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("sheets", type=Path)
    options = parser.parse_args()
    rows = [row for corpus in FILES for row in draw(options.corpora, corpus)]
    # Shuffled, so that a labeller cannot tell which sentences are the measure.
    random.Random(0).shuffle(rows)
    options.sheets.mkdir(parents=True, exist_ok=True)
    for number, sheet in enumerate(batched(rows, _SENTENCES_A_SHEET)):
        lines = (f"{n} [{row['about']}] {row['shown']}\n" for n, row in enumerate(sheet, start=1))
        (options.sheets / f"{number:02}.txt").write_text("".join(lines), encoding="utf-8")
        (options.sheets / f"{number:02}.json").write_text(json.dumps(sheet), encoding="utf-8")


def draw(folder: Path, corpus: str) -> list[dict[str, object]]:
    chance, reviews = random.Random(corpus), read_corpus(folder, corpus)
    held_out = held_out_subjects(reviews)
    chance.shuffle(reviews)
    unseen = [review for review in reviews if review.subject in held_out]
    seen = [review for review in reviews if review.subject not in held_out]
    sets = {
        "measure": chance.sample(_sentences(unseen[:500]), MEASURE),
        "validation": chance.sample(_sentences(seen[:500]), VALIDATION),
        "train": _for_training(_evenly_rated(seen[500:]), chance),
    }
    return [_row(corpus, name, one) for name, drawn in sets.items() for one in drawn]


def _evenly_rated(reviews: Sequence[Review]) -> list[Review]:
    by_rating: dict[float | None, list[Review]] = {}
    for review in reviews:
        by_rating.setdefault(review.rating, []).append(review)
    taken = []
    for group in by_rating.values():
        left = _CHARACTERS_PARSED / len(by_rating)
        taken += [review for review in group if (left := left - len(review.text)) > 0]
    return taken


def _for_training(reviews: Sequence[Review], chance: random.Random) -> list[Drawn]:
    fitting = (one for one in _sentences(reviews) if len(one.sentence.text) <= _LONGEST_TO_TRAIN_ON)
    pool = list({one.sentence.text.lower(): one for one in fitting}.values())
    chance.shuffle(pool)
    left = list(zip(pool, load_models()[1].tag([one.sentence.text for one in pool]), strict=True))
    tests: list[tuple[int, Callable[[Drawn, list[Tagged]], object]]] = [
        (CONTRARY, lambda one, tags: any(_is_contrary(one.review, tag) for tag in tags)),
        (UNSURE, lambda _, tags: any(tag.confidence < 0.4 for tag in tags)),
        (WISHING, lambda one, _: _WISH.search(one.sentence.text)),
    ]
    taken: list[Drawn] = []
    for count, test in tests:
        places = {*[place for place, pair in enumerate(left) if test(*pair)][:count]}
        taken += [left[place][0] for place in sorted(places)]
        left = [pair for place, pair in enumerate(left) if place not in places]
    chance.shuffle(left)
    wanted = CONTRARY + UNSURE + WISHING + OF_ANY_RATING
    return taken + [one for one, _ in left[: wanted - len(taken)]]


def _is_contrary(review: Review, tag: Tagged) -> bool:
    contrary = {"negative": (4, 5), "positive": (1, 2)}
    return review.rating in contrary.get(tag.orientation, ())


def _sentences(reviews: Sequence[Review]) -> list[Drawn]:
    texts = [(r, field, text) for r in reviews if is_english(r.text) for field, text in texts_of(r)]
    groups = split_sentences(text for _, _, text in texts)
    return [
        Drawn(review, field, sentence)
        for (review, field, _), group in zip(texts, groups, strict=True)
        for sentence in group
    ]


def _row(corpus: str, name: str, one: Drawn) -> dict[str, object]:
    review, text = one.review, one.sentence.text
    rating = review.mark if review.scale == THUMBS else review.rating and f"{review.rating:g}/5"
    subject = "music gear" if corpus == "instruments" else f"{corpus}: {review.subject[:28]}"
    return {
        "set": name,
        "corpus": corpus,
        "review": review.key,
        "field": one.field,
        "start": one.sentence.start,
        "end": one.sentence.end,
        "about": ", ".join(filter(None, (subject, rating))),
        "shown": re.sub(r"\s", " ", text),
    }


if __name__ == "__main__":
    main()
