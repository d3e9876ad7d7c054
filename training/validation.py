"""Calibration and figures, on subjects that training never saw."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from oprank.mining.review.tagger import Tagged, Tagger
from oprank.mining.review.tagger.calibration import Calibration, Curve, log_odds
from oprank.mining.review.tagger.words import Span
from training.examples import Example, read_examples, read_records, split_sentences

# Against the best pair F1, this gives up two points for about eight of coverage.
NAMED_THRESHOLD = 0.2
UNNAMED_THRESHOLD = 0.35

Outcome = tuple[tuple[float, ...], bool]


def calibrate(tagger: Tagger, data: Path) -> Calibration:
    """Fit on dmaste alone: in the sparser sets, many true opinions have no label."""
    named: list[Outcome] = []
    unnamed: list[Outcome] = []
    for example in read_examples(data, "dmaste", validation=True):
        for _, window in tagger.windows(example.text):
            named += [
                (guess.evidence, _is_right(example, window.place(guess.words), guess.orientation))
                for guess in window.targets()
            ]
            unnamed += [
                (guess.evidence, _is_right(example, None, guess.orientation))
                for guess in window.phrases()
            ]
    return Calibration(_fit_curve(named, NAMED_THRESHOLD), _fit_curve(unnamed, UNNAMED_THRESHOLD))


def validate(tagger: Tagger, data: Path) -> dict[str, float]:
    dense = read_records(data, "dmaste", validation=True)
    sparse = read_examples(data, "ding2008", validation=True)
    figures = _pair_figures(tagger, dense) | _orientation_figures(tagger, sparse)
    return {name: round(value, 3) for name, value in figures.items()}


def _pair_figures(tagger: Tagger, reviews: Sequence[dict[str, Any]]) -> dict[str, float]:
    labelled, found = set(), set()
    groups = split_sentences(review["text"] for review in reviews)
    for review, sentences in zip(reviews, groups, strict=True):
        labelled |= {
            (review["id"], opinion["start"], opinion["end"], opinion["orientation"])
            for opinion in review["opinions"]
            if opinion["start"] is not None
        }
        for start, sentence in sentences:
            found |= {
                (review["id"], start + one.target[0], start + one.target[1], one.orientation)
                for one in tagger.tag([sentence])[0]
                if one.target
            }
    right = len(labelled & found)
    return {
        "pairs": len(labelled),
        "pair precision": right / len(found),
        "pair recall": right / len(labelled),
        "pair F1": 2 * right / (len(labelled) + len(found)),
    }


def _orientation_figures(tagger: Tagger, examples: Sequence[Example]) -> dict[str, float]:
    outcomes: Counter[tuple[str, str | None]] = Counter()
    unlabelled_but_tagged = []
    for example, opinions in zip(examples, tagger.tag([e.text for e in examples]), strict=True):
        if not example.labels:
            unlabelled_but_tagged.append(bool(opinions))
        for label in example.labels:
            if label.target:
                outcomes[label.orientation, _orientation_at(label.target, opinions)] += 1
    covered = Counter(truth for truth, said in outcomes.elements() if said)
    right = Counter(truth for truth, said in outcomes.elements() if said == truth)
    return {
        "labels": outcomes.total(),
        "coverage": covered.total() / outcomes.total(),
        "orientation accuracy": right.total() / covered.total(),
        "covered negatives": covered["negative"],
        "recall of negatives": right["negative"] / covered["negative"],
        "unlabelled sentences given an opinion": float(np.mean(unlabelled_but_tagged)),
    }


def _orientation_at(target: Span, opinions: Sequence[Tagged]) -> str | None:
    overlapping = (one for one in opinions if one.target and _overlap(one.target, target))
    return next((one.orientation for one in overlapping), None)


def _is_right(example: Example, target: Span | None, orientation: str) -> bool:
    return any(
        _overlap(target, label.target) if target and label.target else target == label.target
        for label in example.labels
        if label.orientation == orientation
    )


def _overlap(first: Span, second: Span) -> bool:
    return first[0] < second[1] and second[0] < first[1]


def _fit_curve(outcomes: Sequence[Outcome], threshold: float) -> Curve:
    """Logistic regression by Newton's method, with a light ridge."""
    inputs = np.array([[*map(log_odds, evidence), 1.0] for evidence, _ in outcomes])
    right = np.array([is_right for _, is_right in outcomes])
    weights = np.zeros(inputs.shape[1])
    for _ in range(25):
        chance = 1 / (1 + np.exp(-inputs @ weights))
        curvature = (inputs.T * chance * (1 - chance)) @ inputs + np.eye(len(weights))
        weights += np.linalg.solve(curvature, inputs.T @ (right - chance) - weights)
    *slopes, bias = weights.round(4).tolist()
    return Curve(slopes, bias, threshold)
