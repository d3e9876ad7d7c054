"""The reviews that pass the filters. Every count and list starts from here."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from oprank.analysis.segments import Codes, Condition, Flags, passing
from oprank.filters import ReviewFilters, days_between, stars_in
from oprank.graph.counts import Counts
from oprank.names import Scope, Topic
from oprank.records.columns import places_among
from oprank.records.domain import Domain
from oprank.records.field_table import MISSING, Field, places_in
from oprank.records.opinion import SIGNS
from oprank.records.verdicts import Mentions, Verdicts, whole_stars
from oprank.session import Session


class Selection:
    """Nothing is read until it is needed."""

    def __init__(
        self,
        session: Session,
        domain: Domain,
        subjects: Sequence[str] | None,
        filters: ReviewFilters,
    ) -> None:
        self.session, self.domain, self.subjects = session, domain, subjects
        self.counts = Counts(session.database, session.counts, domain, subjects)
        self.first_day, self.last_day = days_between(filters.get("since"), filters.get("until"))
        self._stars = stars_in(filters.get("rating"))
        self._conditions = [*map(Condition.parse, filters.get("where") or ())]

    @classmethod
    def of(cls, session: Session, scope: Scope, filters: ReviewFilters) -> Selection:
        return cls(session, scope.domain, scope.subjects, filters)

    @classmethod
    def around_since(
        cls, session: Session, scope: Scope, filters: ReviewFilters
    ) -> tuple[Selection, int | None]:
        """For setting recent reviews against earlier ones: `since` is the day that parts them."""
        first, _ = days_between(filters.get("since"), filters.get("until"))
        since = first.toordinal() if first else None
        return cls.of(session, scope, filters | {"since": None}), since

    @property
    def is_filtered(self) -> bool:
        return bool(self.first_day or self.last_day or self._stars or self._conditions)

    @cached_property
    def reviews(self) -> pd.DataFrame:
        """As `Counts.reviews`."""
        return self.counts.reviews()[self._passes]

    @cached_property
    def mined(self) -> pd.DataFrame:
        return self.reviews[self.reviews["mined"]]

    @cached_property
    def numbers(self) -> list[int] | None:
        """For a query to go by. None lets every review through."""
        return self.reviews["number"].tolist() if self.is_filtered else None

    def mentions(self, points: Sequence[str]) -> Mentions:
        return Mentions(self._with_reviews(self.counts.mentions(points)), self.mined)

    def verdicts(self, features: Sequence[str]) -> Verdicts:
        return Verdicts(self._with_reviews(self.counts.verdicts(features)), self.reviews)

    def opinions_by_feature(self) -> pd.DataFrame:
        """`Counts.feature_scores`, with the selected opinions of each orientation."""
        scores = self.counts.feature_scores()
        rows = self.counts.opinions()
        feature, signs = places_among(rows["feature"], scores.index), rows["sign"].to_numpy()
        is_kept = self._passes[rows["review"]] & (feature >= 0)
        counts = {
            name: np.bincount(feature[is_kept & (signs == sign)], minlength=len(scores))
            for name, sign in SIGNS.items()
        }
        return scores.assign(**counts)

    def saying(self, topic: Topic) -> pd.DataFrame:
        """A row for each review that speaks of it, with its `sign`."""
        if topic.of == "points":
            return self.mentions([topic.name]).rows
        if topic.found is None:
            return self.verdicts([topic.name]).rows
        found = topic.found
        rows = found.assign(
            review=places_in(self.counts.reviews()["number"], found["review"]),
            sign=np.sign(found.groupby("review")["sign"].transform("sum")),
        )
        # The best fit among the opinions that bear out the review's verdict.
        rows = rows.iloc[np.argsort((rows["sign"] != found["sign"]).to_numpy(), kind="stable")]
        return self._with_reviews(rows[rows["review"] != MISSING].drop_duplicates("review"))

    def codes(self, field: Field, reviews: pd.DataFrame) -> Codes:
        """The field's codes for some of the reviews."""
        codes: Codes = np.append(field.codes, MISSING)[self._field_places[reviews.index]]
        return codes

    @cached_property
    def _field_places(self) -> Codes:
        return places_in(self.counts.fields().numbers, self.counts.reviews()["number"])

    @cached_property
    def _passes(self) -> Flags:
        reviews = self.counts.reviews()
        passes = np.ones(len(reviews), bool)
        if self.first_day:
            passes &= reviews["day"].to_numpy() >= self.first_day.toordinal()
        if self.last_day:
            passes &= reviews["day"].to_numpy() <= self.last_day.toordinal()
        if self._stars:
            passes &= np.isin(whole_stars(reviews["rating"]), self._stars)
        by_field = defaultdict(list)
        for condition in self._conditions:
            by_field[self.counts.fields().called(condition.field).name].append(condition)
        for name, conditions in by_field.items():
            field = self.counts.fields().called(name)
            passes &= passing(field, conditions)[self.codes(field, reviews)]
        return passes

    def _with_reviews(self, rows: pd.DataFrame) -> pd.DataFrame:
        rows = rows[self._passes[rows["review"]]].reset_index(drop=True)
        facts = self.counts.reviews()[["subject", "day", "rating"]].take(rows["review"].to_numpy())
        return pd.concat([rows, facts.reset_index(drop=True)], axis=1)


def most_helpful_first(reviews: pd.DataFrame) -> pd.DataFrame:
    return reviews.sort_values(["helpful", "number"], ascending=[False, True])
