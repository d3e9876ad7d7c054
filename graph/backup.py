"""Copying every node and edge of a store to a backup, and back."""

import json
from collections import Counter
from pathlib import Path

from oprank.cypher import statement
from oprank.graph import backup_file
from oprank.graph.backup_file import Contents
from oprank.graph.database import Database
from oprank.graph.statements import (
    Row,
    Transaction,
    read,
    read_one,
    transact,
    write,
    write_rows,
    write_until_done,
)
from oprank.graph.store import FORMAT, create_schema
from oprank.records.files import private_file
from oprank.records.reporter import Reporter

_DELETIONS_A_TRANSACTION = 20_000
_MOST_FOREIGN = 100_000


def write_backup(database: Database, path: Path, *, then_close: bool = False) -> Counter[str]:
    """In one turn, so that the copy is of one moment. `then_close` refuses all later writes."""

    def copy(transaction: Transaction) -> Counter[str]:
        with private_file(path) as file:
            nodes, edges = (transaction.stream(f"backup/{kind}") for kind in ("nodes", "edges"))
            counts = backup_file.write(file, nodes, edges)
        if then_close:
            transaction.run("backup/mark", restoring=True)
        return counts

    return transact(database, copy)


def would_lose_other_data(database: Database, path: Path) -> bool:
    """Whether the database is shared, or holds what is neither oprank's nor in the backup."""
    if read_one(database, "backup/shared")["shared"]:
        return True
    foreign = Counter(map(_described, read(database, "backup/foreign", limit=_MOST_FOREIGN)))
    if 0 < foreign.total() < _MOST_FOREIGN:
        kinds = {labels for labels, _ in foreign}
        for _, rows in backup_file.batches(path):
            foreign -= Counter(_described(row) for row in rows if _labels(row) in kinds)
    return bool(foreign)


def restore_backup(database: Database, path: Path, contents: Contents, reporter: Reporter) -> None:
    """Leaves the store in the backup's format, to be migrated."""
    write(database, "backup/mark", restoring=True)
    write_until_done(database, "backup/clear_edges", _DELETIONS_A_TRANSACTION)
    write_until_done(database, "backup/clear_nodes", _DELETIONS_A_TRANSACTION)
    create_schema(database)
    new_ids: dict[str, str] = {}
    done = 0
    for kind, rows in backup_file.batches(path):
        if kind == "nodes":
            new_ids.update(write(database, "backup/create_nodes", rows=rows)[0]["ids"])
        else:
            ends = (row | {end: new_ids[row[end]] for end in ("start", "end")} for row in rows)
            write_rows(database, statement("backup/create_edges"), ends)
        done += len(rows)
        reporter.progress("Restoring", done, contents.counts.total())
    older = contents.format if contents.format < FORMAT else None
    write(database, "migrate/mark", format=FORMAT, migrating_from=older)
    write(database, "backup/mark", restoring=None)


def added_schema(database: Database) -> list[str]:
    """The commands that would make again the constraints and indexes that users added."""
    kinds = ("constraints", "indexes")
    return [row["command"] for kind in kinds for row in read(database, f"backup/{kind}")]


def _labels(row: Row) -> tuple[str, ...]:
    return (row["type"],) if "type" in row else tuple(sorted(row["labels"]))


def _described(row: Row) -> tuple[tuple[str, ...], str]:
    return _labels(row), json.dumps(backup_file.encoded(row["properties"]), sort_keys=True)
