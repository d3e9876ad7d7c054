"""Reading the packs that every count and search is made from, and keeping them while they hold."""

from collections.abc import Callable, Sequence
from typing import cast

import numpy as np
import pandas as pd

from oprank.graph.database import Database
from oprank.graph.features import scores_for_an_opinion
from oprank.graph.packing import unpack_json
from oprank.graph.packs import HUNDREDTHS, Packs, find_packs
from oprank.graph.points import read_points
from oprank.graph.statements import read_one
from oprank.records.columns import codes_of, names_at, places_among
from oprank.records.domain import Domain
from oprank.records.field_table import FieldTable, places_in
from oprank.records.meanings import Meanings
from oprank.records.points import VECTOR_LENGTH, Point
from oprank.records.recent import Recent

_TABLES_KEPT = 40

type _Kept = Recent[object, tuple[object, object]]


class CountCache:
    """The tables that were last used, of each domain as it now is."""

    def __init__(self) -> None:
        self._domains: dict[str, tuple[str | None, _Kept, _Kept]] = {}

    def of(self, domain: Domain, *, is_whole: bool) -> _Kept:
        """A whole domain's are slow to read again, so subjects' tables never push them out."""
        kept = self._domains.get(domain.name)
        if not kept or kept[0] != domain.counted:
            kept = domain.counted, Recent(_TABLES_KEPT), Recent(_TABLES_KEPT)
            self._domains[domain.name] = kept
        return kept[1] if is_whole else kept[2]


