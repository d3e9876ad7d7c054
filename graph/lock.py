"""The lock that lets one long job, such as a load, write at a time.

It lives in an open transaction, so the server frees it if the process dies. It is also lost with
a connection, and is then taken again: `statements.transact` checks that nobody came in between.
"""

import secrets
from contextlib import ExitStack, suppress
from contextvars import ContextVar
from itertools import count

import neo4j

from oprank.cypher import statement
from oprank.graph.database import Database
from oprank.records.errors import StoreError

TAG = "oprank writer"


class Lock:
    """`patience` is how many seconds its holder waits for a lost connection to come back."""

    def __init__(self, database: Database, patience: float) -> None:
        self.database = database
        self.patience = patience
        self.token = secrets.token_hex(8)
        self.has_written = False
        self._steps = count()
        self._holder: neo4j.Transaction | None = None
        self._opened = ExitStack()

    def next_step(self) -> str:
        return f"{self.token}/{next(self._steps)}"

    def hold(self) -> None:
        """Wait for the lock, unless it is still ours."""
        if self._holder:
            with suppress(StoreError), self.database.plain_errors():
                self._holder.run(statement("store/ping")).consume()
                return
            self.release()
        if self.has_written:
            # The server may not have noticed that our earlier connection is gone.
            end_transactions(self.database, self.token)
        session = self._opened.enter_context(self.database.session())
        with self.database.plain_errors():
            # Zero overrides a time limit that the server puts on transactions.
            self._holder = session.begin_transaction({TAG: self.token}, timeout=0)
            self._holder.run(statement("store/lock")).consume()

    def release(self) -> None:
        self._holder = None
        with suppress(StoreError):
            self._opened.close()


held: ContextVar[Lock | None] = ContextVar("held", default=None)
"""The lock that this thread holds."""


def end_transactions(database: Database, token: str) -> None:
    """End the transactions that have this token in their metadata."""
    with database.session() as session:
        session.run(statement("store/terminate"), token=token).consume()
