"""What oprank knows about a domain as a whole."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from oprank.records.choices import Period

_FIRST_MINER_WITH_VECTORS = 3

type IndicatorKind = Literal["opinion word", "part-whole", "no"]

MONTHS_IN: dict[Period, int] = {"month": 1, "quarter": 3, "year": 12}


@dataclass(frozen=True, slots=True)
class Settings:
    """What the user chose for a domain. None leaves the choice to oprank."""

    class_word: str | None = None
    period: Period | None = None
    seeds: dict[str, int] | None = None  # opinion word to 1 or -1


@dataclass(frozen=True, slots=True)
class Domain:
    name: str
    settled: bool  # false while its features lag behind its reviews
    edited: bool  # true while it has edits that settling has not taken up
    loading: list[str]  # the files of loads that have not finished
    reviews: int  # that it was last settled with
    expected: int | None  # the reviews that it will have once the load has finished
    miner: str | None  # of all its reviews, once a load has finished
    settings: Settings
    sentences: int
    period: Period | None
    usual_change: float
    class_concept: str | None
    catalogued_by: str | None  # a digest of the edits that its terms' meanings follow
    grouped_by: str | None  # and one of the users' own points, which its grouping follows
    counted: str | None  # a digest of all that is counted, unless that is changing
    thumbs: bool  # whether all its ratings are only up or down
    ranking: list[str]  # tuned functions as JSON, the one in use last

    @property
    def extent(self) -> str | None:
        """What its answers rest on, while that is not yet all that a load brings."""
        if self.loading and self.expected and self.reviews < self.expected:
            return f"from {self.reviews:,} of {self.expected:,} reviews"
        return None

    @property
    def has_vectors(self) -> bool:
        """Whether its opinions can make points."""
        return not self.miner or int(self.miner.partition("/")[0]) >= _FIRST_MINER_WITH_VECTORS


@dataclass(frozen=True, slots=True, kw_only=True)
class Target:
    """What to forget: a person or some of their reviews, a domain, or one subject of a domain."""

    person: str | None = None
    keys: list[str] | None = None
    domain: str | None = None
    subject: str | None = None

    def is_meant_by(
        self,
        person: str | None,
        subject: str | None,
        domain: str | None,
        keys: Sequence[str] | None,
    ) -> bool:
        is_same = (person, subject, keys and sorted(keys)) == (self.person, self.subject, self.keys)
        return is_same and domain in (self.domain, None)


class Edit(NamedTuple):
    """A user's change to the thesaurus.

    `other` is the feature to join, the new name, or the broader feature. `keep` holds a name
    apart that oprank would have merged, or counted as `overall`.
    """

    kind: Literal["merge", "rename", "hide", "keep", "hyponym"]
    name: str
    other: str = ""


class Indicator(NamedTuple):
    kind: IndicatorKind
    text: str


@dataclass(frozen=True, slots=True)
class IndicatorGraph:
    """The bipartite graph of Zhang et al."""

    class_concept: str | None
    signs: dict[str, int]  # of every opinion word
    frequencies: dict[str, int]  # of every candidate
    propagated: set[str]  # the candidates that double propagation alone finds
    edges: set[tuple[Indicator, str]]


def feature_score(confidence: float, weight: float) -> float:
    """From the summed confidence of a feature's opinions, in a domain or in some subjects."""
    return round(confidence * weight, 4)


class Feature(NamedTuple):
    name: str
    terms: list[str]
    names: list[str]  # as people wrote them, commonest first
    positive: int
    negative: int
    neutral: int
    confidence: float  # summed
    sentences: int  # opinion sentences that mention it: its document frequency
    hidden: bool
    frequency: int
    authority: float
    weight: float
    score: float | None  # None if it is not listed


class SubjectFeature(NamedTuple):
    """`changes` sums the absolute changes in each orientation's share between periods."""

    subject: str
    feature: str
    positive: int
    negative: int
    neutral: int
    confidence: float
    names: list[str]  # as its reviews write them, commonest first
    changes: list[float]
    steps: int
    support: int  # over all steps, the opinions in the thinner of its two periods
