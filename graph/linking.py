"""Reading a domain's opinions from its packs, and tying each to its feature and its point.

An opinion's edges and its pack's `links` change in one transaction. So the packs always tell what
the graph holds, and only the opinions that differ from them are touched.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from oprank.graph.database import Database
from oprank.graph.packs import LAYOUTS, Packs, Place, find_packs
from oprank.graph.repacking import packed_links
from oprank.graph.statements import Row, Transaction, read, read_one, transact
from oprank.records.columns import Flags, Places, as_objects, differ, ids_of
from oprank.records.digest import digest
from oprank.records.field_table import places_in
from oprank.records.mined import MinedOpinions
from oprank.records.points import VECTOR_LENGTH

_EDGES_A_TRANSACTION = 10_000
_ROWS_THAT_COST_AN_EDGE = 50
_FIRST_DAY = np.datetime64("0000-12-31")
_MONTHS_BEFORE_1970 = 1970 * 12


class Linker:
    """Its holder has the lock, so the packs stay as it read them."""

    def __init__(self, database: Database, domain: str) -> None:
        self._database, self._domain = database, domain
        tables = "latest_reviews", "ids", "facts", "mined", "mentions", "links"
        self._batches = list(find_packs(database, domain))
        packs = self._packs = Packs(database, domain, tables, self._batches)
        reviews, _ = LAYOUTS["reviews"].unpack(packs.take("latest_reviews"))
        mentions = packs.unpack("mentions")["term"].to_numpy()
        rows = packs.unpack("ids", "facts", "mined")
        review = places_in(reviews["number"], rows["review"])
        rows["review"] = reviews["rank"].to_numpy().argsort().argsort()[review]
        rows["month"] = _months(reviews["day"].to_numpy())[review]
        rows["subject"] = packs.subjects()
        self.opinions = MinedOpinions(rows, mentions, packs.unpack("links"), len(reviews))
        self._bounds = np.cumsum([0, *packs.sizes])

    def read_meanings(self, rows: Places) -> tuple[NDArray[np.object_], NDArray[np.int8]]:
        """The gists and vectors of these opinions, read a few packs at a time."""
        gists, vectors = np.empty(len(rows), object), np.empty((len(rows), VECTOR_LENGTH), np.int8)
        wanted_at = np.full(len(self.opinions.rows), -1)
        wanted_at[rows] = np.arange(len(rows))
        start = 0
        for places in self._batches:
            packs = Packs(self._database, self._domain, ("gists", "vectors"), [places])
            found = as_objects(packs.unpack("gists")["gist"])
            numbers = np.frombuffer(b"".join(packs.take("vectors")), np.int8)
            at = wanted_at[start : (start := start + len(found))]
            gists[at[at >= 0]] = found[at >= 0]
            vectors[at[at >= 0]] = numbers.reshape(-1, VECTOR_LENGTH)[at >= 0]
        return gists, vectors

    def relink(self, links: pd.DataFrame, progress: Callable[[float], None]) -> None:
        """Their features and points must exist."""
        differs = {n: differ(self.opinions.links[n], links[n]) for n in LAYOUTS["links"].columns}
        pack, count = self._packs.of_rows(), len(self._packs.places)
        is_changed = np.bincount(pack[np.any([*differs.values()], axis=0)], minlength=count) > 0
        waiting = read_one(self._database, "packs/waiting", domain=self._domain)["places"]
        is_waiting = {Place(*place) for place in waiting}.__contains__
        is_changed |= np.fromiter(map(is_waiting, self._packs.places), bool)
        edges = sum(np.bincount(pack[differs[n]], minlength=count) for n in ("feature", "point"))
        costs = edges + self._packs.sizes / _ROWS_THAT_COST_AN_EDGE
        for batch in _batches(np.flatnonzero(is_changed), costs):
            progress(batch[0] / count)
            transact(self._database, partial(self._write, *self._changes(batch, links, differs)))

    def _changes(
        self, batch: Places, links: pd.DataFrame, differs: dict[str, Flags]
    ) -> tuple[list[Row], list[Row], list[Row]]:
        sizes = self._packs.sizes[batch]
        rows = np.concatenate([np.arange(*self._bounds[[n, n + 1]]) for n in batch])
        columns = {
            name: np.asarray(column) for name, column in links[[*differs]].iloc[rows].items()
        }
        packs = [
            self._packs.places[n]._asdict()
            | packed_links({str(name): c[end - size : end] for name, c in columns.items()})
            for n, size, end in zip(batch, sizes, sizes.cumsum(), strict=True)
        ]

        def moves(topic: str) -> list[Row]:
            has_moved = differs[topic][rows]
            numbers = self.opinions.rows["opinion"].to_numpy()[rows[has_moved]]
            ids: dict[str, list[str]] = {}
            for name, its_id in zip(columns[topic][has_moved], ids_of(numbers), strict=True):
                ids.setdefault(name, []).append(its_id)
            return [{"name": name, "ids": some} for name, some in ids.items()]

        return moves("feature"), moves("point"), packs

    def _write(
        self, features: list[Row], points: list[Row], packs: list[Row], transaction: Transaction
    ) -> None:
        steps = {"link_features": features, "link_points": points, "write_links": packs}
        for query, rows in steps.items():
            if rows:
                transaction.run(f"packs/{query}", domain=self._domain, rows=rows)


def state_of_packs(database: Database, domain: str) -> str:
    """Equal for as long as they stay the same."""
    return digest(read(database, "packs/keys", domain=domain))


def _batches(packs: Places, costs: NDArray[np.float64]) -> Iterator[Places]:
    transaction = costs[packs].cumsum() // _EDGES_A_TRANSACTION
    return filter(len, np.split(packs, np.flatnonzero(np.diff(transaction)) + 1))


def _months(days: NDArray[np.int32]) -> NDArray[np.int32]:
    months = (_FIRST_DAY + days.astype("m8[D]")).astype("M8[M]").astype(np.int32)
    return np.where(days > 0, months + _MONTHS_BEFORE_1970, -1)
