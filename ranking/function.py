"""The four ways to combine factors (Lima and Sichman, 4.2), extended to all of them."""

import json
from dataclasses import dataclass
from typing import Literal, Self, get_args

import numpy as np

from oprank.ranking.factors import FACTORS
from oprank.records.domain import Domain
from oprank.records.matches import Floats

type Form = Literal["linear", "product", "log", "log-product"]
FORMS: tuple[Form, ...] = get_args(Form.__value__)


@dataclass(frozen=True)
class RankingFunction:
    """In the two products a weight is an exponent. Only the weights' proportions matter."""

    form: Form
    weights: dict[str, float]

    @classmethod
    def of_one(cls, factor: str) -> Self:
        return cls("linear", {factor: 1.0})

    @classmethod
    def from_json(cls, text: str) -> Self:
        """A factor that is newer than the function has its default weight."""
        stored = json.loads(text)
        return cls(stored["form"], DEFAULT_FUNCTION.weights | stored["weights"])

    def to_json(self) -> str:
        return json.dumps({"form": self.form, "weights": self.weights})

    @property
    def proportions(self) -> Floats:
        weights: Floats = np.array([self.weights.get(factor, 0.0) for factor in FACTORS])
        return weights / float(weights.sum() or 1)

    def scores(self, scaled: Floats) -> Floats:
        total: Floats = (terms(self.form, scaled) * self.proportions).sum(axis=1)
        # Rounded, so that equal opinions tie whatever the order of the sums.
        return np.round(np.exp(total) if self.form.endswith("product") else total, 9)

    def shares(self, scaled: Floats) -> Floats:
        """Each factor's share of each score; for a product, in log space."""
        parts = terms(self.form, scaled) * self.proportions
        totals = parts.sum(axis=1, keepdims=True)
        even = np.broadcast_to(self.proportions, parts.shape).copy()
        shares: Floats = np.divide(parts, totals, out=even, where=totals > 0)
        return shares


def terms(form: Form, scaled: Floats) -> Floats:
    """What a form sums, by weight: the score itself or, for a product, its logarithm.

    In base 2 no logarithm of a factor is under 1, so none of these is negative.
    """
    match form:
        case "linear":
            return scaled
        case "product":
            return np.log(scaled)
        case "log":
            return np.log2(scaled)
        case "log-product":
            return np.log(np.log2(scaled))


DEFAULT_FUNCTION = RankingFunction(
    "linear",
    {
        "ir": 0.5,
        "longevity": 0.25,
        "experience": 0.25,
        "image": 5.0,
        "reputation": 4.0,
        "similarity": 1.5,
        "distance": 2.5,
        "detail": 1.0,
        "criticism": 0.0,  # only if learnt: by default a page favours neither side
        "confidence": 0.5,
        "agreement": 2.0,
        "strictness": 7.0,
        "interest": 1.5,
    },
)


def function_of(domain: Domain) -> RankingFunction:
    return RankingFunction.from_json(domain.ranking[-1]) if domain.ranking else DEFAULT_FUNCTION
