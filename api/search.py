"""Ranking the opinions on a feature for one reader."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from oprank.arguments import Day, days_between, limit_of
from oprank.frames import frame
from oprank.graph.features import meanings, means_the_product
from oprank.graph.matches import count_users, read_matches, read_page, read_reader
from oprank.names import person_called, scope_of, unknown_feature
from oprank.ranking import factors
from oprank.ranking.factors import FACTORS
from oprank.ranking.function import RankingFunction, function_of
from oprank.ranking.order import Orderer
from oprank.ranking.reasons import reason
from oprank.ranking.wording import Wording, possible_terms, read_wording
from oprank.records.choices import Orientation
from oprank.records.domain import Domain
from oprank.records.frames import Record
from oprank.records.matches import Filters, Floats, Matches, Reader
from oprank.records.names import OVERALL, term_of
from oprank.session import Session

_COLUMNS = (
    "id", "author", "date", "site", "sentence", "subject", "orientation", "feature", "score",
    "author_name", "reason", "kind", "phrase",
)  # fmt: skip
_SPAN_COLUMNS = (
    "review", "review_key", "sentence_start", "start", "end", "opinion_words",
    "opinion_word_starts", "in_title",
)  # fmt: skip


def query(
    session: Session,
    text: str,
    domain: str | None = None,
    subject: str | None = None,
    *,
    user: str | None = None,
    orientation: Orientation | None = None,
    since: Day | None = None,
    until: Day | None = None,
    top: int | None = 10,
    explain: bool = False,
    include_own: bool = False,
    spans: bool = False,
) -> pd.DataFrame:
    first, last = days_between(since, until)
    found, subject = scope_of(session, domain, subject)
    user = None if user is None else person_called(session, user)
    filters = Filters(
        subject=subject,
        orientation=orientation,
        since=first,
        until=last,
        except_author=None if include_own else user,
    )

    matches = _matches(session, found, text, filters)
    reader = read_reader(session.database, user, set(matches.author)) if user else Reader()
    personal = factors.personal_values(matches.author, reader)
    strengths = factors.strengths(matches, personal, found.usual_change)
    function, scaled = function_of(found), factors.scale(strengths)
    order = Orderer(matches).by(function.scores(scaled))

    shown = order.rows[: limit_of(top)]
    page = matches.take(shown)
    users = count_users(session.database) if explain else 0
    raw = factors.raw_values(page, {name: v[shown] for name, v in personal.items()}, users)
    shares = function.shares(scaled[shown])
    details = read_page(session.database, page.id.tolist())
    rows = []
    for place, row in enumerate(shown):
        values = {name: float(column[place]) for name, column in raw.items()}
        if detail := details.get(page.id[place]):
            rows.append(
                detail._asdict()
                | {
                    name: getattr(page, name)[place]
                    for name in ("subject", "orientation", "feature")
                }
                | {
                    "author": page.author[place] or None,
                    "score": round(float(order.scores[row]), 6),
                    "reason": reason(values, _by_factor(strengths[row]), reader),
                    "factors": _explanation(values, shares[place], order.discounts[row]),
                }
            )
    columns = _COLUMNS + _SPAN_COLUMNS * spans + ("factors",) * explain
    return frame(rows, columns, matches=len(matches), unknown_factors=_unknown(strengths, function))


def wording_of(session: Session, domain: str, query: str) -> Wording:
    return read_wording(query, meanings(session.database, domain, possible_terms(query)))


def _matches(session: Session, domain: Domain, query: str, filters: Filters) -> Matches:
    wording = wording_of(session, domain.name, query)
    if not wording.features:
        raise unknown_feature(session, domain.name, query)
    if wording.orientation and not filters.orientation:
        filters = replace(filters, orientation=wording.orientation)
    if wording.orientation or wording.ignored or len(wording.features) > 1:
        ignored = f", leaving out {', '.join(wording.ignored)}" if wording.ignored else ""
        session.reporter.notice(
            f"Showing {filters.orientation or 'all'} opinions on "
            f"{', '.join(wording.features)}{ignored}."
        )
    matches = read_matches(session.database, domain, wording.features, filters)
    if len(matches):
        return matches
    if means_the_product(session.database, domain.name, filters.subject, term_of(query)):
        session.reporter.notice(f"{query!r} is the product itself: showing {OVERALL}.")
        return read_matches(session.database, domain, [OVERALL], filters)
    return matches


def _by_factor(values: Iterable[float]) -> dict[str, float]:
    return dict(zip(FACTORS, map(float, values), strict=True))


def _explanation(raw: dict[str, float], shares: Floats, discount: float) -> Record:
    values: Record = {name: value if math.isfinite(value) else None for name, value in raw.items()}
    for name in ("experience", "distance", "detail"):
        values[name] = None if values[name] is None else int(values[name])
    return values | {"shares": _by_factor(shares), "repeat_discount": float(discount)}


def _unknown(strengths: Floats, function: RankingFunction) -> list[str]:
    """The factors in use that had nothing to go on for any match."""
    unknown = np.isnan(strengths).all(axis=0) & (len(strengths) > 0) & (function.proportions > 0)
    return [name for name, is_unknown in zip(FACTORS, unknown, strict=True) if is_unknown]
