"""A subject's reviews and opinions as columns, so that no count, ranking or edit reads their nodes.

A `Pack` node has up to a few thousand reviews of one subject, in several tables that are read
apart. The layouts are part of the store's format.
"""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import pandas as pd

from oprank.graph.database import Database
from oprank.graph.packing import NAME, Layout
from oprank.graph.statements import read_one
from oprank.records.columns import Names, Places, names_at

LAYOUTS = {
    # An unknown day or rating is 0, and unknown votes are -1. `rank` is the start of its key.
    "reviews": Layout(
        number="<i8", rank="<u8", day="<i4", rating="<i2", votes="<i8", length="<u4", mined="?",
        author=NAME,
    ),
    # From here to `links`, each has a row for each opinion, in the same order.
    "ids": Layout(opinion="<u8", review="<i8"),
    "facts": Layout(sentence_key="<i8", confidence="<u2", mentions="<u2"),
    "mined": Layout(sign="i1", kind=NAME, term=NAME, weight="<u2", opens="?"),
    "gists": Layout(gist=NAME),
    "meanings": Layout(poles="<u4", length="<f4"),
    "links": Layout(
        sign="i1", feature=NAME, point=NAME, part=NAME, fit="u1", is_particular="?",
        is_corrected="?",
    ),
    "mentions": Layout(term="<u8"),
}  # fmt: skip
HUNDREDTHS = 100

_OPINIONS_A_QUERY = 60_000
_QUERIES_AT_ONCE = 2
_BY_OPINION = LAYOUTS.keys() - {"reviews", "mentions"}


class Place(NamedTuple):
    subject: str
    part: int


def find_packs(
    database: Database, domain: str, subjects: Sequence[str] | None = None
) -> Iterator[list[Place]]:
    """In order, and as many at a time as suit one answer of the server's."""
    found = read_one(database, "packs/find", domain=domain, subjects=subjects)["packs"]
    batch, size = [], 0
    for subject, part, opinions in sorted(found):
        batch.append(Place(subject, part))
        if (size := size + opinions) >= _OPINIONS_A_QUERY:
            yield batch
            batch, size = [], 0
    yield batch


class Packs:
    """Some tables of some packs."""

    def __init__(
        self, database: Database, domain: str, tables: Sequence[str], batches: Iterable[list[Place]]
    ) -> None:
        def read(places: list[Place]) -> Iterable[tuple[Place, dict[str, bytes]]]:
            asked = {"domain": domain, "tables": tables, "places": [[*place] for place in places]}
            packs = read_one(database, "packs/read", **asked)["packs"]
            return zip(places, (dict(zip(tables, p, strict=True)) for p in packs), strict=True)

        with ThreadPoolExecutor(_QUERIES_AT_ONCE) as threads:
            found = [
                one for some in threads.map(read, batches) for one in some if _is_whole(one[1])
            ]
        self.places = [place for place, _ in found]
        self._tables = {name: [pack[name] for _, pack in found] for name in tables}
        self.sizes = np.zeros(len(self.places), np.intp)

    def take(self, table: str) -> list[bytes]:
        """Each table is handed over once, so that its bytes can be freed."""
        return self._tables.pop(table)

    def unpack(self, *tables: str) -> pd.DataFrame:
        """Side by side. `sizes` are then their rows in each pack."""
        frames = []
        for table in tables:
            frame, self.sizes = LAYOUTS[table].unpack(self.take(table))
            frames.append(frame)
        return pd.concat(frames, axis=1)

    def of_rows(self) -> Places:
        """The place of each row's pack."""
        return np.repeat(np.arange(len(self.places)), self.sizes)

    def subjects(self) -> Names:
        """Of each row."""
        codes, names = pd.Index([place.subject for place in self.places], dtype=str).factorize()
        return names_at(codes[self.of_rows()], names)


def _is_whole(tables: dict[str, bytes]) -> bool:
    """Neo4j lets a load replace a pack between the reads of two of its properties."""
    if None in tables.values():
        return False
    return len({LAYOUTS[n].count(t) for n, t in tables.items() if n in _BY_OPINION}) < 2
