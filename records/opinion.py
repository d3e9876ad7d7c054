"""What mining finds in one review."""

from dataclasses import dataclass
from typing import get_args

from oprank.records.choices import Kind, Orientation
from oprank.records.digest import digest
from oprank.records.evidence import Evidence

ORIENTATIONS: tuple[Orientation, ...] = get_args(Orientation)

SIGNS: dict[Orientation, int] = {"positive": 1, "negative": -1, "neutral": 0}
"""The verdict of several opinions is the sign of their sum. Queries get these as `$signs`."""

ORIENTATION_OF_SIGN = {sign: orientation for orientation, sign in SIGNS.items()}

# Features are ranked by what people name. The few implied ones would crowd every list.
_WEIGHT_OF_THE_IMPLIED = 0.1


@dataclass(frozen=True, slots=True, kw_only=True)
class Opinion:
    """One opinion, as its review alone decides it.

    Offsets count characters of the review's text or, if it is `in_title`, of its title.
    """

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
    weight: int  # see `weight_of`
    kind: Kind
    phrase: str
    in_title: bool
    gist: str  # the phrase in six words at most, or ""
    vector: bytes  # what the phrase means, as `VECTOR_LENGTH` signed bytes


@dataclass(frozen=True, slots=True)
class Findings:
    """A review in another language has no opinions and no evidence."""

    english: bool
    opinions: list[Opinion]
    evidence: Evidence


def weight_of(confidence: float, *, is_implied: bool) -> int:
    """What an opinion adds to its feature's confidence, in thousandths."""
    return round(confidence * (_WEIGHT_OF_THE_IMPLIED if is_implied else 1) * 1000)


def sentence_key(sentence: str) -> int:
    """Equal for sentences that read the same. It is part of the store's format."""
    return int(digest(sentence.casefold().strip(" .!"), size=6), 16)
