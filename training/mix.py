"""The sentences that an epoch sees."""

import random
from dataclasses import replace
from pathlib import Path

from oprank.reading.reviews import read_reviews
from training.examples import PUBLIC_SETS, Example, read_examples, shifted, split_sentences
from training.written import written_clauses, written_examples

# The chance that a sentence is in an epoch, by subject. Products matter most.
SHARES = {"phone": 0.45, "food": 0.25, "hotel": 0.12, "coursera": 0.1, "restaurant": 0.2}
# The sentences that the teacher reads for one epoch, from each corpus and from the labelled sets.
TAUGHT_PER_CORPUS = 12_000
TAUGHT_FROM_SETS = 14_000
_REVIEWS_DRAWN = 8_000  # from a corpus, to take those sentences from
LISTS = 2_600
_LONGEST_CLAUSE = 60
_JOINTS = (", ", ", ", ", ", " and ", " and ", ", and ", " ", " ", " but ")


class Mix:
    def __init__(self, data: Path, corpora: list[Path]) -> None:
        self._public = [one for source in PUBLIC_SETS for one in read_examples(data, source)]
        self._corpora = corpora

    def labelled(self, rng: random.Random, *, share: float, written: bool) -> list[Example]:
        examples = [one for one in self._public if rng.random() < share * _share(one)]
        return _roughen(examples + (written_examples(rng) if written else []), rng)

    def lists(self, rng: random.Random, *, rambling: bool = False) -> list[Example]:
        """Praise and complaints in any order within one sentence.

        Real sentences are mostly of one mind, which teaches a small model to take a feature's
        orientation from its neighbours. `rambling` buries them among clauses with no opinion.
        """
        real: dict[str, list[Example]] = {"positive": [], "negative": []}
        for one in self._public:
            is_clause = one.source == "dmaste" and len(one.text) <= _LONGEST_CLAUSE
            if is_clause and len(one.labels) == 1 and one.labels[0].target:
                real.get(one.labels[0].orientation, []).append(one)
        pools = [*real.values(), *[written_clauses(LISTS, rng)] * 2]
        if rambling:
            plain = [
                replace(one, text=one.text.lower())
                for one in self._public
                if one.source == "dmaste" and not one.labels and len(one.text) <= _LONGEST_CLAUSE
            ]
            pools += [plain] * 8
        examples = []
        for _ in range(LISTS):
            whole, *rest = (rng.choice(rng.choice(pools)) for _ in range(rng.randint(2, 7)))
            for clause in rest:
                whole = _joined(whole, rng.choice(_JOINTS), clause)
            examples.append(whole)
        return examples

    def unlabelled(self, rng: random.Random) -> list[Example]:
        products = [
            one.text for one in self._public if one.source != "mams" and one.subject != "coursera"
        ]
        texts = rng.sample(products, TAUGHT_FROM_SETS)
        for corpus in self._corpora:
            reviews = [review.text for reading in read_reviews(corpus) for review in reading.items]
            drawn = rng.sample(reviews, min(_REVIEWS_DRAWN, len(reviews)))
            sentences = [sentence.text for group in split_sentences(drawn) for sentence in group]
            texts += rng.sample(sentences, min(TAUGHT_PER_CORPUS, len(sentences)))
        return [Example("taught", "taught", text, ()) for text in texts]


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
        if last and last.subject == example.subject and rng.random() < 0.07:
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
