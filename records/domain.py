"""What oprank knows about a domain as a whole."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from oprank.records.choices import Period
from oprank.records.names import OVERALL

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
    miner: str | None  # of all its reviews, once a load has finished
    settings: Settings
    sentences: int
    period: Period | None
    usual_change: float
    class_concept: str | None
    catalogued_by: str | None  # a digest of the edits that its features follow
    grouped_by: str | None  # and one of the users' own points, which its grouping follows
    counted: str | None  # a digest of all that is counted, unless that is changing
    thumbs: bool  # whether all its ratings are only up or down
    ranking: list[str]  # tuned functions as JSON, the one in use last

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


@dataclass(slots=True, kw_only=True)
class Tally:
    """The opinions on a feature, in a domain or in one subject."""

    positive: int = 0
    negative: int = 0
    neutral: int = 0
    confidence: float = 0.0  # summed

    @property
    def opinions(self) -> int:
        return self.positive + self.negative + self.neutral


def feature_score(confidence: float, weight: float) -> float:
    """From the summed confidence of a feature's opinions, in a domain or in some subjects."""
    return round(confidence * weight, 4)


@dataclass(slots=True, kw_only=True)
class Feature(Tally):
    terms: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)  # as people wrote them, commonest first
    weight: float = 1.0
    score: float | None = None  # None if it is not listed
    authority: float = 0.0
    frequency: int = 0
    sentences: int = 0  # opinion sentences that mention it: its document frequency
    hidden: bool = False


@dataclass(slots=True, kw_only=True)
class SubjectFeature(Tally):
    """`changes` sums the absolute changes in each orientation's share between periods."""

    names: list[str] = field(default_factory=list)  # as its reviews write them, commonest first
    changes: list[float] = field(default_factory=lambda: [0.0, 0.0, 0.0])
    steps: int = 0
    support: int = 0  # over all steps, the opinions in the thinner of its two periods


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    """How a domain's opinions find their features."""

    meanings: dict[str, str]  # term to feature
    own: dict[str, set[str]]  # subject to the terms that mean the subject itself

    def feature_of(self, subject: str, term: str) -> str | None:
        return OVERALL if term in self.own.get(subject, ()) else self.meanings.get(term)


@dataclass(frozen=True, slots=True, kw_only=True)
class Catalogue:
    features: dict[str, Feature]
    terms: Terms
    hyponyms: set[tuple[str, str]]  # narrower feature, broader feature
    by_subject: dict[tuple[str, str], SubjectFeature]
    what_each_is: dict[str, str]  # subject to a noun, such as "tuner"
    sentences: int
    period: Period
    usual_change: float  # in an orientation's share from one period to the next
