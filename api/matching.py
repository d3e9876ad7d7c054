"""The opinions that a query ranks, and how their authors stand to its reader."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from oprank.graph.counts import Counts
from oprank.graph.ranked import Ranked
from oprank.graph.readers import read_reader
from oprank.records.authors import Authors
from oprank.records.domain import Domain
from oprank.records.matches import Filters, Matches, Reader
from oprank.session import Session


def matches_on(
    session: Session, domain: Domain, features: Sequence[str], filters: Filters
) -> Matches:
    return ranked(session, domain).on_features(session.database, features, filters)


def matches_among(session: Session, domain: Domain, opinions: NDArray[np.uint64]) -> Matches:
    return ranked(session, domain).among(session.database, opinions)


def reader_of(session: Session, domain: Domain, user: str | None, authors: Sequence[str]) -> Reader:
    return (
        read_reader(session.database, ranked(session, domain), user, authors) if user else Reader()
    )


def ranked(session: Session, domain: Domain) -> Ranked:
    """People are judged by their reviews in every domain, so it holds until any of them changes."""
    domains = session.domains() | {domain.name: domain}
    counts = {n: Counts(session.database, session.counts, d, None) for n, d in domains.items()}

    def make() -> Ranked:
        return Ranked(counts[domain.name], Authors({n: c.reviews() for n, c in counts.items()}))

    state = tuple(one.counted for one in domains.values())
    return counts[domain.name].kept("ranked", make, given=state)
