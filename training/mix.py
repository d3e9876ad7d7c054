"""The sentences that an epoch sees."""

import random
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from oprank.mining.review.language import is_english
from oprank.mining.review.tagger import layout
from training.corpora import FILES, held_out_subjects, read_corpus, texts_of
from training.examples import (
    NOTHING_IN_PARTICULAR,
    OWN,
    PUBLIC_SETS,
    Example,
    read_examples,
    read_records,
    shifted,
    split_sentences,
)
from training.own_labels import read_labels, written_with_kinds
from training.written import written_clauses, written_examples, written_points

# The chance that a sentence is in an epoch, by subject. Products matter most.
SHARES = {"phone": 0.45, "food": 0.25, "hotel": 0.12, "coursera": 0.1, "restaurant": 0.2}
# What the teacher reads of each corpus, and whose habits it follows there.
CHARACTERS_TAUGHT = 4_200_000
TAUGHT_HABITS = {"dmaste": 0.5, OWN: 0.38, "ding2008": 0.12}
TAUGHT_LISTS = 2_000
_VAGUE_ONE_IN, _ASKED_ONE_IN = 3, 14
_LONGEST_CLAUSE = 60
_JOINTS = (", ", ", ", ", ", " and ", " and ", ", and ", " ", " ", " but ", " and then ")


class Mix:
    def __init__(self, data: Path, corpora: Path) -> None:
        self._data = data
        self._public = [one for source in PUBLIC_SETS for one in read_examples(data, source)]
        self._corpora = {name: read_corpus(corpora, name) for name in FILES}
        self._own = [one.example for one in read_labels("train", self._corpora)]

    def public(self, rng: random.Random, share: float = 1) -> list[Example]:
        return _roughen([one for one in self._public if rng.random() < share * _share(one)], rng)

    def own(self, rng: random.Random) -> list[Example]:
        return _roughen(rng.sample(self._own, len(self._own)), rng)

    def written(self, rng: random.Random) -> list[Example]:
        return _roughen(
            written_examples(rng) + written_with_kinds(rng) + written_with_kinds(rng), rng
        )

    def lists(self, rng: random.Random, count: int, *, rambling: bool = False) -> list[Example]:
        """Praise and complaints in any order within one sentence.

        Real sentences are mostly of one mind, which teaches a small model to take a feature's
        orientation from its neighbours. `rambling` buries them among clauses with no opinion.
        """
        real: dict[str, list[Example]] = {"positive": [], "negative": []}
        for one in self._public:
            is_clause = one.source == "dmaste" and len(one.text) <= _LONGEST_CLAUSE
            if is_clause and len(one.labels) == 1 and one.labels[0].target:
                real.get(one.labels[0].orientation, []).append(one)
        pools = [*real.values(), *[written_clauses(count, rng)] * 2]
        if rambling:
            plain = [
                replace(one, text=one.text.lower())
                for one in self._public
                if one.source == "dmaste" and not one.labels and len(one.text) <= _LONGEST_CLAUSE
            ]
            # A window can begin and end anywhere, in any kind of talk.
            talk = [one.text.lower().split() for one in self._own if not one.labels]
            cuts = ((words, rng.randrange(len(words))) for words in talk)
            scraps = [" ".join(words[cut : cut + rng.randint(3, 14)]) for words, cut in cuts]
            pools += [plain, [Example("dmaste", "", scrap, ()) for scrap in scraps]] * 4
        examples = []
        for _ in range(count):
            whole, *rest = (rng.choice(rng.choice(pools)) for _ in range(rng.randint(2, 7)))
            for clause in rest:
                whole = _joined(whole, rng.choice(_JOINTS), clause)
            examples.append(replace(whole, source="dmaste"))
        return examples

    def unlabelled(self, rng: random.Random) -> list[Example]:
        """Real sentences of the subjects that are not held out, and some run together."""
        apps = read_records(self._data, "minibar", validation=False)
        texts = [record["text"] for record in apps if record["language"] == "en"]
        for reviews in self._corpora.values():
            held_out, left = held_out_subjects(reviews), CHARACTERS_TAUGHT
            # Complaints are scarce, so reviews with low ratings are likelier to come first.
            order = sorted(reviews, key=lambda review: rng.random() * (review.rating or 3) ** 2)
            for review in order:
                if left > 0 and review.subject not in held_out and is_english(review.text):
                    texts += [text for _, text in texts_of(review)]
                    left -= len(review.text)
        sentences = [one.text for group in split_sentences(texts) for one in group]
        made = self.public(rng) + self.written(rng) + self.written(rng)
        made += self.lists(rng, TAUGHT_LISTS) + self.lists(rng, TAUGHT_LISTS, rambling=True)
        sentences = [*dict.fromkeys(sentences + [one.text for one in made])]
        habits = rng.choices([*TAUGHT_HABITS], [*TAUGHT_HABITS.values()], k=len(sentences))
        pairs = zip(habits, sentences, strict=True)
        return [Example(habit, "taught", text, ()) for habit, text in pairs]

    def points(self) -> dict[str, list[str]]:
        """Ways of making each point, by its name. Bare verdicts make none."""
        points = defaultdict(list, written_points())
        for one in self._own:
            for label in one.labels:
                name = NOTHING_IN_PARTICULAR if label.kind == layout.VERDICT else label.point
                if name and label.phrase:
                    points[name].append(one.text[slice(*label.phrase)])
        points[NOTHING_IN_PARTICULAR] = points[NOTHING_IN_PARTICULAR][::_VAGUE_ONE_IN]
        for question in read_records(self._data, "banking77", validation=False)[::_ASKED_ONE_IN]:
            points[question["group"].lower().replace("_", " ")].append(question["text"])
        return points


def _share(example: Example) -> float:
    """Complaints are scarce, so they are drawn twice as often."""
    complains = any(label.orientation == "negative" for label in example.labels)
    return SHARES.get(example.subject, 1.0) * (2 if complains else 1)


def _roughen(examples: list[Example], rng: random.Random) -> list[Example]:
    """Drop some final stops and run some sentences together, as people do."""
    rough: list[Example] = []
    for example in examples:
        if rng.random() < 0.15:
            example = replace(example, text=example.text.rstrip(" .!"))
        last = rough[-1] if rough else None
        if (
            last
            and (last.source, last.subject) == (example.source, example.subject)
            and rng.random() < 0.07
        ):
            joined = _joined(last, rng.choice([" ", " ", ", ", ". "]), example)
            if len(joined.text) < 350:
                rough[-1] = joined
                continue
        rough.append(example)
    return rough


def _joined(first: Example, joint: str, second: Example) -> Example:
    opening = first.text.rstrip(" .!") + joint
    labels = (*first.labels, *(shifted(one, len(opening)) for one in second.labels))
    return replace(first, text=opening + second.text, labels=labels)
