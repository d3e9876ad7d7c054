"""The opinions that match a query in any words, or that names no topic."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from oprank.asking import Asked, read_alone
from oprank.graph.counts import Counts
from oprank.graph.features import spellings_of
from oprank.graph.words import opinions_with
from oprank.matching import ranked
from oprank.ranking import relevance
from oprank.ranking.wording import Wording, plain_words
from oprank.records.choices import Orientation
from oprank.records.columns import ids_of, numbers_of
from oprank.records.domain import Domain
from oprank.records.matches import Filters
from oprank.records.meanings import Meanings
from oprank.records.opinion import SIGNS
from oprank.records.opposites import barred, poles_of
from oprank.records.points import Meaning
from oprank.session import Session

_MOST_BY_WORDS = 200_000
_MOST_SPELLINGS = 20
# The tagger takes many a bare phrase, such as "open world", for praise.
_SURE: dict[Orientation | None, float] = {"positive": 0.95, "negative": 0.7}


class Found(NamedTuple):
    """`rows` are those of `meanings`, the best first, with `relevance` and how they `matched`."""

    rows: pd.DataFrame
    related: pd.DataFrame  # to be shown, but never counted
    meanings: Meanings
    filters: Filters  # with the sign that the query's meaning has

    @property
    def ids(self) -> list[str]:
        return ids_of(self.rows["opinion"].to_numpy())


def find(
    session: Session,
    domain: Domain,
    asked: Asked,
    filters: Filters,
    known: np.ndarray | None = None,
) -> Found:
    """If the matches are `known`, by their numbers, it only looks for what is related."""
    subjects, wording = [filters.subject] if filters.subject else None, asked.wording
    counts = Counts(session.database, session.counts, domain, subjects)
    filters = replace(filters, orientation=filters.orientation or wording.orientation)
    if asked.is_open:
        meanings = counts.meanings()
        rows = meanings.rows[_passing(session, domain, meanings.rows, filters)]
        rows = rows.assign(relevance=rows["is_particular"] * 1.0, matched=None)
        return Found(_best_first(rows), rows.iloc[:0], meanings, filters)

    with ThreadPoolExecutor() as pool:
        stored = pool.submit(counts.meanings)
        worded = pool.submit(_with_the_words, session, domain, wording)
        meaning, meanings = read_alone(wording.gist), stored.result()
        has_meaning = domain.miner == _miner(domain) and _says_something(meaning)
        cosine = relevance.cosines(meanings, meaning.vector) * has_meaning
        has_words = meanings.rows["opinion"].isin(worded.result()).to_numpy()
    cosine[barred(meanings.rows["poles"].to_numpy(), poles_of([wording.gist]))[:, 0]] = 0
    stated = None if wording.is_neutral else _sure_sign(meaning)
    filters = replace(filters, orientation=filters.orientation or stated)
    fit = relevance.relevant(cosine, has_words, states_an_opinion=has_meaning and bool(stated))
    passes = _passing(session, domain, meanings.rows, filters)
    is_match = ~np.isnan(fit) if known is None else meanings.rows["opinion"].isin(known)
    places = np.flatnonzero(passes & is_match)
    how = np.where(has_words[places], "words", "meaning")
    rows = meanings.rows.iloc[places].assign(relevance=fit[places], matched=how)
    others = pd.Series(np.fmax(fit, cosine))[passes & ~is_match]
    near = relevance.related(others, len(rows), for_features=asked.is_for_features)
    related = meanings.rows.loc[near.index].assign(relevance=near, matched="related")
    return Found(_best_first(rows), related, meanings, filters)


def _best_first(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.iloc[np.lexsort((rows["opinion"], -rows["relevance"]))]


def _sure_sign(meaning: Meaning) -> Orientation | None:
    sureness = max(meaning.kinds.values(), default=0)
    return meaning.orientation if sureness >= _SURE.get(meaning.orientation, 0) else None


def _says_something(meaning: Meaning) -> bool:
    """Gibberish lies where bare verdicts do, and would match them all."""
    from oprank.mining.domain.points.vagueness import MOST_LIKE_NOTHING, nothing_in_particular

    return bool(meaning.vector @ nothing_in_particular(read_alone) < MOST_LIKE_NOTHING)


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


def _passing(
    session: Session, domain: Domain, rows: pd.DataFrame, filters: Filters
) -> pd.Series[bool]:
    passes = rows["is_counted"].copy()
    if filters.orientation:
        passes &= rows["sign"] == SIGNS[filters.orientation]
    if filters.reviews is not None:
        passes &= rows["review"].isin(filters.reviews)
    if filters.except_author:
        passes &= ~rows["review"].isin(ranked(session, domain).reviews_by(filters.except_author))
    return passes
