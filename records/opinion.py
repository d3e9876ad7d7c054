"""What mining finds in one review."""

from dataclasses import dataclass
from typing import Literal, get_args

from oprank.records.evidence import Evidence

type Orientation = Literal["positive", "negative", "neutral"]
ORIENTATIONS: tuple[Orientation, ...] = get_args(Orientation.__value__)


@dataclass(frozen=True, slots=True, kw_only=True)
class Opinion:
    """One opinion, as its review alone decides it. Offsets count characters of the review."""

    anchor: str  # tells it from the review's others, and survives edits to other sentences
    sentence: str
    sentence_start: int
    start: int | None  # the target's place; None when the text names none
    end: int | None
    term: str  # see `names.term_of`
    mentions: tuple[str, ...]  # the term of every noun phrase and target in the sentence
    orientation: Orientation
    opinion_words: tuple[str, ...]
    opinion_word_starts: tuple[int, ...]
    confidence: float


@dataclass(frozen=True, slots=True)
class Findings:
    """A review in another language has no opinions and no evidence."""

    english: bool
    opinions: list[Opinion]
    evidence: Evidence
