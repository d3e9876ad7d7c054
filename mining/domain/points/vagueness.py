"""Telling what says nothing particular, by its words or by its meaning."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from importlib.resources import files

import numpy as np

from oprank.mining.domain.points.geometry import Vectors, unit
from oprank.records.names import words_of
from oprank.records.points import Meaning

type Reader = Callable[[str], Meaning]

MOST_LIKE_NOTHING = 0.5
"""The cosine between a statement and `nothing_in_particular`."""

# Model-written. The tagger has learnt to put all such remarks in one place.
_EMPTY_REMARKS = (
    "please fix this", "very disappointed", "it keeps doing that", "something is wrong with it",
    "not what I hoped for", "this is really annoying", "much better", "love it", "it has issues",
)  # fmt: skip
_ENDING = re.compile(r"(?<=...)(?:ing|ed|es|s|e|ly)$")


@lru_cache(maxsize=2)
def nothing_in_particular(read: Reader) -> Vectors:
    return unit(np.sum([read(remark).vector for remark in _EMPTY_REMARKS], axis=0))


def is_vague(gist: str, own_words: frozenset[str]) -> bool:
    """Whether it says no more than "it has problems" or "please fix this app"."""
    return bool(gist) and telling_words(gist) <= own_words


def stems_of(names: Iterable[str]) -> frozenset[str]:
    return frozenset(_stem(word) for name in names for word in words_of(name))


@lru_cache(maxsize=200_000)
def telling_words(gist: str) -> frozenset[str]:
    return stems_of([gist]) - _empty_words()


@cache
def _empty_words() -> frozenset[str]:
    lines = files(__package__).joinpath("empty_words.txt").read_text(encoding="utf-8").splitlines()
    return stems_of(line for line in lines if not line.startswith("#"))


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    return _ENDING.sub("", word)
