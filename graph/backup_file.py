"""A whole store as one gzipped JSON Lines file, which any supported server can take back.

The first line names the format. Each later one is `{"nodes": [...]}` or `{"edges": [...]}`, and
from format 2 on the last is `{"end": ...}` with their counts.
"""

import base64
import gzip
import json
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import batched
from pathlib import Path
from typing import IO, Any, NamedTuple

import pytz
from neo4j import spatial, time

from oprank.graph.statements import Row
from oprank.graph.store import FORMAT
from oprank.records.errors import InputError

_HEADER = "oprank backup format"
_END = "end"
_ROWS_A_LINE = 2_000
_MOST_LINE_BYTES = 1_000_000_000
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
    RecursionError,
)
_TEMPORAL: dict[str, Any] = {
    kind.__name__: kind for kind in (time.Date, time.Time, time.DateTime, time.Duration)
}
_POINTS: dict[str, Any] = {
    kind.__name__: kind for kind in (spatial.CartesianPoint, spatial.WGS84Point)
}


class Contents(NamedTuple):
    format: int
    counts: Counter[str]
    is_surely_whole: bool


def write(file: IO[bytes], nodes: Iterable[Row], edges: Iterable[Row]) -> Counter[str]:
    counts: Counter[str] = Counter(nodes=0, edges=0)
    with gzip.open(file, "wt", encoding="ascii", compresslevel=3) as lines:
        print(json.dumps({_HEADER: FORMAT}), file=lines)
        for kind, everything in (("nodes", nodes), ("edges", edges)):
            for batch in batched(everything, _ROWS_A_LINE):
                rows = [row | {"properties": encoded(row["properties"])} for row in batch]
                print(json.dumps({kind: rows}), file=lines)
                counts[kind] += len(rows)
        print(json.dumps({_END: counts}), file=lines)
    return counts


def check_backup(path: Path) -> Contents:
    """Read the file to its end, so that a damaged one is refused before anything is deleted."""
    counts: Counter[str] = Counter(nodes=0, edges=0)
    kinds: Counter[str] = Counter()
    ids, alone, others = set[str](), set[str](), dict[str, Any]()
    try:
        for kind, rows in _lines(path):
            if kind not in counts:
                others[kind] = rows
                continue
            counts[kind] += len(rows)
            for row in rows:
                if kind == "edges":
                    if not ids.issuperset(ends := (row["start"], row["end"])):
                        raise _not_whole(path)
                    alone.difference_update(ends)
                    kinds[row["type"]] += 1
                    continue
                ids.add(row["id"])
                is_ours = {"domain", "id", "opinion"} & row["properties"].keys()
                kinds.update(row["labels"] if is_ours else ())
                if is_ours and "Stale" not in row["labels"] and _NEVER_ALONE & {*row["labels"]}:
                    alone.add(row["id"])
    except (LookupError, TypeError) as error:
        raise _not_whole(path) from error

    if others[_HEADER] > 1:
        if others.get(_END) != counts:
            raise _not_whole(path)
        return Contents(others[_HEADER], counts, is_surely_whole=True)
    # Format 1 has no last line. Cut at a line, it ends before its edges or on a full line of them.
    may_be_cut = counts["edges"] % _ROWS_A_LINE == 0
    lacks_edges = alone or any(kinds[label] > kinds[edge] for label, edge in _EDGE_OF.items())
    if may_be_cut and (lacks_edges or not ids or counts["nodes"] % _ROWS_A_LINE == 0):
        raise _not_whole(path)
    return Contents(1, counts, is_surely_whole=not may_be_cut)


def batches(path: Path) -> Iterator[tuple[str, list[Row]]]:
    """The nodes, then the edges."""
    return ((kind, rows) for kind, rows in _lines(path) if kind in ("nodes", "edges"))


def encoded(properties: Row) -> Row:
    return {name: _encode(value) for name, value in properties.items()}


def _lines(path: Path) -> Iterator[tuple[str, Any]]:
    try:
        with gzip.open(path) as file:
            lines = iter(lambda: file.readline(_MOST_LINE_BYTES), b"")
            if (found := json.loads(next(lines, b""))[_HEADER]) > FORMAT:
                raise InputError(f"{path} has format {found}. Upgrade oprank to restore it.")
            yield _HEADER, found
            for line in lines:
                [(kind, rows)] = json.loads(line).items()
                for row in () if kind == _END else rows:
                    row["properties"] = {k: _decode(v) for k, v in row["properties"].items()}
                yield kind, rows
    except FileNotFoundError as error:
        raise InputError(f"There is no file {path}.") from error
    except _DAMAGE as error:
        raise _not_whole(path) from error


def _not_whole(path: Path) -> InputError:
    return InputError(f"{path} is not a whole backup of an oprank store.")


def _encode(value: object) -> object:
    """A property is never a map, so a map can stand for a value that JSON lacks."""
    match value:
        case list():
            return [_encode(item) for item in value]
        case bytes():
            return {"type": "bytes", "value": base64.b64encode(value).decode()}
        case time.Date() | time.Time() | time.DateTime() | time.Duration():
            zone = getattr(getattr(value, "tzinfo", None), "zone", None)
            return {"type": type(value).__name__, "value": value.iso_format(), "zone": zone}
        case spatial.Point():
            return {"type": type(value).__name__, "value": list(value)}
        case _:
            return value


def _decode(value: Any) -> object:
    match value:
        case list():
            return [_decode(item) for item in value]
        case {"type": "bytes"}:
            return base64.b64decode(value["value"])
        case {"zone": zone}:
            moment = _TEMPORAL[value["type"]].from_iso_format(value["value"])
            return moment.astimezone(pytz.timezone(zone)) if zone else moment
        case dict():
            return _POINTS[value["type"]](value["value"])
        case _:
            return value
