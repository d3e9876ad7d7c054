"""Running the queries of `oprank.cypher` by name. Their rows stay within this package."""

import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import batched
from typing import Any

import neo4j
from neo4j.exceptions import ClientError

from oprank.cypher import statement
from oprank.graph.database import ROWS_A_FETCH, ConnectionLostError, Database
from oprank.graph.lock import Lock, held
from oprank.records.errors import StoreError

type Row = dict[str, Any]

_ROWS_A_TRANSACTION = 5_000
_SECONDS_FOR_A_TURN = 10
_TIMED_OUT = ("LockClientStopped", "TransactionTimedOut", "TransactionTimedOutClientConfiguration")


class Transaction:
    def __init__(self, transaction: neo4j.ManagedTransaction) -> None:
        self._transaction = transaction

    def run(self, query: str, /, **parameters: object) -> list[Row]:
        return self.run_text(statement(query), parameters)

    def stream(self, query: str, /, **parameters: object) -> Iterator[Row]:
        """For more rows than fit in memory. The server holds up to a fetch of them."""
        return self._rows(statement(query), parameters)

    def run_text(self, text: str, parameters: Row | None = None) -> list[Row]:
        return list(self._rows(text, parameters))

    def _rows(self, text: str, parameters: Row | None) -> Iterator[Row]:
        yield from _rows_of(self._transaction.run(_versioned(text), parameters))


def _versioned(text: str) -> str:
    """Newer servers default to a newer language."""
    return f"CYPHER 5\n{text}"


def _rows_of(result: neo4j.Result) -> Iterator[Row]:
    keys = result.keys()
    return (dict(zip(keys, record, strict=True)) for record in result)


def read(database: Database, query: str, /, **parameters: object) -> list[Row]:
    return read_text(database, statement(query), parameters)


def read_one(database: Database, query: str, /, **parameters: object) -> Row:
    [row] = read(database, query, **parameters)
    return row


def read_as[Record](
    kind: Callable[..., Record], database: Database, query: str, /, **parameters: object
) -> list[Record]:
    """The query's columns are the record's fields."""
    return [kind(**row) for row in read(database, query, **parameters)]


def read_text(database: Database, text: str, parameters: Row | None = None) -> list[Row]:
    def attempt() -> list[Row]:
        return database.read(_versioned(text), parameters, lambda result: list(_rows_of(result)))

    return _persisting(database, attempt)


def write(database: Database, query: str, /, **parameters: object) -> list[Row]:
    return write_text(database, statement(query), parameters)


def write_text(database: Database, text: str, parameters: Row) -> list[Row]:
    return transact(database, lambda transaction: transaction.run_text(text, parameters))


def write_rows(database: Database, text: str, rows: Iterable[Row], /, **parameters: object) -> None:
    for batch in batched(rows, _ROWS_A_TRANSACTION):
        write_text(database, text, parameters | {"rows": batch})


def write_until_done(database: Database, query: str, /, limit: int, **parameters: object) -> None:
    """Repeat a query that does up to `$limit` things and returns how many are `done`."""
    while write(database, query, limit=limit, **parameters)[0]["done"] == limit:
        pass


def change_schema(database: Database, commands: Iterable[str]) -> None:
    def attempt(command: str) -> None:
        with database.session() as session:
            session.execute_write(lambda tx: Transaction(tx).run_text(command))

    for command in commands:
        _persisting(database, partial(attempt, command))


def transact[Result](
    database: Database, work: Callable[[Transaction], Result], rows_a_fetch: int = ROWS_A_FETCH
) -> Result:
    """All of `work` or none of it, and once. It may be started again, so it must keep no state.

    Writing transactions take turns. So a short one, such as a reader's feedback, needs no lock,
    and goes between two of a load's.
    """
    lock = _lock_on(database)
    return (
        _as_holder(lock, work, rows_a_fetch) if lock else _in_passing(database, work, rows_a_fetch)
    )


def _as_holder[Result](
    lock: Lock, work: Callable[[Transaction], Result], rows_a_fetch: int
) -> Result:
    step, results = lock.next_step(), list[Result]()

    def in_turn(managed: neo4j.ManagedTransaction) -> Result:
        transaction = Transaction(managed)
        [turn] = transaction.run("store/turn", step=step)
        if lock.has_written and not str(turn["last_step"]).startswith(lock.token):
            raise StoreError(
                "Another command wrote to the store while the connection was lost. "
                "Run the same command again."
            )
        # Equal if it was committed, and only the server's answer was lost.
        if turn["last_step"] != step:
            results.append(work(transaction))
        return results[-1]

    def attempt() -> Result:
        lock.hold()
        with lock.database.session(rows_a_fetch=rows_a_fetch) as session:
            return session.execute_write(in_turn)

    result = _persisting(lock.database, attempt)
    lock.has_written = True
    return result


def _in_passing[Result](
    database: Database, work: Callable[[Transaction], Result], rows_a_fetch: int
) -> Result:
    @neo4j.unit_of_work(timeout=_SECONDS_FOR_A_TURN)
    def in_turn(managed: neo4j.ManagedTransaction) -> Result:
        transaction = Transaction(managed)
        if any(turn["restoring"] for turn in transaction.run("store/turn", step=None)):
            raise StoreError("The store is being restored. Try again afterwards.")
        return work(transaction)

    with database.session(rows_a_fetch=rows_a_fetch) as session:
        try:
            return session.execute_write(in_turn)
        except ClientError as error:
            if str(error.code).endswith(_TIMED_OUT):
                raise StoreError("The store is busy, as in a backup. Try again soon.") from error
            raise


def _persisting[Result](database: Database, attempt: Callable[[], Result]) -> Result:
    """The holder of the lock waits for a lost connection. Anyone else is told at once."""
    lock, deadline = _lock_on(database), None
    while True:
        try:
            return attempt()
        except ConnectionLostError:
            deadline = deadline or time.monotonic() + (lock.patience if lock else 0)
            if time.monotonic() >= deadline:
                raise
            time.sleep(1)


def _lock_on(database: Database) -> Lock | None:
    lock = held.get()
    return lock if lock and lock.database is database else None
