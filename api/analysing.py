"""The analyst's questions. Each counts a review once for each feature that it speaks of.

The statistics are imported on use, because SciPy would slow every other command.
"""

from collections.abc import Sequence
from typing import Literal, get_args

import pandas as pd

from oprank.graph.verdicts import read_verdicts
from oprank.querying import Day, days_of
from oprank.records.domain import Period
from oprank.records.errors import InputError
from oprank.records.names import OVERALL
from oprank.records.verdicts import Verdicts
from oprank.session import Scope, Session, limit_of, one_of

type Priority = Literal["cost", "complaints"]

# The family of tests is fixed, so that `top` cannot change what is marked.
_FEATURES_TESTED = 200
_MOST_SUBJECTS = 8


class Analysing(Session):
    def verdicts(
        self, *, domain: str | None = None, subject: str | None = None, top: int | None = 20
    ) -> pd.DataFrame:
        """The ranked features, with the reviews that are for, against or undecided on each.

        `attrs` hold the `domain` and `subject` as the store names them.
        """
        from oprank.analysis.counting import count_by

        scope = self._scope(domain, subject)
        counts = count_by(self._verdicts(scope, top=limit_of(top)).rows, "feature")
        return _finished(counts.reset_index(), domain=scope.domain.name, subject=scope.subject)

    def priorities(
        self,
        *,
        domain: str | None = None,
        subject: str | None = None,
        by: Priority = "cost",
        top: int | None = 20,
    ) -> pd.DataFrame:
        """What to fix first: features by their complaints and the rating gap that goes with them.

        `gap` is how many stars lower the complaining reviews rate than the other reviews of the
        same subject: an association, not a cause. `marked` says that it is not noise, and `cost`
        is then `negative` times `gap_low`. `attrs` hold `rated`, the number of rated reviews.
        """
        from oprank.analysis.priorities import priorities

        one_of("The order", by, get_args(Priority.__value__))
        verdicts = self._verdicts(self._scope(domain, subject))
        table = priorities(verdicts)
        if by == "complaints":
            table = table.sort_values("negative", ascending=False, kind="stable")
        return _finished(table.head(limit_of(top)), rated=int(verdicts.ratings["count"].sum()))

    def compare(
        self, *subjects: str, domain: str | None = None, top: int | None = 15
    ) -> pd.DataFrame:
        """Subjects side by side: a row for each feature and subject.

        `mark` is `better` or `worse` where a subject's share of complaints differs from that of
        the others by more than noise. Marked features come first. `attrs` hold the `subjects`.
        """
        from oprank.analysis.comparison import comparison

        names: list[str] = []
        for subject in subjects[: _MOST_SUBJECTS + 1]:
            scope = self._scope(domain, subject, warn=not names)
            domain = scope.domain.name
            names += [scope.subject] if scope.subject and scope.subject not in names else []
        if len(names) < 2 or len(subjects) > _MOST_SUBJECTS or domain is None:
            raise InputError(f"Name 2 to {_MOST_SUBJECTS} different subjects to compare.")

        features = [OVERALL, *self._leading(domain, names, _FEATURES_TESTED)]
        table = comparison(read_verdicts(self._database, domain, names, features))
        by_feature = table.groupby("feature")
        table = table.assign(
            subject=pd.Categorical(table["subject"].astype(str), names),
            plain=(by_feature["mark"].transform("count") == 0) & (table["feature"] != OVERALL),
        )[by_feature["reviews"].transform("sum") > 0]
        table = table.sort_values(["plain", "feature", "subject"]).drop(columns="plain")
        return _finished(table.head(limit_of(top) * len(names)), subjects=names)

    def trend(
        self,
        feature: str | None = None,
        *,
        domain: str | None = None,
        subject: str | None = None,
        since: Day | None = None,
        period: Period | None = None,
        top: int | None = 20,
    ) -> pd.DataFrame:
        """One feature's verdicts period by period or, without one, which are getting worse.

        For the latter, `change` is how far the share of complaints moved within subjects from
        before the month of `since` to after, and `mark` is `worse` or `better` unless that may be
        noise. By default about the newest third is recent. `attrs` hold `since` and `before`, the
        months on either side of the cut; for one feature they hold `feature` and `period`.
        """
        from oprank.analysis import trends

        scope = self._scope(domain, subject)
        if feature is not None:
            if since:
                raise InputError("--since divides the list of all features. Leave one of them out.")
            return self._history(scope, self._feature(scope.domain.name, feature), period)
        if period:
            raise InputError("--period applies to one feature's history. Name the feature.")
        verdicts = self._verdicts(scope)
        first = days_of(since)[0] if since else None
        cut = first.year * 12 + first.month - 1 if first else trends.first_recent_month(verdicts)
        if cut is None:
            self._reporter.notice("A trend needs dated reviews from two months or more.")
            return _finished(trends.changes(verdicts, 0).head(0), since=None, before=None)
        return _finished(
            trends.changes(verdicts, cut).head(limit_of(top)),
            since=trends.month_name(cut),
            before=trends.month_name(cut - 1),
        )

    def _history(self, scope: Scope, feature: str, period: Period | None) -> pd.DataFrame:
        from oprank.analysis.trends import history, month_name
        from oprank.mining.longevity import choose_period

        subjects = [scope.subject] if scope.subject else None
        rows = read_verdicts(self._database, scope.domain.name, subjects, [feature]).rows
        months = [month_name(month) for month in rows["month"].dropna().unique()]
        period = period or scope.domain.settings.period or choose_period(months)
        one_of("The period", period, get_args(Period.__value__))
        return _finished(history(rows, period), feature=feature, period=period)

    def _verdicts(self, scope: Scope, top: int = _FEATURES_TESTED) -> Verdicts:
        domain, subjects = scope.domain.name, [scope.subject] if scope.subject else None
        return read_verdicts(self._database, domain, subjects, self._leading(domain, subjects, top))

    def _leading(self, domain: str, subjects: Sequence[str] | None, top: int) -> list[str]:
        query = "analysis/leading_of_subjects" if subjects else "analysis/leading"
        found = self._database.read_one(query, domain=domain, subjects=subjects, top=top)
        return list(found["features"])


def _finished(table: pd.DataFrame, **attrs: object) -> pd.DataFrame:
    names = table.columns.intersection(["feature", "subject"])
    table = table.astype(dict.fromkeys(names, str)).reset_index(drop=True)
    table.attrs = dict(attrs.items())
    return table
