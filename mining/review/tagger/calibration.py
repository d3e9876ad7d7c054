"""How the network's chances become confidences, and how much is enough to report."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from oprank.records.choices import Kind, Orientation

CALIBRATION_FILE = Path(__file__).with_name("calibration.json")


@dataclass(frozen=True, kw_only=True)
class Calibration:
    # A logistic regression on the log-odds of a target's evidence.
    weights: Sequence[float]
    bias: float
    target: float = 0.18  # the least confidence of one
    # The least chance of each kind. Below it, an opinion is `other`.
    problem: float = 0.65
    request: float = 0.35
    # The least chance that the words state an opinion at all.
    named_positive: float = 0.2
    named_negative: float = 0.7
    unnamed: float = 0.6

    @classmethod
    def load(cls, path: Path = CALIBRATION_FILE) -> Self:
        return cls(**json.loads(path.read_text(encoding="utf-8")))

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=2) + "\n", encoding="utf-8")

    def confidence(self, evidence: Sequence[float]) -> float:
        terms = zip(self.weights, map(log_odds, evidence), strict=True)
        return 1 / (1 + math.exp(-self.bias - sum(weight * odds for weight, odds in terms)))

    def least(self, kind: Kind, orientation: Orientation, *, is_named: bool) -> float:
        if kind in ("problem", "request"):
            return 0
        if not is_named:
            return self.unnamed
        return self.named_negative if orientation == "negative" else self.named_positive


def log_odds(chance: float) -> float:
    chance = min(max(chance, 0.01), 0.99)
    return math.log(chance / (1 - chance))
