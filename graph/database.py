"""An open database, with the driver's errors put into plain words."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import neo4j
from neo4j.exceptions import DatabaseError, DriverError, Neo4jError, TransientError

from oprank.graph.connection import Address, open_driver
from oprank.records.errors import StoreError

type Driver = neo4j.Driver

ROWS_A_FETCH = 5_000
_GOING_AWAY = ("DatabaseUnavailable", "Terminated")


class ConnectionLostError(StoreError):
    """The server cannot be reached just now."""


class Database:
    """What the functions of this package work on. Safe to share between threads."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self.driver: Driver = open_driver(address)
        self.has_failed = False
        # In a cluster, this makes each read see the writes before it.
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()

    def close(self) -> None:
        self.driver.close()

    @contextmanager
    def session(
        self, access: str = neo4j.WRITE_ACCESS, rows_a_fetch: int = ROWS_A_FETCH
    ) -> Iterator[neo4j.Session]:
        with (
            self.plain_errors(),
            self.driver.session(
                database=self.address.database,
                default_access_mode=access,
                bookmark_manager=self._bookmarks,
                fetch_size=rows_a_fetch,
            ) as session,
        ):
            yield session

    def read[Value](
        self, text: str, parameters: dict[str, Any] | None, take: Callable[[neo4j.Result], Value]
    ) -> Value:
        """With one exchange fewer than a session's transaction takes."""
        with self.plain_errors():
            return self.driver.execute_query(
                text,
                parameters,
                routing_=neo4j.RoutingControl.READ,
                database_=self.address.database,
                bookmark_manager_=self._bookmarks,
                result_transformer_=take,
            )

    @contextmanager
    def plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (DriverError, Neo4jError) as error:
            self.has_failed = True
            if isinstance(error, DriverError) or str(error.code).endswith(_GOING_AWAY):
                message = "Lost the connection to Neo4j. Run the same command again."
                raise ConnectionLostError(message) from error
            reason = " ".join(str(error.message).split())
            if str(error.code).endswith("OutOfMemoryError"):
                reason += " Give it more memory: for a local store, with OPRANK_SERVER_MEMORY."
            elif isinstance(error, TransientError | DatabaseError):
                reason += " Check that its disk is not full, then run the same command again."
            raise StoreError(f"Neo4j failed: {reason}") from error
