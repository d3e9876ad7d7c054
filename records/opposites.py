"""Telling "too small" from "too big", which the tagger's vectors put side by side."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from oprank.records.names import words_of

type Poles = NDArray[np.uint32]
"""For each text, two bits for each scale: one for each end that it names. The last bit is
for any denial."""

# Stores hold these bits, so a change here needs a migration. A comparative is often a wish for the
# other end, so comparatives share a scale of their own: more or less.
_SCALES = (
    # What is missing cannot be badly done.
    (
        "no zero without missing nonexistent",
        "bad poor terrible awful horrible annoying boring dull mediocre bland ugly clunky",
    ),
    ("big large huge oversized bulky", "small tiny undersized"),
    ("long lengthy", "short brief"),
    ("hard difficult challenging tough punishing", "easy simple trivial"),
    ("loud noisy", "quiet silent faint"),
    ("fast quick quickly", "slow slowly sluggish"),
    ("tight snug", "loose baggy"),
    ("thick", "thin"),
    ("wide", "narrow"),
    ("heavy", "light lightweight"),
    ("hot warm", "cold"),
    ("high", "low"),
    ("bright", "dark dim"),
    ("firm stiff", "soft"),
    (
        "bigger larger longer harder louder faster tighter thicker wider heavier higher brighter "
        "increase increased raise raised",
        "smaller shorter easier quieter slower looser thinner narrower lighter lower darker "
        "decrease decreased reduce reduced lowered cheaper",
    ),
)
_BIT_OF = {
    word: 2 * scale + end
    for scale, ends in enumerate(_SCALES)
    for end, words in enumerate(ends)
    for word in words.split()
}
_NEGATIONS = frozenset(
    """
    no not t never none nobody nothing hardly lack lacks lacking unable cannot cant wont dont doesnt
    isnt
    """.split()  # noqa: SIM905
)
_FIRST_ENDS = 0x1555_5555
_IS_MISSING, _DENIES = 1, 1 << 31


def poles_of(texts: Iterable[str]) -> Poles:
    return np.fromiter(map(_poles, texts), np.uint32)


def shared_poles(texts: Sequence[str]) -> int:
    """Those that at least half of them have."""
    bits = 1 << np.arange(2 * len(_SCALES))
    return int(bits[(poles_of(texts)[:, None] & bits > 0).mean(axis=0) >= 1 / 2].sum())


def opposed(some: Poles, others: Poles) -> NDArray[np.bool_]:
    """A table, with a row for each of `some`."""
    return some[:, None] & _turned(others) > 0


def barred(statements: Poles, topics: Poles) -> NDArray[np.bool_]:
    """As `opposed`, and what denies nothing does not say that something is missing."""
    return opposed(statements, topics) | np.outer(statements < _DENIES, topics & _IS_MISSING > 0)


@lru_cache(maxsize=100_000)
def _poles(text: str) -> int:
    """A text that names both ends of a scale is at neither."""
    bits, is_denied = 0, False
    for word in words_of(text.casefold().replace("no longer", "not")):
        if word in _BIT_OF:
            bits |= 1 << (_BIT_OF[word] ^ is_denied)
        is_denied |= word in _NEGATIONS
    return bits & ~_turned(bits) | _DENIES * (is_denied or bool(bits & _IS_MISSING))


def _turned[Bits: (int, Poles)](bits: Bits) -> Bits:
    return (bits & _FIRST_ENDS) << 1 | (bits >> 1) & _FIRST_ENDS
