"""From the network's output for a window of words to the opinions in it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import SupportsFloat

import numpy as np
from numpy.typing import NDArray

from oprank.mining.review.tagger import layout
from oprank.mining.review.tagger.calibration import Calibration
from oprank.mining.review.tagger.layout import BEGINS, CONTINUES, OUTSIDE
from oprank.mining.review.tagger.words import Span
from oprank.records.choices import Orientation
from oprank.records.opinion import ORIENTATIONS

Floats = NDArray[np.float32]

_LEAST_TARGET_CHANCE = 0.04
_LEAST_OPINION_CHANCE = 0.35
_LEAST_WITHOUT_OPINION_WORDS = 0.25
_LEAST_LINK = 0.15
_LONGEST_TARGET = 8
# Marks inside a word as people see it: co-op, didn't, 3.5. The "'s" of "camera's" stays out.
_JOINT = re.compile(r"(?<=\w)(?:-|['’](?![sS]\b))(?=\w)|(?<=\d)[.,/](?=\d)")
_PLACES = np.arange(layout.WINDOW)
_DISTANCE_PENALTY = np.log1p(np.abs(_PLACES[:, None] - _PLACES)).astype(np.float32)


@dataclass(frozen=True, slots=True)
class Tagged:
    """One opinion. Spans are character offsets in its sentence, end exclusive."""

    target: Span | None  # None when the text names no target: "died after a week"
    orientation: Orientation
    opinion_words: tuple[Span, ...]
    confidence: float

    @property
    def start(self) -> int:
        return (self.target or self.opinion_words[0])[0]


@dataclass(frozen=True, slots=True)
class Guess:
    """A possible opinion, as ranges of words, with the chances that calibration weighs."""

    words: range
    orientation: Orientation
    evidence: tuple[float, ...]


class Window:
    """What the network made of some consecutive words of a sentence."""

    def __init__(self, sentence: str, spans: Sequence[Span], outputs: Floats) -> None:
        self._sentence = sentence
        self._spans = spans
        tags = _softmax(outputs[:, : layout.ORIENTATION.stop].reshape(len(spans), -1, 3))
        tags = tags.reshape(len(spans), -1)
        self._target = tags[:, layout.TARGET]
        self._opinion = 1 - tags[:, layout.OPINION][:, OUTSIDE]
        self._opens_phrase = tags[:, layout.OPINION][:, BEGINS] > self._opinion / 2
        self._orientation = tags[:, layout.ORIENTATION]
        scores = outputs[:, layout.QUERY] @ outputs[:, layout.KEY].T
        scores -= _DISTANCE_PENALTY[: len(spans), : len(spans)]
        # The last column is "no named target".
        self._links = _softmax(np.column_stack([scores, outputs[:, layout.NO_TARGET]]))

    def opinions(self, calibration: Calibration, within: range) -> list[Tagged]:
        """The opinions that start within these characters, in reading order."""
        targets = [
            (guess, confidence)
            for guess in self.targets()
            if (confidence := calibration.named.confidence(guess.evidence))
            >= calibration.named.threshold
        ]
        attached: dict[range, list[Span]] = {guess.words: [] for guess, _ in targets}
        loose: dict[Orientation, list[tuple[float, Span]]] = {}
        for phrase in self.phrases(avoiding=list(attached)):
            place = self.place(phrase.words)
            owners = self._owners(phrase, [guess for guess, _ in targets])
            for owner in owners:
                attached[owner.words].append(place)
            confidence = calibration.unnamed.confidence(phrase.evidence)
            if not owners and place[0] in within and confidence >= calibration.unnamed.threshold:
                loose.setdefault(phrase.orientation, []).append((confidence, place))
        named = [
            Tagged(self.place(guess.words), guess.orientation, tuple(attached[guess.words]), sure)
            for guess, sure in targets
            if self.place(guess.words)[0] in within
            and (attached[guess.words] or sure >= _LEAST_WITHOUT_OPINION_WORDS)
        ]
        unnamed = [
            Tagged(None, orientation, tuple(place for _, place in found), max(found)[0])
            for orientation, found in loose.items()
        ]
        named = self._compounded(sorted(named, key=lambda opinion: opinion.start))
        return sorted(named + unnamed, key=lambda opinion: opinion.start)

    def _compounded(self, named: list[Tagged]) -> list[Tagged]:
        """A target that nothing is said of, just before another, is part of it: "built-in mic"."""
        joined: list[Tagged] = []
        for opinion in named:
            last = joined[-1] if joined else None
            if (
                last
                and last.target
                and opinion.target
                and not last.opinion_words
                and self._sentence[last.target[1] : opinion.target[0]] == " "
            ):
                joined[-1] = replace(opinion, target=(last.target[0], opinion.target[1]))
            else:
                joined.append(opinion)
        return joined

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
                guesses.append(self._guess(words, chance, presence, pointing.max()))
        return guesses

    def phrases(self, avoiding: Sequence[range] = ()) -> Iterator[Guess]:
        """Runs of opinion words."""
        marked = self._opinion >= _LEAST_OPINION_CHANCE
        opens = marked & self._opens_phrase
        for word in np.flatnonzero(marked).tolist():
            whole = self._whole(range(word, word + 1))
            marked[whole.start : whole.stop] = True
            opens[whole.start + 1 : whole.stop] = False
        for target in avoiding:
            marked[target.start : target.stop] = False
        runs = np.where(marked, opens.cumsum(), -1).tolist()
        for run, members in groupby(range(len(runs)), key=runs.__getitem__):
            if run >= 0:
                words = list(members)
                part = slice(words[0], words[-1] + 1)
                unnamed = self._links[part, -1].mean()
                yield self._guess(range(part.start, part.stop), self._opinion[part].max(), unnamed)

    def place(self, words: range) -> Span:
        return self._spans[words[0]][0], self._spans[words[-1]][1]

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

    def _owners(self, phrase: Guess, targets: Sequence[Guess]) -> list[Guess]:
        """The target that a phrase points at, and any listed with it: "great price and fit"."""
        links = self._links[phrase.words.start : phrase.words.stop].mean(axis=0).tolist()
        shares = [sum(links[target.words.start : target.words.stop]) for target in targets]
        least = max(_LEAST_LINK, links[-1] / 3, max(shares, default=0) / 3)
        return [
            target
            for target, share in zip(targets, shares, strict=True)
            if share >= least and target.orientation == phrase.orientation
        ]

    def _guess(self, words: range, *evidence: SupportsFloat) -> Guess:
        chances = self._orientation[words.start : words.stop].sum(axis=0) / len(words)
        best = int(chances.argmax())
        return Guess(words, ORIENTATIONS[best], tuple(map(float, (*evidence, chances[best]))))

    def _is_word(self, word: int) -> bool:
        return self._sentence[self._spans[word][0]].isalnum()

    def _whole(self, words: range) -> range:
        start, stop = words.start, words.stop
        while start > 0 and self._is_joined(start):
            start -= 1
        while stop < len(self._spans) and self._is_joined(stop):
            stop += 1
        return range(start, stop)

    def _is_joined(self, word: int) -> bool:
        """Whether this word and the one before are parts of one."""
        return any(_JOINT.match(self._sentence, self._spans[w][0]) for w in (word - 1, word))


def _softmax(scores: Floats) -> Floats:
    raised: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
    raised /= raised.sum(axis=-1, keepdims=True)
    return raised
