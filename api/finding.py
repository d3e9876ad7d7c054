"""The opinions that match a query in any words, or that names no topic."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from oprank.asking import Asked, read_alone
from oprank.graph.features import spellings_of
from oprank.graph.packing import numbers_of
from oprank.graph.words import opinions_with
from oprank.ranking import relevance
from oprank.ranking.wording import Wording, plain_words
from oprank.records.domain import Domain
from oprank.records.matches import Filters
from oprank.records.meanings import Meanings, opinion_id
from oprank.records.opinion import SIGNS
from oprank.session import Session

_MOST_BY_WORDS = 200_000
_MOST_SPELLINGS = 20


class Found(NamedTuple):
    """`rows` are those of `meanings`, the best first, with their `relevance` and `has_words`."""

    rows: pd.DataFrame
    meanings: Meanings
    filters: Filters  # with the sign that the query's meaning has

    @property
    def ids(self) -> list[str]:
        return [*map(opinion_id, self.rows["opinion"].tolist())]


def find(session: Session, domain: Domain, asked: Asked, filters: Filters) -> Found:
    subjects = [filters.subject] if filters.subject else None
    database, wording = session.database, asked.wording
    filters = replace(filters, orientation=filters.orientation or wording.orientation)
    if asked.is_open:
        meanings = session.meanings.read(database, domain.name, subjects)
        rows = meanings.rows.assign(relevance=meanings.rows["is_particular"] * 1.0, has_words=False)
    else:
        with ThreadPoolExecutor() as pool:
            stored = pool.submit(session.meanings.read, database, domain.name, subjects)
            worded = pool.submit(_with_the_words, session, domain, wording)
            meaning, meanings = read_alone(wording.gist), stored.result()
            is_current = domain.miner == _miner(domain)
            cosine = relevance.cosines(meanings, meaning.vector) * is_current
            has_words = meanings.rows["opinion"].isin(worded.result()).to_numpy()
        stated = None if wording.is_neutral else meaning.orientation
        filters = replace(filters, orientation=filters.orientation or stated)
        fit = relevance.relevant(cosine, has_words, states_an_opinion=is_current and bool(stated))
        rows = meanings.rows.assign(relevance=fit, has_words=has_words).dropna()
    rows = rows[_passing(rows, filters)]
    return Found(rows.iloc[np.lexsort((rows["opinion"], -rows["relevance"]))], meanings, filters)


def _miner(domain: Domain) -> str | None:
    """This oprank's. Its vectors do not compare with an older one's."""
    from oprank.mining.review.miner import miner_version

    return domain.miner and miner_version(domain.settings.seeds)


def _with_the_words(session: Session, domain: Domain, wording: Wording) -> np.ndarray:
    """A feature's other names stand for it too."""
    groups, left = [], [*wording.words]
    for row in spellings_of(session.database, domain.name, wording.features):
        names = [plain_words(name) for name in (row.feature, *row.names[:_MOST_SPELLINGS])]
        if typed := [word for word in left if any([word] == name for name in names)]:
            groups.append([" ".join(name) for name in names])
            left.remove(typed[0])
    groups += [[word] for word in left]
    return numbers_of(opinions_with(session.database, groups, _MOST_BY_WORDS))


def _passing(rows: pd.DataFrame, filters: Filters) -> pd.Series[bool]:
    passes = pd.Series(True, rows.index)
    if filters.orientation:
        passes &= rows["sign"] == SIGNS[filters.orientation]
    if filters.since:
        passes &= rows["day"] >= filters.since.toordinal()
    if filters.until:
        passes &= rows["day"].between(1, filters.until.toordinal())
    return passes
