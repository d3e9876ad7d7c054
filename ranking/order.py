"""From scores to the order shown, in which no sentence or author fills a page."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from oprank.records.matches import NOBODY, Floats, Integers, Matches

_REPEATED_SENTENCE = 0.5
_REPEATED_AUTHOR = 0.85  # for each of an author's opinions that is ahead
_MOST_REPEATS = 4
_USEFUL, _USELESS = 1.5, 0.25


class Order(NamedTuple):
    rows: Integers  # best first
    scores: Floats  # by row, after the discount
    discounts: Floats

    def rescored(self, scores: Floats, discounts: Floats) -> Order:
        """Ties keep this order."""
        return Order(self.rows[np.argsort(-scores[self.rows], kind="stable")], scores, discounts)


class Orderer:
    """Orders one set of matches by any scores. Ties go to confidence, then id."""

    def __init__(self, matches: Matches) -> None:
        self._tie_order = np.lexsort((matches.opinion, -matches.confidence))
        self._authors, names = matches.authors
        self._named = np.array([name != NOBODY for name in names], bool)[self._authors]
        self._sentences = matches.sentence_key

    def by(self, scores: Floats) -> Order:
        rows = self._sorted(scores)
        by_author = np.minimum(ahead(self._authors, rows), _MOST_REPEATS) * self._named
        repeated = ahead(self._sentences, rows) > 0
        discounts = _REPEATED_AUTHOR**by_author * np.where(repeated, _REPEATED_SENTENCE, 1.0)
        return Order(self._sorted(scores * discounts), scores * discounts, discounts)

    def _sorted(self, scores: Floats) -> Integers:
        rows: Integers = self._tie_order[np.argsort(-scores[self._tie_order], kind="stable")]
        return rows


def as_judged(order: Order, matches: Matches, judged: Mapping[str, int]) -> Order:
    """What the reader marked for this query moves up or down, whoever wrote it."""
    if not judged:
        return order
    moves = {opinion: _USEFUL if relevance else _USELESS for opinion, relevance in judged.items()}
    return order.rescored(
        order.scores * [moves.get(one, 1.0) for one in matches.id], order.discounts
    )


def ahead(groups: Floats | Integers, rows: Integers) -> Integers:
    """For each row, how many of its group come before it in `rows`."""
    grouped = rows[np.argsort(groups[rows], kind="stable")]
    keys = groups[grouped]
    before = np.empty_like(rows)
    before[grouped] = np.arange(len(rows)) - np.searchsorted(keys, keys)
    return before
