"""What makes a database an oprank store: its format, its schema and its one writer."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from oprank.cypher import statement
from oprank.graph.database import Database
from oprank.graph.lock import TAG, Lock, held
from oprank.graph.statements import Row, change_schema, read, read_one, write
from oprank.records.domain import Domain, Settings, Target
from oprank.records.errors import StoreError

FORMAT = 6


@dataclass(frozen=True, slots=True)
class Overview:
    format: int | None = None  # of the data as it stands; None if the database is not a store
    restoring: bool = False
    forgetting: Target | None = None
    domains: dict[str, Domain] = field(default_factory=dict)


def read_overview(database: Database) -> Overview:
    """Refuses a store that this version cannot read."""
    row = read_one(database, "store/overview")
    store = row["store"]
    if store is None:
        return Overview()
    if store["format"] > FORMAT:
        raise StoreError(
            f"This store has format {store['format']}, and this oprank reads up to {FORMAT}. "
            "Upgrade oprank; the store was not touched."
        )
    return Overview(
        format=store["migrating_from"] or store["format"],
        restoring=bool(store["restoring"]),
        forgetting=store["forgetting"] and Target(**json.loads(store["forgetting"])),
        domains={domain["name"]: _domain(domain) for domain in row["domains"]},
    )


def read_domain(database: Database, name: str) -> Domain:
    return read_overview(database).domains[name]


def holds_data(database: Database) -> bool:
    return bool(read_one(database, "store/holds_data")["holds_data"])


def ensure_store(database: Database, *, share: bool = False) -> None:
    """Make the database a store if it is not one."""
    if read_overview(database).format:
        return
    shared = holds_data(database)
    # Asked again, as another command may have made it a store in between.
    if shared and not share and not read_overview(database).format:
        raise StoreError(
            f"The database at {database.address.uri} holds data that is not oprank's. "
            "Choose an empty one, or agree to share it.",
            "share_database",
        )
    try:
        create_schema(database)
    except StoreError:
        # "If not exists" fails when another command creates the same thing at the same moment.
        create_schema(database)
    write(database, "store/claim", format=FORMAT, shared=shared)


def create_schema(database: Database) -> None:
    change_schema(database, filter(str.strip, statement("store/schema").split(";")))


@contextmanager
def locked(database: Database, patience: float = 0) -> Iterator[None]:
    """Be the store's only long job. `patience` is in seconds, for a lost connection."""
    lock = Lock(database, patience)
    outer = held.set(lock)
    try:
        write(database, "store/ping")
        yield
    finally:
        lock.patience = 0
        with suppress(StoreError):
            if lock.has_written:
                write(database, "store/sign_off")
        held.reset(outer)
        lock.release()


def is_locked(database: Database) -> bool:
    """Whether a long job of the same Neo4j user is running."""
    return bool(read(database, "store/holders", tag=TAG))


def _domain(row: Row) -> Domain:
    decoded: Row = {
        "settings": Settings(**json.loads(row["settings"])),
        "ranking": row["ranking"] or [],
    }
    return Domain(**row | decoded)
