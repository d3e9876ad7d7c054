"""Whether a group of reviews says something more often than others of the same subjects do."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from oprank.analysis.distributions import hypergeometric_tails
from oprank.records.matches import Floats, Integers


class Cases(NamedTuple):
    """Reviews as codes from 0. Without topics, they stand for every topic."""

    subject: Integers
    group: Integers
    topic: Integers | None = None

    @classmethod
    def of(cls, rows: pd.DataFrame, group: ArrayLike, topic: str | None = None) -> Cases:
        """`subject` and the column that `topic` names are categories."""
        subjects = np.asarray(rows["subject"].cat.codes, np.int64)
        topics = np.asarray(rows[topic].cat.codes, np.int64) if topic else None
        return cls(subjects, np.asarray(group, np.int64), topics)


class Excess(NamedTuple):
    """A row for each topic and a column for each group.

    Only subjects that have hits, and reviews both in the group and out of it, are counted.
    """

    observed: Floats  # hits in the group
    expected: Floats  # if each subject's hits fell on its reviews by chance
    hits: Floats  # in the group or not
    size: Floats

    def at(self, topics: ArrayLike, groups: ArrayLike) -> Excess:
        return Excess(*(part[np.asarray(topics), np.asarray(groups)] for part in self))

    def chances(self) -> tuple[Floats, Floats]:
        """Of so few hits in the group, and of so many.

        For one subject this is Fisher's exact test. Several are taken as one with the same
        expectation, which spreads more widely than they do and so errs towards noise.
        """
        drawn = np.round(self.size * self.expected / np.maximum(self.hits, 1))
        flat = (part.ravel() for part in (self.observed, drawn, self.hits, self.size))
        fewer, more = hypergeometric_tails(*flat)
        return fewer.reshape(self.hits.shape), more.reshape(self.hits.shape)

    def surprise(self) -> Floats:
        """The log of the likelihood ratio, negative for a lack. Quick, to choose among many."""
        found, other = self.observed, self.hits - self.observed
        ratio = _times_log(found, self.expected) + _times_log(other, self.hits - self.expected)
        signed: Floats = np.sign(found - self.expected) * ratio
        return signed

    def ratio(self) -> Floats:
        """How many times as common hits are in the group as outside it."""
        odds, by_chance = self.observed, (self.hits - self.observed) * self.expected
        with np.errstate(divide="ignore", invalid="ignore"):
            ratio: Floats = odds * (self.hits - self.expected) / by_chance
        return np.nan_to_num(ratio, nan=1.0)


def excess(hits: Cases, among: Cases, topics: int, groups: int, *, onwards: bool = False) -> Excess:
    """The hits are among `among`. With `onwards`, each group takes in all that follow it."""
    subjects = int(among.subject.max(initial=0)) + 1
    pair, pairs = pd.factorize(_topics(hits) * subjects + hits.subject)
    topic, subject = np.divmod(np.asarray(pairs), subjects)
    found = _counted(pair, hits.group, len(pairs), groups)
    if among.topic is None:
        sizes = _counted(among.subject, among.group, subjects, groups)[subject]
    else:
        theirs = pd.Index(pairs).get_indexer(pd.Index(among.topic * subjects + among.subject))
        sizes = _counted(theirs[theirs >= 0], among.group[theirs >= 0], len(pairs), groups)
    all_found, all_sizes = found.sum(axis=1, keepdims=True), sizes.sum(axis=1, keepdims=True)
    if onwards:
        found, sizes = (part[:, ::-1].cumsum(axis=1)[:, ::-1] for part in (found, sizes))
    is_mixed = (sizes > 0) & (sizes < all_sizes)
    cells = (topic[:, None] * groups + np.arange(groups)).ravel()

    def by_topic(values: ArrayLike) -> Floats:
        total = np.bincount(cells, (values * is_mixed).ravel(), topics * groups)
        return total.reshape(topics, groups).astype(float)

    return Excess(*map(by_topic, (found, all_found * sizes / all_sizes, all_found, all_sizes)))


def as_one_subject(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.assign(subject=pd.Categorical(np.zeros(len(rows), int)))


def _topics(cases: Cases) -> Integers:
    return np.zeros_like(cases.subject) if cases.topic is None else cases.topic


def _counted(rows: ArrayLike, columns: Integers, height: int, width: int) -> Integers:
    cells = np.asarray(rows) * width + columns
    return np.bincount(cells, minlength=height * width).reshape(height, width)


def _times_log(count: Floats, expected: Floats) -> Floats:
    product: Floats = count * np.log(np.maximum(count, 1e-9) / np.maximum(expected, 1e-9))
    return product
