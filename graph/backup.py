"""Copying every node and edge of a store to a backup, and back."""

from collections import Counter
from pathlib import Path

import numpy as np

from oprank.graph import backup_file
from oprank.graph.backup_file import Contents
from oprank.graph.backup_values import to_json
from oprank.graph.database import Database
from oprank.graph.statements import (
    Row,
    Transaction,
    change_schema,
    read,
    read_one,
    transact,
    write,
    write_until_done,
)
from oprank.graph.store import FORMAT, create_schema
from oprank.records.files import private_file
from oprank.records.reporter import Reporter

_DELETIONS_A_TRANSACTION = 20_000
_PACKS_A_TRANSACTION = 10
_NODES_A_LINE = 2_000
_EDGES_A_LINE = 5_000
# The server buffers all of a fetch that has not been read yet, and a line may be several MB.
_LINES_A_FETCH = 16
# From here on, building the indexes at the end is quicker than keeping them up to date.
_LEAST_NODES_TO_INDEX_AFTERWARDS = 20_000
_MOST_FOREIGN = 100_000


def write_backup(database: Database, path: Path, *, then_close: bool = False) -> Counter[str]:
    """In one turn, so that the copy is of one moment. `then_close` refuses all later writes."""

    def copy(transaction: Transaction) -> Counter[str]:
        with private_file(path) as file:
            nodes = transaction.stream("backup/nodes", most=_NODES_A_LINE)
            edges = transaction.stream("backup/edges", most=_EDGES_A_LINE)
            counts = backup_file.write(file, nodes, edges)
        if then_close:
            transaction.run("backup/mark", restoring=True)
        return counts

    return transact(database, copy, rows_a_fetch=_LINES_A_FETCH)


def would_lose_other_data(database: Database, path: Path) -> bool:
    """Whether the database is shared, or holds what is neither oprank's nor in the backup."""
    if read_one(database, "backup/shared")["shared"]:
        return True
    found = read(database, "backup/foreign", limit=_MOST_FOREIGN)
    foreign = Counter(_described(row["labels"], row["properties"]) for row in found)
    if 0 < foreign.total() < _MOST_FOREIGN:
        kinds = {labels for labels, _ in foreign}
        for kind, batch in backup_file.batches(path):
            names = batch["labels"] if kind == "nodes" else ([name] for name in batch["type"])
            foreign -= Counter(
                _described(labels, properties)
                for labels, properties in zip(names, batch["properties"], strict=True)
                if tuple(sorted(labels)) in kinds
            )
    return bool(foreign)


def restore_backup(database: Database, path: Path, contents: Contents, reporter: Reporter) -> None:
    """Leaves the store in the backup's format, to be migrated."""
    write(database, "backup/mark", restoring=True)
    write_until_done(database, "backup/clear_edges", _DELETIONS_A_TRANSACTION)
    write_until_done(database, "backup/clear_packs", _PACKS_A_TRANSACTION)
    write_until_done(database, "backup/clear_nodes", _DELETIONS_A_TRANSACTION)
    create_schema(database)
    is_large = contents.counts["nodes"] >= _LEAST_NODES_TO_INDEX_AFTERWARDS
    indexes = read(database, "backup/own_schema") if is_large else []
    change_schema(database, (index["drop"] for index in indexes))
    _create(database, path, contents, reporter)
    change_schema(database, (index["create"] for index in indexes))
    read(database, "backup/await_indexes")
    older = contents.format if contents.format < FORMAT else None
    write(database, "migrate/mark", format=FORMAT, migrating_from=older)
    write(database, "backup/mark", restoring=None)


def added_schema(database: Database) -> list[str]:
    """The commands that would make again the constraints and indexes that users added."""
    kinds = ("constraints", "indexes")
    return [row["command"] for kind in kinds for row in read(database, f"backup/{kind}")]


def _create(database: Database, path: Path, contents: Contents, reporter: Reporter) -> None:
    new_ids = np.zeros_like(contents.node_ids)  # each in the place of the backup's
    done = 0
    for kind, batch in backup_file.batches(path):
        if kind == "nodes":
            places = contents.node_ids.searchsorted(batch.pop("id"))
            new_ids[places] = write(database, "backup/create_nodes", **batch)[0]["ids"]
        else:
            for end in ("start", "end"):
                batch[end] = new_ids[contents.node_ids.searchsorted(batch[end])].tolist()
            write(database, "backup/create_edges", **batch)
        done += len(batch["properties"])
        reporter.progress("Restoring", done, contents.counts.total())


def _described(labels: list[str], properties: Row) -> tuple[tuple[str, ...], bytes]:
    return tuple(sorted(labels)), to_json(dict(sorted(properties.items())))
