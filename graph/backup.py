"""A whole store as one gzipped JSON Lines file, which any supported server can take back.

The first line names the format. Each later one is `{"nodes": [...]}` or `{"edges": [...]}`.
"""

import base64
import gzip
import json
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import batched
from pathlib import Path
from typing import IO, Any

import pytz
from neo4j import READ_ACCESS, spatial, time

from oprank.cypher import statement
from oprank.graph.database import Database
from oprank.graph.statements import Row, read_one, write, write_rows, write_until_done
from oprank.graph.store import FORMAT, create_schema
from oprank.records.errors import InputError
from oprank.records.reporter import Reporter

_HEADER = "oprank backup format"
_ROWS_A_LINE = 2_000
_DELETIONS_A_TRANSACTION = 20_000
_MOST_LINE_BYTES = 1_000_000_000
_TEMPORAL: dict[str, Any] = {
    kind.__name__: kind for kind in (time.Date, time.Time, time.DateTime, time.Duration)
}
_POINTS: dict[str, Any] = {
    kind.__name__: kind for kind in (spatial.CartesianPoint, spatial.WGS84Point)
}


def write_backup(database: Database, file: IO[bytes]) -> Counter[str]:
    """The caller holds the write lock, so that the copy is of one moment."""
    counts: Counter[str] = Counter(nodes=0, edges=0)
    with (
        gzip.open(file, "wt", encoding="ascii", compresslevel=3) as lines,
        database.session(READ_ACCESS) as session,
    ):
        print(json.dumps({_HEADER: FORMAT}), file=lines)
        for kind in ("nodes", "edges"):
            for records in batched(session.run(statement(f"backup/{kind}")), _ROWS_A_LINE):
                rows = [dict(record) for record in records]
                for row in rows:
                    row["properties"] = {k: _encode(v) for k, v in row["properties"].items()}
                print(json.dumps({kind: rows}), file=lines)
                counts[kind] += len(rows)
    return counts


def is_shared(database: Database) -> bool:
    return bool(read_one(database, "backup/shared")["shared"])


def check_backup(path: Path) -> Counter[str]:
    """Read the file to its end, so that a damaged one is refused before anything is deleted."""
    counts: Counter[str] = Counter(nodes=0, edges=0)
    for kind, rows in _batches(path):
        counts[kind] += len(rows)
    return counts


def restore_backup(database: Database, path: Path, total: int, reporter: Reporter) -> None:
    write(database, "backup/mark", restoring=True)
    write_until_done(database, "backup/clear_edges", _DELETIONS_A_TRANSACTION)
    write_until_done(database, "backup/clear_nodes", _DELETIONS_A_TRANSACTION)
    create_schema(database)
    new_ids: dict[str, str] = {}
    done = 0
    for kind, rows in _batches(path):
        if kind == "nodes":
            new_ids.update(write(database, "backup/create_nodes", rows=rows)[0]["ids"])
        else:
            ends = (row | {end: new_ids[row[end]] for end in ("start", "end")} for row in rows)
            write_rows(database, statement("backup/create_edges"), ends)
        done += len(rows)
        reporter.progress("Restoring", done, total)
    with gzip.open(path) as file:
        found = json.loads(file.readline())[_HEADER]
    write(database, "migrate/mark", format=FORMAT, migrating_from=found if found < FORMAT else None)
    write(database, "backup/mark", restoring=None)


def _batches(path: Path) -> Iterator[tuple[str, list[Row]]]:
    try:
        with gzip.open(path) as file:
            lines = iter(lambda: file.readline(_MOST_LINE_BYTES), b"")
            if (found := json.loads(next(lines, b""))[_HEADER]) > FORMAT:
                raise InputError(f"{path} has format {found}. Upgrade oprank to restore it.")
            for line in lines:
                [(kind, rows)] = json.loads(line).items()
                for row in rows:
                    row["properties"] = {k: _decode(v) for k, v in row["properties"].items()}
                yield kind, rows
    except FileNotFoundError as error:
        raise InputError(f"There is no file {path}.") from error
    except (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError) as error:
        raise InputError(f"{path} is not a whole backup of an oprank store.") from error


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
