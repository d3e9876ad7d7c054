"""Reading the packed tables that every count is made from, and keeping them while they hold."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from typing import Any, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from oprank.graph.database import Database
from oprank.graph.features import scores_for_an_opinion
from oprank.graph.mentions import FIT_STEPS, MENTIONS
from oprank.graph.packing import (
    HUNDREDTHS,
    Table,
    keys_of,
    numbers_of,
    table_of,
    unpack,
    unpack_json,
)
from oprank.graph.points import read_points
from oprank.graph.statements import read, read_one
from oprank.graph.tallies import REVIEWS, VERDICTS, tally
from oprank.records.domain import Domain
from oprank.records.field_table import FieldTable, places_in
from oprank.records.opinion import SIGNS
from oprank.records.points import Point

_TABLES_KEPT = 40


class CountCache:
    """The tables that were last used, of domains that are not changing."""

    def __init__(self) -> None:
        self._kept: OrderedDict[object, object] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: object) -> object:
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
            return self._kept.get(key)

    def keep(self, key: object, table: object) -> None:
        with self._lock:
            self._kept[key] = table
            if len(self._kept) > _TABLES_KEPT:
                self._kept.popitem(last=False)


class Counts:
    """Of some subjects, or of a whole domain. A `review` in a row is a place in `reviews`."""

    def __init__(
        self, database: Database, cache: CountCache, domain: Domain, subjects: Sequence[str] | None
    ) -> None:
        self._database, self._cache, self._domain = database, cache, domain
        self._subjects = tuple(sorted(subjects)) if subjects else None
        self._values: dict[object, object] = {}
        self._has_changed = domain.counted is None

    def points(self) -> list[Point]:
        """All of the domain's, those that most reviews make first."""
        return self._kept("all points", lambda: read_points(self._database, self._domain.name))

    def feature_scores(self) -> pd.DataFrame:
        """By the name of each listed feature: its `key`, and its score for `each` opinion."""

        def read_them() -> pd.DataFrame:
            scores = scores_for_an_opinion(self._database, self._domain.name, self._subjects)
            table = pd.DataFrame({"each": pd.Series(scores, dtype=float)}).sort_index()
            return table.assign(key=keys_of(table.index))

        return self._kept(("feature scores", self._subjects), read_them)

    def reviews(self) -> pd.DataFrame:
        """`number, subject, day, rating, helpful, mined`. An unknown day or rating is NaN."""
        return self._table("reviews", self._subjects, _reviews)

    def fields(self) -> FieldTable:
        """Of the whole domain, so that a name or a value means the same for every subject."""
        return self._table("fields", None, lambda _, parts: FieldTable(map(unpack_json, parts)))

    def mentions(self, points: Sequence[str]) -> pd.DataFrame:
        """For each review and point: its `sign`, and its most typical `opinion` with its `fit`."""
        rows = self._table("points", self._subjects, self._mentions)
        point = _places_among(rows["point"], keys_of(points))
        names = pd.Categorical.from_codes(point[point >= 0], pd.Index(points, dtype=str))
        return rows[point >= 0].assign(point=names)

    def opinions(self, features: NDArray[np.uint64]) -> pd.DataFrame:
        """For each review and `feature`, a place among these keys, its opinions by orientation."""
        rows = self._table("verdicts", self._subjects, self._verdicts)
        feature = _places_among(rows["feature"], features)
        return rows[feature >= 0].assign(feature=feature[feature >= 0])

    def verdicts(self, features: Sequence[str]) -> pd.DataFrame:
        """For each review and feature, with its hyponyms, the `sign` of the sum of its opinions."""
        return self._kept((tuple(features), self._subjects), lambda: self._rolled_up(features))

    def _rolled_up(self, features: Sequence[str]) -> pd.DataFrame:
        wanted = pd.Index(features, dtype=str)
        asked = {"domain": self._domain.name, "features": list(features)}
        family = pd.DataFrame(read_one(self._database, "read/families", **asked))
        member, members = pd.factorize(family["member"])
        own = self.opinions(keys_of(members))
        sums = {
            "member": own["feature"],
            "review": own["review"],
            "sum": own["positive"].astype(int) - own["negative"],
        }
        rows = pd.DataFrame(sums).merge(
            pd.DataFrame(
                {"member": member, "feature": wanted.get_indexer(pd.Index(family["feature"]))}
            )
        )
        verdict, pairs = pd.factorize(rows["review"].to_numpy() * len(wanted) + rows["feature"])
        review, feature = np.divmod(np.asarray(pairs), max(len(wanted), 1))
        sign = np.sign(np.bincount(verdict, rows["sum"])).astype(np.int8)
        names = pd.Categorical.from_codes(feature, wanted)
        return pd.DataFrame({"review": review, "feature": names, "sign": sign})

    def _table[Decoded](
        self,
        part: str,
        subjects: Sequence[str] | None,
        decode: Callable[[list[str], list[str]], Decoded],
    ) -> Decoded:
        return self._kept((part, subjects), lambda: decode(*self._read(part, subjects)))

    def _kept[Value](self, name: object, make: Callable[[], Value]) -> Value:
        key = self._domain.name, self._domain.counted, name
        if name not in self._values:
            self._values[name] = None if self._has_changed else self._cache.get(key)
        if self._values[name] is None:
            self._values[name] = make()
            state = read_one(self._database, "counts/state", domain=self._domain.name)
            self._has_changed |= state["counted"] != self._domain.counted
            if not self._has_changed:
                self._cache.keep(key, self._values[name])
        return cast(Value, self._values[name])

    def _read(self, part: str, subjects: Sequence[str] | None) -> tuple[list[str], list[str]]:
        domain = self._domain.name
        found = read_one(self._database, "counts/read", domain=domain, subjects=subjects, part=part)
        tables = dict(zip(found["subjects"], found["tables"], strict=True))
        if part == "verdicts":  # which are dropped while opinions move to other features
            for rows in tally(self._database, domain, [s for s in tables if not tables[s]]):
                tables |= {row["subject"]: row[part] for row in rows}
        return list(tables), list(tables.values())

    def _verdicts(self, _: list[str], parts: list[str]) -> pd.DataFrame:
        return self._placed(unpack(parts, VERDICTS)[0], "feature")

    def _mentions(self, _: list[str], parts: list[str]) -> pd.DataFrame:
        table = self._as_corrected(unpack(parts, MENTIONS)[0]).copy()
        whole = {name: point.name for point in self.points() for name in point.names}
        places = pd.Index(keys_of(whole)).get_indexer(pd.Index(table["point"].copy()))
        table["point"] = np.append(keys_of(whole.values()), np.uint64(0))[places]
        rows = self._placed(table, "point")
        points = rows["point"].cat
        pair, distinct = pd.factorize(rows["review"] * len(points.categories) + points.codes)
        typical, order = np.empty(len(distinct), np.intp), np.argsort(rows["fit"], kind="stable")
        typical[pair[order]] = order
        sign = np.sign(np.bincount(pair, rows["sign"])).astype(np.int8)
        return rows.iloc[typical].assign(sign=sign)

    def _as_corrected(self, found: Table) -> Table:
        rows = read(self._database, "counts/corrected", domain=self._domain.name, signs=SIGNS)
        if not rows:
            return found
        corrected = pd.DataFrame(rows)
        corrected["opinion"] = numbers_of(corrected["id"])
        made = corrected.dropna(subset="point")
        # A user's choice is neither the most typical of its point nor the least.
        made = made.assign(point=keys_of(made["point"]), fit=FIT_STEPS // 2)
        is_kept = ~np.isin(found["opinion"], corrected["opinion"])
        return np.concatenate([found[is_kept], table_of(MENTIONS, made)])

    def _placed(self, table: Table, topic: str) -> pd.DataFrame:
        """With places for the reviews' numbers, and the topics' keys as categories."""
        columns: dict[str, Any] = {name: table[name].copy() for name in table.dtype.names or ()}
        codes, keys = pd.factorize(columns[topic])
        columns[topic] = pd.Categorical.from_codes(codes, pd.Index(keys))
        columns["review"] = places_in(self.reviews()["number"].to_numpy(), columns["review"])
        rows = pd.DataFrame(columns)
        return rows[rows["review"] >= 0]


def _reviews(subjects: list[str], parts: list[str]) -> pd.DataFrame:
    table, subject = unpack(parts, REVIEWS)
    columns = {
        "number": table["review"].astype(np.int64),
        "subject": pd.Categorical.from_codes(subject, pd.Index(subjects, dtype=str)),
        "day": np.where(table["day"], table["day"], np.nan),
        "rating": np.where(table["rating"], table["rating"] / HUNDREDTHS, np.nan),
        "helpful": table["helpful"],
        "mined": table["mined"],
    }
    return pd.DataFrame(columns)


def _places_among(topics: pd.Series[Any], keys: NDArray[np.uint64]) -> NDArray[np.intp]:
    return pd.Index(keys).get_indexer(topics.cat.categories)[topics.cat.codes]
