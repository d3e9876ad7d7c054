"""What makes a database an oprank store: its format, its schema and its domains."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from oprank.cypher import statement
from oprank.graph.database import Database, Row, Transaction
from oprank.records.domain import Period, Settings
from oprank.records.errors import StoreError

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Domain:
    name: str
    settled: bool  # false while its features lag behind its reviews
    loading: list[str]  # the files of loads that have not finished
    miner: str | None  # of all its reviews, once a load has finished
    settings: Settings
    sentences: int
    period: Period | None
    usual_change: float
    class_concept: str | None
    ranking: list[str]  # tuned functions as JSON, the one in use last


def read_domains(database: Database) -> dict[str, Domain]:
    """Refuses a store that this version cannot read."""
    overview = _overview(database)
    if overview["restoring"]:
        raise StoreError("A restore is unfinished. Run `oprank db restore --overwrite` again.")
    return {row["name"]: _domain(row) for row in overview["domains"] if overview["format"]}


def is_store(database: Database) -> bool:
    return _overview(database)["format"] is not None


@contextmanager
def writing(database: Database, *, share: bool = False) -> Iterator[None]:
    """Make the database a store if it is not one, and be its only writer."""
    if not is_store(database):
        # Asked again, as another command may have made it a store in between.
        holds_data = database.read_one("store/holds_data")["holds_data"]
        if holds_data and not share and not is_store(database):
            raise StoreError(
                f"The database at {database.address.uri} holds data that is not oprank's. "
                "Use an empty one, or load with --share-database to add to it."
            )
        _create(database, shared=holds_data)
    with database.locked():
        yield


def _overview(database: Database) -> Row:
    overview = database.read_one("store/overview")
    if (overview["format"] or FORMAT) > FORMAT:
        raise StoreError(
            f"This store has format {overview['format']}, and this oprank reads up to {FORMAT}. "
            "Upgrade oprank; the store was not touched."
        )
    return overview


def _create(database: Database, *, shared: bool) -> None:
    def create_schema(transaction: Transaction) -> None:
        for command in filter(str.strip, statement("store/schema").split(";")):
            transaction.run_text(command)

    try:
        database.transact(create_schema)
    except StoreError:
        # "If not exists" fails when another command creates the same thing at the same moment.
        database.transact(create_schema)
    database.transact(lambda transaction: transaction.run_text("CALL db.awaitIndexes()"))
    database.write("store/claim", format=FORMAT, shared=shared)


def _domain(row: Row) -> Domain:
    read: Row = {
        "settings": Settings(**json.loads(row["settings"])),
        "ranking": row["ranking"] or [],
    }
    return Domain(**row | read)
