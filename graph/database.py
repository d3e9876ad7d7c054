"""Running the queries of `oprank.cypher`, with the driver's errors put into plain words."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import batched
from typing import Any

import neo4j
from neo4j.exceptions import DriverError, Neo4jError, TransientError

from oprank.cypher import statement
from oprank.graph.connection import Address, open_driver
from oprank.records.errors import StoreError

type Row = dict[str, Any]

_ROWS_A_TRANSACTION = 5_000


class Transaction:
    def __init__(self, transaction: neo4j.ManagedTransaction | neo4j.Transaction) -> None:
        self._transaction = transaction

    def run(self, query: str, /, **parameters: object) -> list[Row]:
        return self.run_text(statement(query), parameters)

    def run_text(self, text: str, parameters: dict[str, Any] | None = None) -> list[Row]:
        # Newer servers default to a newer language.
        result = self._transaction.run(f"CYPHER 5\n{text}", parameters)
        keys = result.keys()
        return [dict(zip(keys, record, strict=True)) for record in result]


class Database:
    """Safe to share between threads."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self.driver = open_driver(address)
        self.has_failed = False
        self._lock: Transaction | None = None
        # In a cluster, this makes each read see the writes before it.
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()

    def close(self) -> None:
        self.driver.close()

    @contextmanager
    def session(self, access: str = neo4j.WRITE_ACCESS) -> Iterator[neo4j.Session]:
        with (
            self._noting_failure(),
            plain_errors(),
            self.driver.session(
                database=self.address.database,
                default_access_mode=access,
                bookmark_manager=self._bookmarks,
                fetch_size=_ROWS_A_TRANSACTION,
            ) as session,
        ):
            yield session

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except StoreError:
            self.has_failed = True
            raise

    def read(self, query: str, /, **parameters: object) -> list[Row]:
        with self.session() as session:
            return session.execute_read(lambda tx: Transaction(tx).run(query, **parameters))

    def read_one(self, query: str, /, **parameters: object) -> Row:
        [row] = self.read(query, **parameters)
        return row

    def transact[Result](self, work: Callable[[Transaction], Result]) -> Result:
        """All of `work` or none of it. It may be run again, so it must keep no state."""
        with self.session() as session:
            if self._lock:
                # After a restart of the server, another writer may hold the lock.
                self._lock.run("store/ping")
            return session.execute_write(lambda tx: work(Transaction(tx)))

    def write(self, query: str, /, **parameters: object) -> list[Row]:
        return self.transact(lambda tx: tx.run(query, **parameters))

    def write_rows(self, query: str, rows: Iterable[Row], /, **parameters: object) -> None:
        for batch in batched(rows, _ROWS_A_TRANSACTION):
            self.write(query, rows=batch, **parameters)

    def write_until_done(self, query: str, /, limit: int, **parameters: object) -> None:
        """Repeat a query that does up to `$limit` things and returns how many are `done`."""
        while self.write(query, limit=limit, **parameters)[0]["done"] == limit:
            pass

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Be the store's only writer. The server frees the lock if this process dies."""
        with self.session() as session:
            # Zero overrides a time limit that the server puts on transactions.
            holder = session.begin_transaction(timeout=0)
            lock = Transaction(holder)
            try:
                lock.run("store/lock")
                self._lock = lock
                yield
            finally:
                if self._lock is lock:
                    self._lock = None


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except DriverError as error:
        raise StoreError("Lost the connection to Neo4j. Run the same command again.") from error
    except Neo4jError as error:
        reason = " ".join(str(error.message).split())
        if isinstance(error, TransientError | neo4j.exceptions.DatabaseError):
            reason += " Check that its disk is not full, then run the same command again."
        raise StoreError(f"Neo4j failed: {reason}") from error
