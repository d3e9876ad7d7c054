"""Putting matches in order for one reader, and the rows that show them."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from oprank.graph.matches import count_users, read_page
from oprank.matching import reader_of
from oprank.ranking import factors
from oprank.ranking.factors import FACTORS
from oprank.ranking.function import function_of
from oprank.ranking.order import Order, Orderer, as_judged
from oprank.ranking.reasons import reason
from oprank.records.domain import Domain
from oprank.records.frames import Record
from oprank.records.matches import Floats, Matches, Reader
from oprank.session import Session

type Reordering = Callable[[Order, Reader], Order]


@dataclass(frozen=True, slots=True)
class Ranker:
    session: Session
    domain: Domain
    user: str | None
    judged: Mapping[str, int]  # by opinion, for this query
    explain: bool

    def rank(
        self, matches: Matches, top: int, reorder: Reordering | None = None
    ) -> tuple[list[Record], list[str]]:
        """The first rows, and the factors in use that had nothing to go on for any match."""
        database, domain = self.session.database, self.domain
        reader = reader_of(self.session, domain, self.user, matches.authors[1])
        personal = factors.personal_values(matches, reader, domain.sentences)
        strengths = factors.strengths(matches, personal, domain.usual_change)
        function, scaled = function_of(domain), factors.scale(strengths)
        order = Orderer(matches).by(function.scores(scaled))
        if reorder and len(matches):
            order = reorder(order, reader)
        order = as_judged(order, matches, self.judged)

        shown = order.rows[:top]
        page = matches.take(shown)
        users = count_users(database) if self.explain else 0
        raw = factors.raw_values(page, {name: v[shown] for name, v in personal.items()}, users)
        shares, details = function.shares(scaled[shown]), read_page(database, page.id.tolist())
        rows = []
        for place, row in enumerate(shown):
            values = {name: float(column[place]) for name, column in raw.items()}
            judged = self.judged.get(page.id[place])
            if detail := details.get(page.id[place]):
                facts = {n: getattr(page, n)[place] for n in ("subject", "orientation", "feature")}
                facts |= {
                    "author": page.author[place] or None,
                    "score": round(float(order.scores[row]), 6),
                    "reason": reason(values, _by_factor(strengths[row]), reader, judged),
                    "factors": _explanation(values, shares[place], order.discounts[row]),
                }
                rows.append(detail._asdict() | facts)
        is_unknown = np.isnan(strengths).all(axis=0) & (function.proportions > 0) & bool(matches)
        return rows, [name for name, unknown in zip(FACTORS, is_unknown, strict=True) if unknown]


def _by_factor(values: Iterable[float]) -> dict[str, float]:
    return dict(zip(FACTORS, map(float, values), strict=True))


def _explanation(raw: dict[str, float], shares: Floats, discount: float) -> Record:
    values: Record = {name: value if math.isfinite(value) else None for name, value in raw.items()}
    for name in ("experience", "distance", "detail"):
        values[name] = None if values[name] is None else int(values[name])
    return values | {"shares": _by_factor(shares), "repeat_discount": float(discount)}
