"""Turns the network's evidence for an opinion into the chance that it is right."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

CALIBRATION_FILE = Path(__file__).with_name("calibration.json")


@dataclass(frozen=True)
class Curve:
    """A logistic regression on log-odds, and the least confidence worth reporting."""

    weights: Sequence[float]
    bias: float
    threshold: float

    def confidence(self, evidence: Sequence[float]) -> float:
        terms = zip(self.weights, map(log_odds, evidence), strict=True)
        return 1 / (1 + math.exp(-self.bias - sum(weight * odds for weight, odds in terms)))


@dataclass(frozen=True)
class Calibration:
    named: Curve
    unnamed: Curve

    @classmethod
    def load(cls, path: Path = CALIBRATION_FILE) -> Self:
        curves = json.loads(path.read_text(encoding="utf-8"))
        return cls(**{kind: Curve(**curve) for kind, curve in curves.items()})

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=2) + "\n", encoding="utf-8")


def log_odds(chance: float) -> float:
    chance = min(max(chance, 0.01), 0.99)
    return math.log(chance / (1 - chance))
