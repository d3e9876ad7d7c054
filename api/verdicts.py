"""The analyst's questions. Each counts a review once for each point or feature."""

from collections.abc import Callable, Sequence
from functools import partial

import pandas as pd

from oprank.analysis import trends
from oprank.analysis.comparison import comparison
from oprank.analysis.counting import count_by
from oprank.analysis.points import history as point_history
from oprank.analysis.priorities import priorities as by_cost
from oprank.arguments import Day, days_between, limit_of
from oprank.graph.features import ranked_features
from oprank.graph.mentions import months_of, read_mentions
from oprank.graph.verdicts import read_verdicts
from oprank.mining.domain.longevity import choose_period
from oprank.names import Scope, Topic, scope_of
from oprank.point_analysis import Leading
from oprank.records.choices import Counted, Period, Priority
from oprank.records.errors import InputError
from oprank.records.names import OVERALL
from oprank.records.verdicts import Verdicts
from oprank.session import Session
from oprank.topics import topic_called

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
    session: Session,
    domain: str | None,
    subject: str | None,
    of: Counted,
    by: Priority,
    top: int | None,
) -> pd.DataFrame:
    scope = scope_of(session, domain, subject)
    leading = Leading(session, scope, scope.subjects) if of == "points" else None
    if leading:
        table, rated = leading.priorities(), leading.mentions.reviews["rating"].count()
    else:
        found = _verdicts(session, scope)
        table, rated = by_cost(found), found.ratings["count"].sum()
    if by == "complaints":
        table = table.sort_values("negative", ascending=False, kind="stable")
    table = table.head(limit_of(top))
    coverage = leading.coverage(list(table["point"]))._asdict() if leading else {}
    return _finished(table, of=of, rated=int(rated), thumbs=scope.domain.thumbs, **coverage)


def compare(
    session: Session, subjects: Sequence[str], domain: str | None, of: Counted, top: int | None
) -> pd.DataFrame:
    names: list[str] = []
    for subject in subjects[: _MOST_SUBJECTS + 1]:
        scope = scope_of(session, domain, subject, warn=not names)
        domain = scope.domain.name
        names += [scope.subject] if scope.subject and scope.subject not in names else []
    if len(names) < 2 or len(subjects) > _MOST_SUBJECTS or domain is None:
        raise InputError(f"Name 2 to {_MOST_SUBJECTS} different subjects to compare.")

    if of == "points":
        key, table = "point", Leading(session, scope, names).comparison()
    else:
        features = [OVERALL, *_leading(session, domain, names, _FEATURES_TESTED)]
        key, table = "feature", comparison(read_verdicts(session.database, domain, names, features))
    rows = table.groupby(key, sort=False)
    table = table.assign(
        subject=pd.Categorical(table["subject"].astype(str), names),
        plain=(rows["mark"].transform("count") == 0) & (table[key] != OVERALL),
        place=rows.ngroup(),
    )[rows["reviews"].transform("sum") > 0]
    table = table.sort_values(["plain", "place", "subject"]).drop(columns=["plain", "place"])
    return _finished(table.head(limit_of(top) * len(names)), of=of, subjects=names)


def trend(
    session: Session,
    name: str | None,
    domain: str | None,
    subject: str | None,
    of: Counted,
    since: Day | None,
    period: Period | None,
    top: int | None,
) -> pd.DataFrame:
    scope = scope_of(session, domain, subject)
    if name is not None:
        if since:
            raise InputError("A date divides the whole list. Leave it or the name out.")
        return _history(session, scope, topic_called(session, scope, name, of), period)
    if period:
        raise InputError("A period applies to the history of one point or feature. Name it.")
    changes: Callable[[int], pd.DataFrame]
    if of == "points":
        leading = Leading(session, scope, scope.subjects)
        changes, months = leading.changes, leading.mentions.reviews["month"].dropna()
    else:
        found = _verdicts(session, scope)
        changes, months = partial(trends.changes, found), found.months
    first, _ = days_between(since, None)
    cut = first.year * 12 + first.month - 1 if first else trends.first_recent_month(months)
    if cut is None:
        session.reporter.notice("A trend needs dated reviews from two months or more.")
        return _finished(changes(0).head(0), of=of, since=None, before=None)
    return _finished(
        changes(cut).head(limit_of(top)),
        of=of,
        since=trends.month_name(cut),
        before=trends.month_name(cut - 1),
    )


def _history(session: Session, scope: Scope, topic: Topic, period: Period | None) -> pd.DataFrame:
    subjects = [topic.subject] if topic.subject else None
    place = session.database, scope.domain.name, subjects, [topic.name]
    history: Callable[[Period], pd.DataFrame]
    if topic.of == "features":
        rows = read_verdicts(*place).rows
        made, history = rows["month"], partial(trends.history, rows)
    else:
        mentions = read_mentions(*place)
        is_point = topic.of == "points"
        made = mentions.rows["month"] if is_point else months_of(session.database, topic.ids)
        history = partial(point_history, made, mentions.reviews["month"])
    months = [trends.month_name(month) for month in made.dropna().unique()]
    period = period or scope.domain.settings.period or choose_period(months)
    return _finished(history(period), **topic.as_attrs(), period=period)


def _verdicts(session: Session, scope: Scope, top: int = _FEATURES_TESTED) -> Verdicts:
    features = _leading(session, scope.domain.name, scope.subjects, top)
    return read_verdicts(session.database, scope.domain.name, scope.subjects, features)


def _leading(session: Session, domain: str, subjects: Sequence[str] | None, top: int) -> list[str]:
    rows = ranked_features(session.database, domain, subjects, top)
    return [row.feature for row in sorted(rows, key=lambda row: (-row.score, row.feature))]


def _finished(table: pd.DataFrame, **attrs: object) -> pd.DataFrame:
    names = table.select_dtypes("category").columns
    table = table.astype(dict.fromkeys(names, str)).reset_index(drop=True)
    table.attrs = dict(attrs.items())
    return table
