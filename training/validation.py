"""Calibration and figures, on sentences and subjects that training never saw."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from oprank.mining.review.tagger import Tagged, Tagger
from oprank.mining.review.tagger.calibration import Calibration, log_odds
from oprank.mining.review.tagger.tagger import opinions_of
from oprank.mining.review.tagger.words import Span
from training.corpora import FILES, read_corpus
from training.examples import Example, read_examples, read_records, split_sentences
from training.own_labels import KINDS, read_labels

Outcome = tuple[tuple[float, ...], bool]


class Validation:
    """Each sentence is read once, and decoded under any calibration."""

    def __init__(self, sets: Path, corpora: Path, tagger: Tagger) -> None:
        self._reviews = read_records(sets, "dmaste", validation=True)
        self._sentences = split_sentences(review["text"] for review in self._reviews)
        self._dense = read_examples(sets, "dmaste", validation=True)
        self._sparse = read_examples(sets, "ding2008", validation=True)
        read = {name: read_corpus(corpora, name) for name in FILES}
        self._own = [one.example for one in read_labels("validation", read)]
        texts = {example.text for example in self._dense + self._sparse + self._own}
        self._windows = {text: list(tagger.windows(text)) for text in texts}

    def calibrate(self) -> Calibration:
        """Targets are fitted on dmaste alone: in the sparser sets, many true ones have no label."""
        outcomes = [
            (guess.evidence, _is_right(example, window.place(guess.words), guess.orientation))
            for example in self._dense
            for _, window in self._windows[example.text]
            for guess in window.targets()
        ]
        return _fit_curve(outcomes)

    def figures(self, calibration: Calibration) -> dict[str, float]:
        parts = (self._kind_figures, self._pair_figures, self._orientation_figures)
        return {
            name: round(value, 3) for part in parts for name, value in part(calibration).items()
        }

    def _tag(self, text: str, calibration: Calibration) -> list[Tagged]:
        return opinions_of(self._windows[text], calibration)

    def _kind_figures(self, calibration: Calibration) -> dict[str, float]:
        """A sentence has a kind if any of its opinions has."""
        found = [{one.kind for one in self._tag(e.text, calibration)} for e in self._own]
        figures = {}
        for name, kind in KINDS.items():
            wanted = np.array([any(label.kind == kind for label in e.labels) for e in self._own])
            said = np.array([name in some for some in found])
            figures[f"{name} precision"] = float(wanted[said].mean())
            figures[f"{name} recall"] = float(said[wanted].mean())
        return figures

    def _pair_figures(self, calibration: Calibration) -> dict[str, float]:
        labelled, found = set(), set()
        for review, sentences in zip(self._reviews, self._sentences, strict=True):
            labelled |= {
                (review["id"], opinion["start"], opinion["end"], opinion["orientation"])
                for opinion in review["opinions"]
                if opinion["start"] is not None
            }
            found |= {
                (review["id"], start + one.target[0], start + one.target[1], one.orientation)
                for start, sentence in sentences
                for one in self._tag(sentence, calibration)
                if one.target
            }
        right = len(labelled & found)
        return {
            "pair precision": right / len(found),
            "pair recall": right / len(labelled),
            "pair F1": 2 * right / (len(labelled) + len(found)),
        }

    def _orientation_figures(self, calibration: Calibration) -> dict[str, float]:
        outcomes: Counter[tuple[str, str | None]] = Counter()
        for example in self._sparse:
            opinions = self._tag(example.text, calibration)
            for label in example.labels:
                if label.target:
                    outcomes[label.orientation, _orientation_at(label.target, opinions)] += 1
        covered = Counter(truth for truth, said in outcomes.elements() if said)
        right = Counter(truth for truth, said in outcomes.elements() if said == truth)
        return {
            "coverage": covered.total() / outcomes.total(),
            "orientation accuracy": right.total() / covered.total(),
            "recall of negatives": right["negative"] / covered["negative"],
        }


def _orientation_at(target: Span, opinions: Sequence[Tagged]) -> str | None:
    overlapping = (one for one in opinions if one.target and _overlap(one.target, target))
    return next((one.orientation for one in overlapping), None)


def _is_right(example: Example, target: Span, orientation: str) -> bool:
    return any(
        label.target and _overlap(target, label.target)
        for label in example.labels
        if label.orientation == orientation
    )


def _overlap(first: Span, second: Span) -> bool:
    return first[0] < second[1] and second[0] < first[1]


def _fit_curve(outcomes: Sequence[Outcome]) -> Calibration:
    """Logistic regression by Newton's method, with a light ridge."""
    inputs = np.array([[*map(log_odds, evidence), 1.0] for evidence, _ in outcomes])
    right = np.array([is_right for _, is_right in outcomes])
    weights = np.zeros(inputs.shape[1])
    for _ in range(25):
        chance = 1 / (1 + np.exp(-inputs @ weights))
        curvature = (inputs.T * chance * (1 - chance)) @ inputs + np.eye(len(weights))
        weights += np.linalg.solve(curvature, inputs.T @ (right - chance) - weights)
    *slopes, bias = weights.round(4).tolist()
    return Calibration(weights=slopes, bias=bias)
