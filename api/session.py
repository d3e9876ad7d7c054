"""What every operation needs: the connection, the write lock and the reporter."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from oprank.graph import store
from oprank.graph.connection import (
    Address,
    HaltedError,
    RefusedPasswordError,
    address_from_environment,
)
from oprank.graph.counts import CountCache
from oprank.graph.database import Database
from oprank.graph.local.server import DEFAULT_STORE, LocalServer
from oprank.graph.migrations import migrate
from oprank.graph.store import Overview
from oprank.records.advice import Advice
from oprank.records.domain import Domain
from oprank.records.errors import InputError, StoreError
from oprank.records.reporter import Reporter

# How long a writer waits for another machine's server. A local one that died will not come back.
_OUTAGE_SECONDS = 90


class Session:
    """Safe to share between threads. Nothing is started or reached until it is needed."""

    def __init__(
        self,
        name: str | None = None,
        home: Path | None = None,
        remote: Address | None = None,
        reporter: Reporter | None = None,
    ) -> None:
        if remote and name:
            raise InputError("Give either a local store or the URI of a server, not both.")
        self.remote = remote or (None if name or home else address_from_environment())
        self.server = LocalServer(name or DEFAULT_STORE, home)
        self.counts = CountCache()
        self._reporters = ContextVar("reporter", default=reporter or Reporter())
        self._glances = ContextVar[Callable[[], Overview]]("glance")
        self._open: Database | None = None
        self._opening = threading.Lock()

    def close(self) -> None:
        if self._open:
            self._open.close()
            self._open = None

    @property
    def reporter(self) -> Reporter:
        return self._reporters.get()

    @contextmanager
    def reporting_to(self, reporter: Reporter) -> Iterator[None]:
        before = self._reporters.set(reporter)
        try:
            yield
        finally:
            self._reporters.reset(before)

    @property
    def exists(self) -> bool:
        return self.remote is not None or self.server.exists

    @property
    def database(self) -> Database:
        return self._open or self.connect()

    def connect(self) -> Database:
        """Also starts the local server again if it has stopped, perhaps on other ports."""
        with self._opening:
            if self.remote:
                self._open = self._open or Database(self.remote)
                return self._open
            if self.server.folder.rewrite_backup.exists():
                from oprank.graph.local.rewrite import finish_rewrite

                self.close()
                finish_rewrite(self.server, self.reporter)
            address = self.server.ensure_running(self.reporter)
            if self._open is None or self._open.address != address or self._open.has_failed:
                earlier, self._open = self._open, self._sign_in(address)
                if earlier:
                    earlier.close()
            return self._open

    def overview(self) -> Overview:
        """The store's state. One in an older format is migrated first."""
        if not self.exists:
            return Overview()
        found = store.read_overview(self.connect())
        if found.format in (None, store.FORMAT) or found.restoring:
            return found
        with self.locked() as database:
            return store.read_overview(database)

    @contextmanager
    def only_reading(self) -> Iterator[None]:
        before = self._glances.set(self._glances.get(cache(self.overview)))
        try:
            yield
        finally:
            self._glances.reset(before)

    def domains(self) -> dict[str, Domain]:
        overview = whole(self._glances.get(self.overview)())
        if overview.forgetting:
            message = (
                "Forgetting is unfinished, so results may still hold what it removes. "
                "If it is not running, a refresh finishes it."
            )
            self.reporter.warning(Advice(message, "refresh()"))
        return overview.domains

    def require_store(self) -> Database:
        if not whole(self.overview()).format:
            raise self.empty_error()
        return self.database

    def empty_error(self) -> StoreError:
        place = self.remote.uri if self.remote else f"The store {self.server.store!r}"
        return StoreError(f"{place} has no reviews yet.", "load()", "demo()")

    @contextmanager
    def locked(self, *, share: bool = False) -> Iterator[Database]:
        """The store, made or migrated if need be, with no other long job writing to it."""
        database = self.connect()
        store.ensure_store(database, share=share)
        if store.is_locked(database):
            self.reporter.notice("Waiting for another command that is writing to the store.")
        with store.locked(database, _OUTAGE_SECONDS if self.remote else 0):
            migrate(database, self.reporter)
            yield database

    def _sign_in(self, address: Address) -> Database:
        try:
            return Database(address)
        except HaltedError:
            self.server.stop(patience=0)  # it would never finish stopping by itself
            return Database(self.server.ensure_running(self.reporter))
        except RefusedPasswordError as error:
            raise StoreError(
                f"Neo4j refused the store's password. Delete {self.server.status().password_file}"
                " to get a new one; the graph is kept."
            ) from error


def whole(overview: Overview) -> Overview:
    """Refuses a store that is half restored."""
    if overview.restoring:
        raise StoreError(
            "A restore is unfinished. If it is not running, start it again.",
            "db_restore()",
            "overwrite",
        )
    return overview
