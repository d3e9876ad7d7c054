"""Examples as padded tensors, in batches of similar length."""

import random
from dataclasses import dataclass

import torch

from oprank.mining.review.tagger.layout import BEGINS, CONTINUES, OUTPUTS, OUTSIDE, WINDOW
from oprank.mining.review.tagger.words import Span, Vocabulary
from oprank.records.opinion import ORIENTATIONS
from training.examples import PUBLIC_SETS, WITH_OPINION_WORDS, Example

UNLABELLED = -100


@dataclass
class Encoded:
    """One sentence. A word's labels sit on its first piece."""

    habit: int
    pieces: list[int]
    target: list[int]
    opinion: list[int]
    orientation: list[int]
    links: list[tuple[int, int]]  # opinion word, target word (0 for no named target)
    taught: torch.Tensor | None = None  # the teacher's outputs for the opening and each word


@dataclass
class Batch:
    habit: torch.Tensor
    pieces: torch.Tensor
    target: torch.Tensor
    opinion: torch.Tensor
    orientation: torch.Tensor
    links: torch.Tensor
    taught: torch.Tensor | None

    @property
    def is_word(self) -> torch.Tensor:
        return self.target != UNLABELLED

    @property
    def is_read(self) -> torch.Tensor:
        """The pieces whose outputs mean something: the opening one, and each word's first."""
        return self.is_word | (torch.arange(self.pieces.shape[1]) == 0)


def encode(example: Example, vocabulary: Vocabulary) -> Encoded:
    spans, word_pieces = vocabulary.read(example.text)
    pieces, positions = [vocabulary.opening], []
    for word in word_pieces:
        positions.append(len(pieces))
        pieces.extend(word)
    pieces.append(vocabulary.closing)

    def covered(span: Span) -> list[int]:
        words = zip(positions, spans, strict=True)
        return [position for position, (start, end) in words if start < span[1] and end > span[0]]

    target, opinion, orientation = ([UNLABELLED] * len(pieces) for _ in range(3))
    for position in positions:
        target[position] = OUTSIDE
        if example.source in WITH_OPINION_WORDS:
            opinion[position] = OUTSIDE

    links: list[tuple[int, int]] = []
    votes: dict[int, set[int]] = {}
    for label in example.labels:
        target_words = covered(label.target) if label.target else []
        _mark(target, target_words)
        # The opening piece learns the whole sentence's orientation, as a side task.
        oriented = [0, *target_words]
        for phrase in map(covered, label.opinion_words):
            _mark(opinion, phrase)
            oriented += phrase
            links += [(word, other) for word in phrase for other in target_words or [0]]
        for position in oriented:
            votes.setdefault(position, set()).add(ORIENTATIONS.index(label.orientation))
    for position, voted in votes.items():
        if len(voted) == 1:
            [orientation[position]] = voted

    # Written and taught examples follow dmaste's habits.
    habit = PUBLIC_SETS.index(example.source if example.source in PUBLIC_SETS else "dmaste")
    return Encoded(habit, pieces, target, opinion, orientation, links)


def group(sentences: list[Encoded], pieces: int, rng: random.Random) -> list[list[Encoded]]:
    """Shuffled groups that need next to no padding."""
    fitting = [sentence for sentence in sentences if 2 < len(sentence.pieces) <= WINDOW + 2]
    groups: list[list[Encoded]] = [[]]
    for sentence in sorted(fitting, key=lambda s: (len(s.pieces), rng.random())):
        if (len(groups[-1]) + 1) * len(sentence.pieces) > pieces:
            groups.append([])
        groups[-1].append(sentence)
    rng.shuffle(groups)
    return groups


def pad(sentences: list[Encoded]) -> Batch:
    length = max(len(sentence.pieces) for sentence in sentences)

    def padded(rows: list[list[int]], filler: int) -> torch.Tensor:
        return torch.tensor([row + [filler] * (length - len(row)) for row in rows])

    links = torch.zeros(len(sentences), length, length, dtype=torch.bool)
    for row, sentence in enumerate(sentences):
        for word, other in sentence.links:
            links[row, word, other] = True
    batch = Batch(
        habit=torch.tensor([sentence.habit for sentence in sentences]),
        pieces=padded([sentence.pieces for sentence in sentences], 0),
        target=padded([sentence.target for sentence in sentences], UNLABELLED),
        opinion=padded([sentence.opinion for sentence in sentences], UNLABELLED),
        orientation=padded([sentence.orientation for sentence in sentences], UNLABELLED),
        links=links,
        taught=None,
    )
    if taught := [sentence.taught for sentence in sentences if sentence.taught is not None]:
        batch.taught = torch.zeros(len(sentences), length, OUTPUTS)
        batch.taught[batch.is_read] = torch.cat(taught).float()
    return batch


def _mark(tags: list[int], positions: list[int]) -> None:
    for index, position in enumerate(positions):
        tags[position] = CONTINUES if index else BEGINS
