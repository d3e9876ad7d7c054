"""How well opinions fit a search in any words, and the order that follows from it."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from oprank.ranking.factors import HIGHEST, LOWEST
from oprank.ranking.order import Order
from oprank.records.matches import Floats
from oprank.records.meanings import MatchingPoint, Meanings, WordedReview
from oprank.records.names import words_of

# Cosines between a query and an opinion.
_LEAST_BY_MEANING = 0.64
# Where few match, the next nearest are worth a look, if anything at all is plainly on the topic.
_LEAST_RELATED, _ON_THE_TOPIC = 0.38, 0.55
FEW_MATCHES, _ENOUGH_ON_A_FEATURE = 30, 5
_LEAST_WITH_THE_WORDS = 0.2  # of a query that states an opinion: "too hard" is not "hard mode"
_WORTH_OF_THE_WORDS = 0.15
# The most that everything about an author can add, so that only equally fitting opinions swap.
_REACH_OF_THE_PERSONAL = 0.15
_NEAR_IDENTICAL, _REPEATED = 0.93, 0.8
_VECTORS_AT_ONCE = 4_096
_SENTENCE = re.compile(r"[^\s.!?][^\n]*?(?:[.!?]+(?=\s|$)|$)", re.MULTILINE)
_ENDING = re.compile(r"(?<=...)(?:ing|ed|es|e|s|y|ies)$")


def cosines(meanings: Meanings, vector: NDArray[np.float32]) -> NDArray[np.float32]:
    products = [
        part[start : start + _VECTORS_AT_ONCE].astype(np.float32) @ vector
        for part in meanings.vectors
        for start in range(0, len(part) or 1, _VECTORS_AT_ONCE)
    ]
    found: NDArray[np.float32] = np.concatenate(products) / np.maximum(meanings.lengths, 1)
    return found


def relevant(
    cosine: NDArray[np.float32], has_words: NDArray[np.bool_], *, states_an_opinion: bool
) -> Floats:
    """Each opinion's relevance, or NaN if it does not match."""
    least_with_words = _LEAST_WITH_THE_WORDS if states_an_opinion else -np.inf
    matches = cosine >= np.where(has_words, least_with_words, _LEAST_BY_MEANING)
    relevance: Floats = np.where(matches, cosine + _WORTH_OF_THE_WORDS * has_words, np.nan)
    return relevance


def related(cosine: pd.Series[float], matches: int, *, for_features: bool) -> pd.Series[float]:
    """The nearest of some opinions that do not match. A feature that has its own needs few."""
    is_wanted = bool(for_features or matches or (cosine >= _ON_THE_TOPIC).any())
    least = _ON_THE_TOPIC if for_features and matches >= _ENOUGH_ON_A_FEATURE else _LEAST_RELATED
    return cosine[(cosine >= least) & is_wanted].nlargest(max(FEW_MATCHES - matches, 0))


def vectors_at(meanings: Meanings, rows: NDArray[np.intp]) -> NDArray[np.float32]:
    """Of length 1."""
    starts = np.cumsum([0, *map(len, meanings.vectors)])
    parts = np.searchsorted(starts, rows, side="right") - 1
    found = [meanings.vectors[p][row - starts[p]] for p, row in zip(parts, rows, strict=True)]
    return np.array(found, np.float32) / np.maximum(meanings.lengths[rows, None], 1)


def led_by(relevance: Floats, personal: Order, vectors: NDArray[np.float32]) -> Order:
    """An opinion that is nearly the same as a better one gives way to others."""
    standing = np.clip((personal.scores - LOWEST) / (HIGHEST - LOWEST), 0, None)
    scores = HIGHEST * (np.maximum(relevance, 0) + _REACH_OF_THE_PERSONAL * standing)
    rows = personal.rows[np.argsort(-scores[personal.rows], kind="stable")]
    is_repeat = np.empty(len(rows), bool)
    is_repeat[rows] = np.tril(vectors[rows] @ vectors[rows].T >= _NEAR_IDENTICAL, -1).any(axis=1)
    discounts = np.where(is_repeat, _REPEATED, 1.0)
    return personal.rescored(scores * discounts, discounts)


def matching_points(made: Sequence[MatchingPoint], among: int, matches: int) -> list[MatchingPoint]:
    """Those that mostly match, or that most matches make, judging by the best so many."""
    return [p for p in made if 2 * p.matching > min(among, p.reviews * among / matches)]


def plain_sentences(review: WordedReview, words: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Those that hold the words and no opinion, each with its start."""
    stems = [_ENDING.sub("", word) for word in words]
    for sentence in _SENTENCE.finditer(review.text):
        start, end = sentence.span()
        has_opinion = any(start < last and first < end for first, last in review.with_opinions)
        held = words_of(sentence[0])
        if not has_opinion and all(any(word.startswith(s) for word in held) for s in stems):
            yield start, sentence[0].rstrip()
