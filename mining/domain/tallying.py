"""Counting a feature's opinions in one subject, and scoring it in the domain."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from oprank.mining.domain import longevity
from oprank.records.choices import Period
from oprank.records.domain import Feature, SubjectFeature, feature_score
from oprank.records.names import OVERALL, UNNAMED
from oprank.records.opinion import ORIENTATIONS


@dataclass(slots=True)
class SubjectTally:
    period: Period
    thousandths: int = 0  # of summed confidence
    totals: list[int] = field(default_factory=lambda: [0, 0, 0])
    history: dict[int, list[int]] = field(default_factory=dict)
    terms: dict[str, int] = field(default_factory=dict)

    def add(self, term: str, orientation: str, month: str, count: int) -> None:
        place = ORIENTATIONS.index(orientation)
        self.totals[place] += count
        if term != UNNAMED:
            self.terms[term] = self.terms.get(term, 0) + count
        if month:
            number = longevity.period_number(month, self.period)
            self.history.setdefault(number, [0, 0, 0])[place] += count

    def result(self, spellings: Mapping[str, str]) -> SubjectFeature:
        positive, negative, neutral = self.totals
        commonest_first = sorted(self.terms, key=lambda term: (-self.terms[term], term))
        return SubjectFeature(
            positive=positive,
            negative=negative,
            neutral=neutral,
            confidence=self.thousandths / 1000,
            names=[spellings.get(term, term) for term in commonest_first],
            **longevity.movement(self.history)._asdict(),
        )


def score_of(name: str, feature: Feature) -> float | None:
    """None for one that is not to be listed."""
    if name == OVERALL or feature.hidden or feature.confidence <= 0 or not feature.opinions:
        return None
    return feature_score(feature.confidence, feature.weight)
