"""The ranked features, and why each is one."""

import pandas as pd

from oprank.analysis.counting import count_by
from oprank.arguments import limit_of
from oprank.filters import ReviewFilters
from oprank.frames import frame
from oprank.graph.features import (
    Ground,
    RankedFeature,
    grounds_of,
    ranked_candidates,
    ranked_features,
)
from oprank.names import feature_called, scope_of
from oprank.records.choices import Method
from oprank.records.errors import InputError
from oprank.records.matches import Filters
from oprank.records.opinion import SIGNS
from oprank.selection import Selection
from oprank.session import Session

# The family of tests is fixed, so that `top` cannot change what is marked.
_FEATURES_TESTED = 200


def features(
    session: Session,
    domain: str | None,
    subject: str | None,
    top: int | None,
    method: Method,
    filters: ReviewFilters,
) -> pd.DataFrame:
    scope = scope_of(session, domain, subject)
    selection, limit = Selection.of(session, scope, filters), limit_of(top)
    if method != "best":
        if selection.is_filtered:
            raise InputError("The papers' methods rank the whole domain, and take no filters.")
        place = session.database, scope.domain.name, scope.subject
        rows = ranked_candidates(*place, limit, baseline=method == "dp")
        return frame(rows, RankedFeature._fields)
    table = frame(_ranked(selection, limit), RankedFeature._fields)
    verdicts = selection.verdicts(list(table["feature"]))
    counts = count_by(verdicts.rows, "feature").reset_index(drop=True)
    return table.join(counts.rename(columns={sign: f"{sign}_reviews" for sign in SIGNS}))


def leading_features(selection: Selection, top: int = _FEATURES_TESTED) -> list[str]:
    rows = sorted(_ranked(selection, top), key=lambda row: (-row.score, row.feature))
    return [row.feature for row in rows]


def _ranked(selection: Selection, top: int) -> list[RankedFeature]:
    """With filters, a feature keeps the share of its score that its passing opinions are."""
    place = selection.session.database, selection.domain.name, selection.subjects
    if not selection.is_filtered:
        return ranked_features(*place, top)
    found = selection.opinions_by_feature()
    counts = found[list(SIGNS)]
    scores = found["each"] * counts.to_numpy().sum(axis=1)
    names = list(scores[scores > 0].nlargest(top).index)
    passing = dict(zip(names, counts.loc[names].to_numpy().tolist(), strict=True))
    ranked = (_with_only(row, passing[row.feature]) for row in ranked_features(*place, top, names))
    return sorted(ranked, key=lambda row: -row.score)


def _with_only(feature: RankedFeature, counts: list[int]) -> RankedFeature:
    share = sum(counts) / max(feature.positive + feature.negative + feature.neutral, 1)
    positive, negative, neutral = counts
    score = round(feature.score * share, 4)
    return feature._replace(score=score, positive=positive, negative=negative, neutral=neutral)


def why(
    session: Session,
    feature: str,
    domain: str | None,
    subject: str | None,
    top: int | None,
    filters: ReviewFilters,
) -> pd.DataFrame:
    scope = scope_of(session, domain, subject)
    name = scope.domain.name
    feature = feature_called(session, name, feature)
    among = Filters(subject=scope.subject, reviews=Selection.of(session, scope, filters).numbers)
    standing, grounds = grounds_of(session.database, name, among, feature, limit_of(top))
    table = frame(grounds, Ground._fields, feature=feature, **standing._asdict())
    return table.astype({"reviews": "Int64"})
