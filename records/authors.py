"""What people's reviews, in every domain, tell of them."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from oprank.records.columns import Places, codes_of, places_among
from oprank.records.matches import NOBODY, Floats, Total

_LIKED = 4
# So that one lucky review does not make a reputation.
_MOST_VOTES = 10


class Authors:
    """From each domain's reviews, with their `author, subject, rating` and `votes`."""

    def __init__(self, domains: Mapping[str, pd.DataFrame]) -> None:
        tables = list(domains.values())
        names = np.concatenate([table["author"].cat.categories for table in tables])
        self._names = pd.Index(pd.unique(names), dtype=object).drop(NOBODY, errors="ignore")
        firsts = np.cumsum([0, *(len(table["subject"].cat.categories) for table in tables)])
        self._subjects = int(firsts[-1])
        author = np.concatenate([places_among(table["author"], self._names) for table in tables])
        subject = np.concatenate([codes_of(t["subject"]) + firsts[n] for n, t in enumerate(tables)])
        self._rating, self._votes = (
            np.concatenate([table[name] for table in tables]) for name in ("rating", "votes")
        )
        # Each author with each of their subjects. Nobody is the author after the last.
        self._author = np.where(author >= 0, author, len(self._names))
        self._pair, pairs = pd.factorize(self._author * self._subjects + subject)
        self._pair_author, self._pair_subject = np.divmod(pairs, max(self._subjects, 1))
        ends = np.cumsum([*map(len, tables)])
        self._rows = {
            name: slice(e - len(domains[name]), e) for name, e in zip(domains, ends, strict=True)
        }

    def votes_elsewhere(self, domain: str) -> tuple[Floats, Floats]:
        """For each of a domain's reviews, its author's of other subjects that have known votes.

        Their number, and the sum of 1000 × log(1 + votes).
        """
        rows, is_known = self._rows[domain], ~np.isnan(self._votes)
        is_known &= self._author < len(self._names)
        logs = np.floor(1000 * np.log1p(np.fmin(self._votes, _MOST_VOTES))) * is_known

        def elsewhere(values: np.ndarray) -> Floats:
            by_author, by_pair = (
                np.bincount(g, values)[g[rows]] for g in (self._author, self._pair)
            )
            return np.subtract(by_author, by_pair, dtype=float)

        return elsewhere(is_known), elsewhere(logs)

    def ratings(self, authors: Sequence[str]) -> dict[str, Total]:
        """How many each gave, and their sum."""
        return self._totals(authors, *self._by_author)

    def gaps(self, user: str, authors: Sequence[str]) -> dict[str, Total]:
        """How many subjects each rated that the user did too, and the stars between them in all."""
        own = np.full(self._subjects, np.nan)
        is_theirs = self._pairs_of(user)
        own[self._pair_subject[is_theirs]] = self._pair_rating[is_theirs]
        gaps = np.abs(self._pair_rating - own[self._pair_subject])
        is_shared = ~np.isnan(gaps)
        author = self._pair_author[is_shared]
        return self._totals(authors, self._count(author), self._count(author, gaps[is_shared]))

    def liking_the_same(self, user: str, authors: Sequence[str]) -> tuple[int, dict[str, float]]:
        """How many subjects the user rated well, and the share of those that each author did."""
        liked = self._pair_subject[self._pairs_of(user) & self._is_liked]
        is_shared = np.isin(self._pair_subject, liked, kind="table") & self._is_liked
        shared = self._count(self._pair_author[is_shared])
        totals = self._totals(authors, shared, shared / max(len(liked), 1))
        return len(liked), {author: share for author, (_, share) in totals.items()}

    @cached_property
    def _by_author(self) -> tuple[np.ndarray, np.ndarray]:
        is_rated = ~np.isnan(self._rating)
        author = self._author[is_rated]
        return self._count(author), self._count(author, self._rating[is_rated]).round(2)

    @cached_property
    def _pair_rating(self) -> Floats:
        means = pd.Series(self._rating).groupby(self._pair).mean()
        return means.to_numpy(float)

    @cached_property
    def _is_liked(self) -> np.ndarray:
        return np.greater(np.bincount(self._pair, self._rating >= _LIKED), 0)

    def _pairs_of(self, user: str) -> np.ndarray:
        return np.asarray(self._pair_author == self._places([user])[0])

    def _places(self, authors: Sequence[str]) -> Places:
        places: Places = self._names.get_indexer(pd.Index(list(authors), dtype=object))
        return places

    def _count(self, authors: Places, weights: np.ndarray | None = None) -> np.ndarray:
        return np.bincount(authors, weights, len(self._names) + 1)

    def _totals(
        self, authors: Sequence[str], numbers: np.ndarray, sums: np.ndarray
    ) -> dict[str, Total]:
        places = self._places(authors)
        places = places[(places >= 0) & (numbers[places] > 0)]
        totals = zip(numbers[places].tolist(), sums[places].tolist(), strict=True)
        return dict(zip(self._names[places].tolist(), totals, strict=True))
