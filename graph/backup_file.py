"""A whole store as one gzipped JSON Lines file, which any supported server can take back.

The first line names the format. Each later one is `{"nodes": ...}` or `{"edges": ...}`, with a list
for each column or, in older files, a list of rows. From format 2 on the last is `{"end": ...}` with
their counts.
"""

import gzip
import zlib
from array import array
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from oprank.graph.backup_values import decode, from_json, to_json
from oprank.graph.statements import Row
from oprank.graph.store import FORMAT
from oprank.records.errors import InputError

type Columns = dict[str, list[Any]]

_HEADER = "oprank backup format"
_END = "end"
_COLUMNS = {
    "nodes": ("id", "labels", "properties"),
    "edges": ("start", "end", "type", "properties"),
}
_IDS = ("id", "start", "end")
_MOST_LINE_BYTES = 1_000_000_000
_LINES_AHEAD = 8
# A batch ends with the line that takes it to either.
_BYTES_A_BATCH = 4_000_000
_ROWS_A_BATCH = 10_000
_ROWS_A_LINE_IN_FORMAT_1 = 2_000
# In a whole store, every node with this label has an edge of this type.
_EDGE_OF = {"Review": "ABOUT", "Opinion": "EXPRESSES", "Term": "MEANS", "Judgement": "MADE"}
_NEVER_ALONE = {"Person", "Interest", "Feature", "Subject", "Indicator"}
_DAMAGE = (
    OSError,
    EOFError,
    zlib.error,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    OverflowError,
    RecursionError,
)


class Contents(NamedTuple):
    format: int
    counts: Counter[str]
    node_ids: NDArray[np.int64]  # sorted
    is_surely_whole: bool


class _Line(NamedTuple):
    kind: str
    content: Any
    size: int


def write(file: IO[bytes], nodes: Iterable[Columns], edges: Iterable[Columns]) -> Counter[str]:
    counts: Counter[str] = Counter(nodes=0, edges=0)

    def lines() -> Iterator[Row]:
        yield {_HEADER: FORMAT}
        for kind, everything in (("nodes", nodes), ("edges", edges)):
            for columns in everything:
                counts[kind] += len(columns["properties"])
                yield {kind: columns}
        yield {_END: counts}

    # Compressing needs no interpreter, so another core can do it.
    with gzip.open(file, "wb", compresslevel=1) as packed, ThreadPoolExecutor(1) as thread:
        texts = (to_json(line) + b"\n" for line in lines())
        deque(thread.map(packed.write, texts, buffersize=_LINES_AHEAD), maxlen=0)
    return counts


def check_backup(path: Path) -> Contents:
    """Read the file to its end, so that a damaged one is refused before anything is deleted."""
    counts: Counter[str] = Counter(nodes=0, edges=0)
    ids, others = array("q"), dict[str, Any]()
    known: NDArray[np.int64] | None = None
    with _refusing_damage(path):
        for kind, content, _ in _lines(path):
            if kind == "nodes" and known is None:
                ids.extend(content["id"])
            elif kind == "edges":
                known = np.sort(ids) if known is None else known
                ends = array("q", content["start"] + content["end"])
                if (known[known.searchsorted(ends)] != ends).any():
                    raise _not_whole(path)
            else:
                others[kind] = content
                continue
            counts[kind] += len(content["properties"])
        known = np.sort(ids) if known is None else known
        if others.keys() - {_HEADER, _END} or not np.diff(known).all():
            raise _not_whole(path)

    if others[_HEADER] > 1:
        if others.get(_END) != counts:
            raise _not_whole(path)
        return Contents(others[_HEADER], counts, known, is_surely_whole=True)
    # Format 1 has no last line. Cut at a line, it ends before its edges or on a full line of them.
    may_be_cut = counts["edges"] % _ROWS_A_LINE_IN_FORMAT_1 == 0
    if may_be_cut and (counts["nodes"] % _ROWS_A_LINE_IN_FORMAT_1 == 0 or _lacks_edges(path)):
        raise _not_whole(path)
    return Contents(1, counts, known, is_surely_whole=not may_be_cut)


def batches(path: Path) -> Iterator[tuple[str, Columns]]:
    """The nodes, then the edges, as many at a time as suit a transaction."""
    with _refusing_damage(path):
        of_graph = (line for line in _lines(path) if line.kind in _COLUMNS)
        for kind, lines in groupby(of_graph, lambda line: line.kind):
            batch: Columns = defaultdict(list)
            size = 0
            for line in lines:
                for name, values in line.content.items():
                    batch[name] += values
                size += line.size
                if size >= _BYTES_A_BATCH or len(batch["properties"]) >= _ROWS_A_BATCH:
                    yield kind, batch
                    batch, size = defaultdict(list), 0
            if batch:
                yield kind, batch


def _lacks_edges(path: Path) -> bool:
    kinds: Counter[str] = Counter()
    alone: set[int] = set()
    for kind, batch in batches(path):
        if kind == "edges":
            alone.difference_update(batch["start"], batch["end"])
            kinds.update(batch["type"])
            continue
        for node, labels, properties in zip(*batch.values(), strict=True):
            if {"domain", "id", "opinion"} & properties.keys():
                kinds.update(labels)
                if "Stale" not in labels and _NEVER_ALONE.intersection(labels):
                    alone.add(node)
    return bool(alone) or any(kinds[label] > kinds[edge] for label, edge in _EDGE_OF.items())


def _lines(path: Path) -> Iterator[_Line]:
    with gzip.open(path) as file:
        lines = iter(lambda: file.readline(_MOST_LINE_BYTES), b"")
        if (found := from_json(next(lines, b""))[_HEADER]) > FORMAT:
            raise InputError(f"{path} has format {found}. Upgrade oprank to restore it.")
        yield _Line(_HEADER, found, 0)
        for line in lines:
            [(kind, content)] = from_json(line).items()
            if kind in _COLUMNS:
                content = _columns(content, _COLUMNS[kind])
            yield _Line(kind, content, len(line))


def _columns(content: Columns | list[Row], names: Iterable[str]) -> Columns:
    if isinstance(content, list):
        columns = {name: [row[name] for row in content] for name in names}
        for name in columns.keys() & _IDS:
            # An element id is "version:database:number".
            columns[name] = [int(one.rpartition(":")[2]) for one in columns[name]]
    else:
        columns = {name: content[name] for name in names}
    if len(set(map(len, columns.values()))) > 1:
        raise ValueError("columns of different lengths")
    for properties in columns["properties"]:
        decode(properties)
    return columns


@contextmanager
def _refusing_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise InputError(f"There is no file {path}.") from error
    except _DAMAGE as error:
        raise _not_whole(path) from error


def _not_whole(path: Path) -> InputError:
    return InputError(f"{path} is not a whole backup of an oprank store.")
