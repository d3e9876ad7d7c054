"""Examples as padded tensors, in batches of similar length."""

import random
from dataclasses import dataclass, field

import numpy as np
import torch
from numpy.typing import NDArray

from oprank.mining.review.tagger import layout
from oprank.mining.review.tagger.layout import BEGINS, CONTINUES, OUTPUTS, OUTSIDE, WINDOW
from oprank.mining.review.tagger.words import Span, Vocabulary
from oprank.records.opinion import ORIENTATIONS
from training.examples import HABITS, OWN, WITH_OPINION_WORDS, Example, Label

UNLABELLED = -100
# The columns of a sentence's tags. KINDS holds one bit for each kind that a word may have.
PIECE, TARGET, OPINION, ORIENTATION, PHRASE, KINDS, IMPLIED = range(7)
# All that a set without kinds says of them.
_KINDS_OF = {
    "positive": 1 << layout.PRAISE | 1 << layout.VERDICT,
    "negative": 1 << layout.PROBLEM | 1 << layout.REQUEST | 1 << layout.VERDICT,
    "neutral": UNLABELLED,
}


@dataclass(eq=False)
class Encoded:
    """One sentence, with a row of tags for each piece. A word's labels sit on its first piece."""

    habit: int
    tags: NDArray[np.int32]
    links: list[tuple[int, int]] = field(default_factory=list)  # opinion word, target word or 0
    taught: torch.Tensor | None = None  # the teacher's outputs for the opening and each word

    @property
    def words(self) -> int:
        return int((self.tags[:, TARGET] != UNLABELLED).sum())


@dataclass
class Batch:
    habit: torch.Tensor
    tags: torch.Tensor
    links: torch.Tensor
    taught: torch.Tensor | None = None

    @property
    def pieces(self) -> torch.Tensor:
        return self.tags[..., PIECE]

    @property
    def is_word(self) -> torch.Tensor:
        return self.tags[..., TARGET] != UNLABELLED

    @property
    def is_read(self) -> torch.Tensor:
        """The pieces whose outputs mean something: the opening one, and each word's first."""
        return self.is_word | (torch.arange(self.tags.shape[1]) == 0)


def encode(example: Example, vocabulary: Vocabulary) -> Encoded:
    spans, word_pieces = vocabulary.read(example.text)
    pieces, positions = [vocabulary.opening], []
    for word in word_pieces:
        positions.append(len(pieces))
        pieces.extend(word)
    pieces.append(vocabulary.closing)

    def covered(span: Span | None) -> list[int]:
        words = zip(positions, spans, strict=True)
        return [
            place for place, (start, end) in words if span and start < span[1] and end > span[0]
        ]

    tags = np.full((len(pieces), IMPLIED + 1), UNLABELLED, np.int32)
    tags[:, PIECE], tags[positions, TARGET] = pieces, OUTSIDE
    if example.source in WITH_OPINION_WORDS:
        tags[positions, OPINION] = OUTSIDE
    if example.source == OWN or (example.source == "written" and not example.labels):
        tags[positions, PHRASE], tags[positions, KINDS] = OUTSIDE, 1 << layout.NOTHING

    # Written examples follow dmaste's habits.
    encoded = Encoded(HABITS.index(example.source if example.source in HABITS else "dmaste"), tags)
    votes: dict[int, set[int]] = {}
    for label in example.labels:
        target, phrase = covered(label.target), covered(label.phrase)
        _mark(tags[:, TARGET], target)
        said = []
        for words in map(covered, label.opinion_words):
            _mark(tags[:, OPINION], words)
            said += words
        encoded.links += [(word, other) for word in said for other in target or [0]]
        if label.phrase:
            _mark_phrase(tags, label, phrase, [*target, *said])
        elif example.source != "roast":  # whose opinion words are often a whole description
            tags[said, KINDS] = _KINDS_OF[label.orientation]
        # The opening piece learns the whole sentence's orientation, as a side task.
        for position in (0, *target, *said, *phrase):
            votes.setdefault(position, set()).add(ORIENTATIONS.index(label.orientation))
    for position, voted in votes.items():
        if len(voted) == 1:
            [tags[position, ORIENTATION]] = voted
    return encoded


def group(sentences: list[Encoded], pieces: int, rng: random.Random) -> list[list[Encoded]]:
    """Shuffled groups that need next to no padding."""
    fitting = [sentence for sentence in sentences if 2 < len(sentence.tags) <= WINDOW + 2]
    groups: list[list[Encoded]] = [[]]
    for sentence in sorted(fitting, key=lambda s: len(s.tags) + 4 * rng.random()):
        if (len(groups[-1]) + 1) * len(sentence.tags) > pieces:
            groups.append([])
        groups[-1].append(sentence)
    rng.shuffle(groups)
    return groups


def pad(sentences: list[Encoded]) -> Batch:
    length = max(len(sentence.tags) for sentence in sentences)
    tags = np.full((len(sentences), length, IMPLIED + 1), UNLABELLED, np.int64)
    tags[..., PIECE] = 0
    links = np.zeros((len(sentences), length, length), bool)
    for row, sentence in enumerate(sentences):
        tags[row, : len(sentence.tags)] = sentence.tags
        for word, other in sentence.links:
            links[row, word, other] = True
    habits = np.array([sentence.habit for sentence in sentences])
    batch = Batch(*(torch.from_numpy(values) for values in (habits, tags, links)))
    if taught := [sentence.taught for sentence in sentences if sentence.taught is not None]:
        batch.taught = torch.zeros(len(sentences), length, OUTPUTS)
        batch.taught[batch.is_read] = torch.cat(taught).float()
    return batch


def _mark(tags: NDArray[np.int32], positions: list[int]) -> None:
    tags[positions] = CONTINUES
    tags[positions[:1]] = BEGINS


def _mark_phrase(tags: NDArray[np.int32], label: Label, phrase: list[int], core: list[int]) -> None:
    _mark(tags[:, PHRASE], phrase)
    tags[phrase, KINDS] = tags[phrase, KINDS] & ~(1 << layout.NOTHING) | 1 << label.kind
    if label.implied in layout.IMPLIED_FEATURES:
        tags[core, IMPLIED] = layout.IMPLIED_FEATURES.index(label.implied)
    else:
        tags[core, IMPLIED] = 0
