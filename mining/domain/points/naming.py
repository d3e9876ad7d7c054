"""Choosing a point's name from the gists of its opinions."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from importlib.resources import files

from oprank.records.names import words_of

_ENDING = re.compile(r"(?<=...)(?:ing|ed|es|s|e|ly)$")
_USUAL_SHARE = 0.12
_REPEATED_WEIGHT = 0.12
_FIT_WEIGHT = 1.2
_WORD_COST = 0.06
# Figures, brackets and gaps seldom suit a whole group, and nor does the product's name.
_PLAIN = re.compile(r"[^\W\d_]+(?:[ '/-][^\W\d_]+)*")
_COST_OF_MARKS = 0.6
_COST_OF_OWN_WORDS = 0.25


def is_vague(gist: str, own_words: frozenset[str]) -> bool:
    """Whether it says no more than "it has problems" or "please fix this app"."""
    return bool(gist) and telling_words(gist) <= own_words


def stems_of(names: Iterable[str]) -> frozenset[str]:
    return frozenset(_stem(word) for name in names for word in words_of(name))


def names_for(
    gists: Sequence[str], fits: Sequence[float], own_words: frozenset[str]
) -> dict[str, float]:
    """With their merits, the best first: near the centre, repeated, and in the usual words."""
    fits_of: dict[str, list[float]] = defaultdict(list)
    used: Counter[str] = Counter()
    for gist, fit in zip(gists, fits, strict=True):
        used.update(telling_words(gist))
        if " " in gist:
            fits_of[gist].append(fit)
    most = max((count for word, count in used.items() if word not in own_words), default=1)

    def merit(gist: str) -> float:
        words = telling_words(gist) - own_words
        shares = sorted((used[word] / most for word in words), reverse=True)
        return (
            sum(share - _USUAL_SHARE for share in shares) / math.sqrt(len(shares))
            + _REPEATED_WEIGHT * math.log2(len(fits_of[gist]))
            + _FIT_WEIGHT * math.fsum(fits_of[gist]) / len(fits_of[gist])
            - _WORD_COST * len(gist.split())
            - _COST_OF_MARKS * (not _PLAIN.fullmatch(gist))
            - _COST_OF_OWN_WORDS * (words != telling_words(gist))
        )

    merits = {gist: round(merit(gist), 4) for gist in fits_of if not is_vague(gist, own_words)}
    return dict(sorted(merits.items(), key=lambda pair: (-pair[1], pair[0])))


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
