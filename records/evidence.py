"""Counted facts about text: all that the domain-wide steps ever read."""

import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from enum import StrEnum
from itertools import batched
from typing import Self

import orjson

_SEPARATOR = "\t"


class Fact(StrEnum):
    """Each kind of fact, with its parts. The values are part of the store's format."""

    PHRASE = "phrase"  # noun phrase
    DESCRIBES = "describes"  # adjective, noun phrase
    JOINED = "joined"  # noun phrase, noun phrase
    HAS = "has"  # subject phrase, object phrase
    MADE_OF = "made of"  # whole's noun, part
    PART_OF = "part of"  # whole's noun, part
    WITH = "with"  # whole's noun, part
    NO = "no"  # noun phrase
    LINKED = "linked"  # adjective, adjective, 1 if they agree and -1 if they contrast
    BESIDE = "beside"  # the same, for two that describe one phrase in one review
    MOOD = "mood"  # adjective, the sign of the seed words in its review
    THIS = "this"  # subject, term that follows "this" or "these"
    IS_A = "is a"  # subject, term of a target as in "it is a fine platformer"
    SPELLING = "spelling"  # term, how a target was written
    VERDICT = "verdict"  # term; counts its opinions that say nothing particular
    CAPITAL = "capital"  # term, 1 or 0: whether it was capitalised within a sentence


class Evidence:
    """Counts of facts. Adding is commutative, so the order of loading cannot matter."""

    def __init__(self, counts: Mapping[str, Mapping[str, int]] | None = None) -> None:
        self._counts = {fact: Counter(some) for fact, some in (counts or {}).items()}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Evidence) and self.counts() == other.counts()

    def note(self, fact: Fact, *parts: str, count: int = 1) -> None:
        """Only the first part may hold a tab: it alone can be a name from the user's file."""
        self._of(fact)[_SEPARATOR.join(parts)] += count

    def add(self, other: Evidence) -> None:
        for fact, counts in other._counts.items():
            self._of(fact).update(counts)

    def subtract(self, other: Evidence) -> None:
        for fact, counts in other._counts.items():
            self._of(fact).subtract(counts)

    def facts(self, fact: Fact) -> Iterator[tuple[list[str], int]]:
        """The parts and count of each fact of a kind."""
        splits = _PARTS.get(fact, 2) - 1
        for key, count in self._of(fact).items():
            if count:
                yield key.rsplit(_SEPARATOR, splits), count

    def in_parts(self, most: int) -> Iterator[Evidence]:
        """Of so many facts each, and the same whatever order they were noted in."""
        for fact, counts in sorted(self.counts().items()):
            for some in batched(sorted(counts.items()), most):
                yield Evidence({fact: dict(some)})

    def pack(self) -> bytes:
        return zlib.compress(orjson.dumps(self.counts(), option=orjson.OPT_SORT_KEYS), level=1)

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        return cls(orjson.loads(zlib.decompress(packed)))

    def _of(self, fact: str) -> Counter[str]:
        if fact not in self._counts:
            self._counts[str(fact)] = Counter()
        return self._counts[fact]

    def counts(self) -> dict[str, dict[str, int]]:
        """Those that are not zero, by fact."""
        kept = {
            fact: {key: count for key, count in counts.items() if count}
            for fact, counts in self._counts.items()
        }
        return {fact: counts for fact, counts in kept.items() if counts}


# Every other fact has two parts.
_PARTS = {
    Fact.PHRASE: 1,
    Fact.NO: 1,
    Fact.VERDICT: 1,
    Fact.LINKED: 3,
    Fact.BESIDE: 3,
}