class Counts:
    """Of some subjects, or of a whole domain. A `review` in a row is a place in `reviews`."""

    def __init__(
        self, database: Database, cache: CountCache, domain: Domain, subjects: Sequence[str] | None
    ) -> None:
        self.database, self.domain, self._cache = database, domain, cache
        self._subjects = tuple(sorted(set(subjects))) if subjects else None
        self._values: dict[object, object] = {}
        self._has_changed = domain.counted is None

    def points(self) -> list[Point]:
        """All of the domain's, those that most reviews make first."""
        return self.kept("points", lambda: read_points(self.database, self.domain.name), whole=True)

    def feature_scores(self) -> pd.DataFrame:
        """By the name of each listed feature, its score for `each` opinion."""

        def read() -> pd.DataFrame:
            scores = scores_for_an_opinion(self.database, self.domain.name, self._subjects)
            return pd.DataFrame({"each": pd.Series(scores, dtype=float)}).sort_index()

        return self.kept("feature scores", read)

    def reviews(self) -> pd.DataFrame:
        """`number, subject, author, day, rating, helpful, votes, length, mined`.

        An unknown day, rating or number of `votes` is NaN, and unknown `helpful` ones are 0.
        """

        def read() -> pd.DataFrame:
            packs = self.packs("reviews")
            rows = packs.unpack("reviews").drop(columns="rank")
            rows = rows.assign(
                subject=packs.subjects(),
                day=np.where(rows["day"], rows["day"], np.nan),
                rating=np.where(rows["rating"], rows["rating"] / HUNDREDTHS, np.nan),
                helpful=rows["votes"].clip(0),
                votes=np.where(rows["votes"] >= 0, rows["votes"], np.nan),
            )
            order = np.lexsort((rows["number"], codes_of(rows["subject"])))
            return rows.iloc[order].reset_index(drop=True)

        return self.kept("reviews", read)

    def fields(self) -> FieldTable:
        """Of the whole domain, so that a name or a value means the same for every subject."""

        def read() -> FieldTable:
            whole = Counts(self.database, self._cache, self.domain, None)
            return FieldTable(map(unpack_json, whole.packs("fields").take("fields")))

        return self.kept("fields", read, whole=True)

    def opinions(self) -> pd.DataFrame:
        """`opinion, review, sign, feature, point`, and how well each `fit`s that point."""

        def read() -> pd.DataFrame:
            rows = self.counted(self.packs("ids", "links").unpack("ids", "links"))
            # A user's choice is neither the most typical of its point nor the least.
            rows["fit"] = rows["fit"].mask(rows["is_corrected"], HUNDREDTHS // 2)
            return rows[["opinion", "review", "sign", "feature", "point", "fit"]]

        return self.kept("opinions", read)

    def meanings(self) -> Meanings:
        def read() -> Meanings:
            packs = self.packs("ids", "links", "meanings", "vectors")
            rows = packs.unpack("ids", "links", "meanings")
            vectors = [np.frombuffer(packed, np.int8) for packed in packs.take("vectors") or [b""]]
            parts = [part.reshape(-1, VECTOR_LENGTH) for part in vectors]
            kept = rows[["opinion", "review", "sign", "point", "poles", "is_particular"]]
            return Meanings(
                kept.assign(is_counted=rows["feature"] != ""), parts, rows["length"].to_numpy()
            )

        return self.kept("meanings", read)

    def mentions(self, points: Sequence[str]) -> pd.DataFrame:
        """For each review and point: its `sign`, and its most typical `opinion` with its `fit`."""
        rows = self.kept("mentions", self._mentions)
        point = places_among(rows["point"], points)
        names = pd.Categorical.from_codes(point[point >= 0], pd.Index(points, dtype=str))
        return rows[point >= 0].assign(point=names)

    def verdicts(self, features: Sequence[str]) -> pd.DataFrame:
        """For each review and feature, with its hyponyms, the `sign` of the sum of its opinions."""
        return self.kept(tuple(features), lambda: self._rolled_up(features))

    def packs(self, *tables: str) -> Packs:
        place = self.database, self.domain.name
        return Packs(*place, tables, find_packs(*place, self._subjects))

    def counted(self, rows: pd.DataFrame) -> pd.DataFrame:
        """With places for the reviews' numbers, and without what is dropped or not yet linked."""
        rows["review"] = places_in(self.reviews()["number"], rows["review"])
        is_counted = (rows["review"] >= 0) & (rows["feature"] != "")
        return rows if is_counted.all() else rows[is_counted].reset_index(drop=True)

    def kept[Value](
        self, name: object, make: Callable[[], Value], *, whole: bool = False, given: object = None
    ) -> Value:
        """It is made again if what is `given` differs, or the domain has changed."""
        key = name, None if whole else self._subjects
        cache = self._cache.of(self.domain, is_whole=key[1] is None)
        if name not in self._values and not self._has_changed:
            made_for, value = cache.get(key) or (None, None)
            self._values[name] = value if made_for == given else None
        if self._values.get(name) is None:
            self._values[name] = make()
            state = read_one(self.database, "counts/state", domain=self.domain.name)
            self._has_changed |= state["counted"] != self.domain.counted
            if not self._has_changed:
                cache.keep(key, (given, self._values[name]))
        return cast(Value, self._values[name])

    def _mentions(self) -> pd.DataFrame:
        rows = self.opinions().drop(columns="feature")
        rows = rows[rows["point"] != ""]
        points = len(rows["point"].cat.categories)
        pair, distinct = pd.factorize(rows["review"].to_numpy() * points + codes_of(rows["point"]))
        typical, order = (
            np.empty(len(distinct), np.intp),
            np.lexsort((rows["opinion"], rows["fit"])),
        )
        typical[pair[order]] = order
        sign = np.sign(np.bincount(pair, rows["sign"])).astype(np.int8)
        return rows.iloc[typical].assign(sign=sign)

    def _rolled_up(self, features: Sequence[str]) -> pd.DataFrame:
        wanted = pd.Index(features, dtype=str)
        asked = {"domain": self.domain.name, "features": list(features)}
        family = pd.DataFrame(read_one(self.database, "read/families", **asked))
        member, members = pd.factorize(family["member"])
        own = self.opinions()
        own = own[["review", "sign"]].assign(member=places_among(own["feature"], members))
        broader = {"member": member, "feature": wanted.get_indexer(pd.Index(family["feature"]))}
        rows = own[own["member"] >= 0].merge(pd.DataFrame(broader))
        verdict, pairs = pd.factorize(rows["review"].to_numpy() * len(wanted) + rows["feature"])
        review, feature = np.divmod(np.asarray(pairs), max(len(wanted), 1))
        sign = np.sign(np.bincount(verdict, rows["sign"])).astype(np.int8)
        return pd.DataFrame({"review": review, "feature": names_at(feature, wanted), "sign": sign})
