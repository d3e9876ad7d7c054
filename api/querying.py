"""Ranking the opinions on a feature for one reader."""

import datetime
import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from oprank.graph.database import Row
from oprank.graph.matches import read_matches, read_page, read_reader
from oprank.graph.store import Domain
from oprank.ranking import factors
from oprank.ranking.factors import FACTORS
from oprank.ranking.function import DEFAULT_FUNCTION, RankingFunction
from oprank.ranking.order import Orderer
from oprank.ranking.reasons import reason
from oprank.ranking.wording import Wording, possible_terms, read_wording
from oprank.records.errors import InputError
from oprank.records.matches import Filters, Floats, Matches, Reader
from oprank.records.names import OVERALL
from oprank.records.opinion import ORIENTATIONS, Orientation
from oprank.session import Session, frame, limit_of, one_of

type Day = datetime.date | str

_LONGEST_QUERY = 200
_COLUMNS = (
    "id", "author", "date", "site", "sentence", "subject", "orientation", "feature", "score",
    "author_name", "reason",
)  # fmt: skip
_SPAN_COLUMNS = (
    "review", "review_key", "sentence_start", "start", "end", "opinion_words",
    "opinion_word_starts",
)  # fmt: skip


class Querying(Session):
    def query(
        self,
        feature: str,
        *,
        domain: str | None = None,
        user: str | None = None,
        subject: str | None = None,
        orientation: Orientation | None = None,
        since: Day | None = None,
        until: Day | None = None,
        top: int | None = 10,
        explain: bool = False,
        include_own: bool = False,
        spans: bool = False,
    ) -> pd.DataFrame:
        """The best of all opinions on a feature and its hyponyms, for `user` if one is given.

        `feature` is any of its names, or a few words ("battery problems"). `since` and `until`
        are inclusive, and may be a year or a month. `explain` adds each factor's raw value and
        share, and `spans` where the target and opinion words are in the review. The frame's
        `attrs` hold `matches`, the number ranked, and `unknown_factors`.
        """
        limit = limit_of(top)
        filters = Filters(
            orientation=orientation and one_of("The orientation", orientation, ORIENTATIONS),
            since=days_of(since)[0] if since else None,
            until=days_of(until)[1] if until else None,
        )
        if filters.since and filters.until and filters.since > filters.until:
            raise InputError(f"--since {since} is after --until {until}. Swap them.")
        found, subject = self._scope(domain, subject)
        user = None if user is None else self._person(user)
        filters = replace(filters, subject=subject, except_author=None if include_own else user)

        matches = self._matches(found, feature, filters)
        reader = read_reader(self._database, user, set(matches.author)) if user else Reader()
        personal = factors.personal_values(matches.author, reader)
        strengths = factors.strengths(matches, personal, found.usual_change)
        function, scaled = function_of(found), factors.scale(strengths)
        order = Orderer(matches).by(function.scores(scaled))

        shown = order.rows[:limit]
        page = matches.take(shown)
        users = self._database.read_one("rank/count_users")["users"] if explain else 0
        raw = factors.raw_values(page, {name: v[shown] for name, v in personal.items()}, users)
        shares = function.shares(scaled[shown])
        details = read_page(self._database, page.id.tolist())
        rows = []
        for place, row in enumerate(shown):
            values = {name: float(column[place]) for name, column in raw.items()}
            if detail := details.get(page.id[place]):
                rows.append(
                    detail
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
        table = frame(rows, _COLUMNS + _SPAN_COLUMNS * spans + ("factors",) * explain)
        table.attrs = {"matches": len(matches), "unknown_factors": _unknown(strengths, function)}
        return table

    def _wording(self, domain: str, query: str) -> Wording:
        if len(query) > _LONGEST_QUERY:
            raise InputError(f"A query may have {_LONGEST_QUERY} characters at most.")
        return read_wording(query, self._meanings(domain, possible_terms(query)))

    def _matches(self, domain: Domain, query: str, filters: Filters) -> Matches:
        wording = self._wording(domain.name, query)
        if not wording.features:
            raise self._unknown_feature(domain.name, query)
        if wording.orientation and not filters.orientation:
            filters = replace(filters, orientation=wording.orientation)
        if wording.orientation or wording.ignored or len(wording.features) > 1:
            ignored = f", leaving out {', '.join(wording.ignored)}" if wording.ignored else ""
            self._reporter.notice(
                f"Showing {filters.orientation or 'all'} opinions on "
                f"{', '.join(wording.features)}{ignored}."
            )
        matches = read_matches(self._database, domain, wording.features, filters)
        if len(matches):
            return matches
        scope = {"domain": domain.name, "subject": filters.subject}
        if self._database.read_one("read/own_term", **scope, terms=possible_terms(query)[:1])[
            "own"
        ]:
            self._reporter.notice(f"{query!r} is the product itself: showing {OVERALL}.")
            return read_matches(self._database, domain, [OVERALL], filters)
        return matches


def function_of(domain: Domain) -> RankingFunction:
    return RankingFunction.from_json(domain.ranking[-1]) if domain.ranking else DEFAULT_FUNCTION


def days_of(day: Day) -> tuple[datetime.date, datetime.date]:
    """The first and last day of a year, a month or a day."""
    text = day.strip() if isinstance(day, str) else day.isoformat()[:10]
    try:
        # Year first only: 01/02/2024 means two different days.
        first = pd.to_datetime(text, format="ISO8601")
        unit = {4: "Y", 6: "M", 7: "M"}.get(len(text), "D")
        return first.date(), first.to_period(unit).end_time.date()
    except (ValueError, AttributeError) as error:
        raise InputError(f"Write a date as 2024-03-31, 2024-03 or 2024, not {day!r}.") from error


def _by_factor(values: Iterable[float]) -> dict[str, float]:
    return dict(zip(FACTORS, map(float, values), strict=True))


def _explanation(raw: dict[str, float], shares: Floats, discount: float) -> Row:
    values: Row = {name: value if math.isfinite(value) else None for name, value in raw.items()}
    for name in ("experience", "distance", "detail"):
        values[name] = None if values[name] is None else int(values[name])
    return values | {"shares": _by_factor(shares), "repeat_discount": float(discount)}


def _unknown(strengths: Floats, function: RankingFunction) -> list[str]:
    """The factors in use that had nothing to go on for any match."""
    unknown = np.isnan(strengths).all(axis=0) & (len(strengths) > 0) & (function.proportions > 0)
    return [name for name, is_unknown in zip(FACTORS, unknown, strict=True) if is_unknown]
