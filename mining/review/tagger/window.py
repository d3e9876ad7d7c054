"""What the network made of some consecutive words: guesses, each with its chances."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import SupportsFloat

import numpy as np
from numpy.typing import NDArray

from oprank.mining.review.tagger import layout
from oprank.mining.review.tagger.layout import BEGINS, CONTINUES, OUTSIDE
from oprank.mining.review.tagger.words import Span
from oprank.records.choices import Orientation
from oprank.records.opinion import ORIENTATIONS

type Chances = NDArray[np.float32]

_LEAST_TARGET_CHANCE = 0.04
_LEAST_OPINION_CHANCE = 0.35
_LEAST_PHRASE_CHANCE = 0.4
_LONGEST_TARGET = 8
_WEIGHT_OF_THE_WINDOW = 0.5
# Marks inside a word as people see it: co-op, didn't, 3.5. The "'s" of "camera's" stays out.
_JOINT = re.compile(r"(?<=\w)(?:-|['’](?![sS]\b))(?=\w)|(?<=\d)[.,/](?=\d)")
_PLACES = np.arange(layout.WINDOW)
_DISTANCE_PENALTY = np.log1p(np.abs(_PLACES[:, None] - _PLACES)).astype(np.float32)


@dataclass(frozen=True, slots=True)
class Guess:
    """A possible target or run of opinion words, with the chances that calibration weighs."""

    words: range
    orientation: Orientation
    evidence: tuple[float, ...] = ()


class Window:
    """Words go by their places in the window."""

    def __init__(
        self, sentence: str, spans: Sequence[Span], outputs: Chances, vectors: Chances
    ) -> None:
        self.sentence = sentence
        self._spans, self._outputs, self._vectors = spans, outputs, vectors
        tags = _softmax(outputs[:, : layout.PHRASE.stop].reshape(len(spans), -1, 3))
        self._tags = tags.reshape(len(spans), -1)
        self._target = self._tags[:, layout.TARGET]
        self._opinion = 1 - self._tags[:, layout.OPINION][:, OUTSIDE]
        self._kinds = _softmax(outputs[:, layout.KIND])

    def targets(self) -> list[Guess]:
        """The likeliest spans that do not overlap."""
        guesses, taken = [], set[int]()
        for chance, words in sorted(self._target_spans(), key=lambda span: -span[0]):
            if taken.isdisjoint(words):
                taken.update(words)
                part = slice(words.start, words.stop)
                presence = 1 - self._target[part, OUTSIDE].min()
                pointing = self._opinion * self._links[:, part].sum(axis=1)
                pointing[part] = 0
                guesses.append(self.guess(words, chance, presence, pointing.max()))
        return guesses

    def opinion_words(self, avoiding: Sequence[range] = ()) -> list[Guess]:
        runs = self._runs(layout.OPINION, _LEAST_OPINION_CHANCE, avoiding)
        return [self.guess(words) for words in runs]

    def phrases(self) -> list[range]:
        """The stretches that state an opinion, without marks at their ends."""
        runs = self._runs(layout.PHRASE, _LEAST_PHRASE_CHANCE)
        kept = ([word for word in run if self._is_word(word)] or [*run] for run in runs)
        return [range(words[0], words[-1] + 1) for words in kept]

    def strongest_word(self, words: range) -> range:
        word = words.start + int(self._opinion[words.start : words.stop].argmax())
        return self._whole(range(word, word + 1))

    def kinds(self, words: Sequence[int]) -> list[float]:
        """The chances from `layout.NOTHING` to `layout.VERDICT`."""
        chances: list[float] = (self._kinds[list(words)].sum(axis=0) / len(words)).tolist()
        return chances

    def implied(self, words: Sequence[int]) -> tuple[str, float]:
        chances = _softmax(self._outputs[list(words), layout.IMPLIED]).sum(axis=0) / len(words)
        best = int(chances.argmax())
        return layout.IMPLIED_FEATURES[best], float(chances[best])

    def links(self, words: range) -> list[float]:
        """How far these opinion words point at each word, and last at no named target."""
        chances: list[float] = (self._links[words.start : words.stop].sum(0) / len(words)).tolist()
        return chances

    def guess(self, words: range, *evidence: SupportsFloat) -> Guess:
        chances = self._tags[words.start : words.stop, layout.ORIENTATION].sum(axis=0) / len(words)
        best = int(chances.argmax())
        return Guess(words, ORIENTATIONS[best], tuple(map(float, (*evidence, chances[best]))))

    def vector(self, words: range) -> bytes:
        """What these words mean, with some of what the whole window does."""
        own = _direction(self._vectors[words.start : words.stop])
        return as_bytes(own + _WEIGHT_OF_THE_WINDOW * self.meaning)

    @cached_property
    def meaning(self) -> Chances:
        return _direction(self._vectors)

    def place(self, words: range) -> Span:
        return self._spans[words[0]][0], self._spans[words[-1]][1]

    @cached_property
    def _links(self) -> Chances:
        scores = self._outputs[:, layout.QUERY] @ self._outputs[:, layout.KEY].T
        scores -= _DISTANCE_PENALTY[: len(self._spans), : len(self._spans)]
        return _softmax(np.column_stack([scores, self._outputs[:, layout.NO_TARGET]]))

    @cached_property
    def _joined(self) -> set[int]:
        """The words that are one with the word before."""
        joints = (
            n for n, (start, _) in enumerate(self._spans) if _JOINT.match(self.sentence, start)
        )
        return {word for joint in joints for word in (joint, joint + 1)}

    def _runs(
        self, columns: slice, least: float, avoiding: Sequence[range] = ()
    ) -> Iterator[range]:
        tags = self._tags[:, columns]
        inside = 1 - tags[:, OUTSIDE]
        marked = inside >= least
        opens = marked & (tags[:, BEGINS] > inside / 2)
        for word in self._joined:
            whole = self._whole(range(word, word + 1)) if word < len(marked) else range(0)
            if marked[whole.start : whole.stop].any():
                marked[whole.start : whole.stop] = True
                opens[whole.start + 1 : whole.stop] = False
        for words in avoiding:
            marked[words.start : words.stop] = False
        runs = np.where(marked, opens.cumsum(), -1).tolist()
        for run, members in groupby(range(len(runs)), key=runs.__getitem__):
            if run >= 0:
                first, *rest = members
                yield range(first, first + len(rest) + 1)

    def _target_spans(self) -> Iterator[tuple[float, range]]:
        begins = self._target[:, BEGINS].tolist()
        continues = [*self._target[:, CONTINUES].tolist(), 0.0]
        for first, chance in enumerate(begins):
            for last in range(first, min(first + _LONGEST_TARGET, len(begins))):
                if chance < _LEAST_TARGET_CHANCE:
                    break
                # Given that the span has come this far: doubt about the whole of "battery life"
                # must not make "battery" the likelier reading.
                goes_on = min(1.0, continues[last + 1] / (begins[last] + continues[last] + 1e-9))
                ends_here = chance * (1 - goes_on)
                if ends_here >= _LEAST_TARGET_CHANCE and self._is_word(first) & self._is_word(last):
                    yield ends_here, self._whole(range(first, last + 1))
                chance *= goes_on

    def _is_word(self, word: int) -> bool:
        return self.sentence[self._spans[word][0]].isalnum()

    def _whole(self, words: range) -> range:
        start, stop = words.start, words.stop
        while start > 0 and start in self._joined:
            start -= 1
        while stop < len(self._spans) and stop in self._joined:
            stop += 1
        return range(start, stop)


def as_bytes(vector: Chances) -> bytes:
    """Only its direction is kept."""
    return np.rint(vector * (127 / (np.abs(vector).max() or 1))).astype(np.int8).tobytes()


def _direction(vectors: Chances) -> Chances:
    total: Chances = vectors.sum(axis=0)
    total /= np.sqrt(total @ total)
    return total


def _softmax(scores: Chances) -> Chances:
    raised: Chances = np.exp(scores - scores.max(axis=-1, keepdims=True))
    raised /= raised.sum(axis=-1, keepdims=True)
    return raised
