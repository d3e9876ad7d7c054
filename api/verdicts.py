"""The analyst's questions. Each counts a review once for each feature that it speaks of."""

from collections.abc import Sequence

import pandas as pd

from oprank.analysis import trends
from oprank.analysis.comparison import comparison
from oprank.analysis.counting import count_by
from oprank.analysis.priorities import priorities as by_cost
from oprank.arguments import Day, days_between, limit_of
from oprank.graph.features import ranked_features
from oprank.graph.verdicts import read_verdicts
from oprank.mining.domain.longevity import choose_period
from oprank.names import Scope, feature_called, scope_of
from oprank.records.choices import Period, Priority
from oprank.records.errors import InputError
from oprank.records.names import OVERALL
from oprank.records.verdicts import Verdicts
from oprank.session import Session

# The family of tests is fixed, so that `top` cannot change what is marked.
_FEATURES_TESTED = 200
_MOST_SUBJECTS = 8


def verdicts(
    session: Session, domain: str | None, subject: str | None, top: int | None
) -> pd.DataFrame:
    scope = scope_of(session, domain, subject)
    counts = count_by(_verdicts(session, scope, top=limit_of(top)).rows, "feature")
    return _finished(counts.reset_index(), domain=scope.domain.name, subject=scope.subject)


def priorities(
    session: Session, domain: str | None, subject: str | None, by: Priority, top: int | None
) -> pd.DataFrame:
    scope = scope_of(session, domain, subject)
    found = _verdicts(session, scope)
    table = by_cost(found)
    if by == "complaints":
        table = table.sort_values("negative", ascending=False, kind="stable")
    rated = int(found.ratings["count"].sum())
    return _finished(table.head(limit_of(top)), rated=rated, thumbs=scope.domain.thumbs)


def compare(
    session: Session, subjects: Sequence[str], domain: str | None, top: int | None
) -> pd.DataFrame:
    names: list[str] = []
    for subject in subjects[: _MOST_SUBJECTS + 1]:
        scope = scope_of(session, domain, subject, warn=not names)
        domain = scope.domain.name
        names += [scope.subject] if scope.subject and scope.subject not in names else []
    if len(names) < 2 or len(subjects) > _MOST_SUBJECTS or domain is None:
        raise InputError(f"Name 2 to {_MOST_SUBJECTS} different subjects to compare.")

    features = [OVERALL, *_leading(session, domain, names, _FEATURES_TESTED)]
    table = comparison(read_verdicts(session.database, domain, names, features))
    by_feature = table.groupby("feature")
    table = table.assign(
        subject=pd.Categorical(table["subject"].astype(str), names),
        plain=(by_feature["mark"].transform("count") == 0) & (table["feature"] != OVERALL),
    )[by_feature["reviews"].transform("sum") > 0]
    table = table.sort_values(["plain", "feature", "subject"]).drop(columns="plain")
    return _finished(table.head(limit_of(top) * len(names)), subjects=names)


def trend(
    session: Session,
    feature: str | None,
    domain: str | None,
    subject: str | None,
    since: Day | None,
    period: Period | None,
    top: int | None,
) -> pd.DataFrame:
    scope = scope_of(session, domain, subject)
    if feature is not None:
        if since:
            raise InputError(
                "A date divides the list of all features. Leave it or the feature out."
            )
        return _history(session, scope, feature_called(session, scope.domain.name, feature), period)
    if period:
        raise InputError("A period applies to one feature's history. Name the feature.")
    found = _verdicts(session, scope)
    first, _ = days_between(since, None)
    cut = first.year * 12 + first.month - 1 if first else trends.first_recent_month(found)
    if cut is None:
        session.reporter.notice("A trend needs dated reviews from two months or more.")
        return _finished(trends.changes(found, 0).head(0), since=None, before=None)
    return _finished(
        trends.changes(found, cut).head(limit_of(top)),
        since=trends.month_name(cut),
        before=trends.month_name(cut - 1),
    )


def _history(session: Session, scope: Scope, feature: str, period: Period | None) -> pd.DataFrame:
    rows = read_verdicts(session.database, scope.domain.name, scope.subjects, [feature]).rows
    months = [trends.month_name(month) for month in rows["month"].dropna().unique()]
    period = period or scope.domain.settings.period or choose_period(months)
    return _finished(trends.history(rows, period), feature=feature, period=period)


def _verdicts(session: Session, scope: Scope, top: int = _FEATURES_TESTED) -> Verdicts:
    features = _leading(session, scope.domain.name, scope.subjects, top)
    return read_verdicts(session.database, scope.domain.name, scope.subjects, features)


def _leading(session: Session, domain: str, subjects: Sequence[str] | None, top: int) -> list[str]:
    rows = ranked_features(session.database, domain, subjects, top)
    return [row.feature for row in sorted(rows, key=lambda row: (-row.score, row.feature))]


def _finished(table: pd.DataFrame, **attrs: object) -> pd.DataFrame:
    names = table.columns.intersection(["feature", "subject"])
    table = table.astype(dict.fromkeys(names, str)).reset_index(drop=True)
    table.attrs = dict(attrs.items())
    return table
