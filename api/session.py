"""What every use case needs: the database, and the things that a user's names stand for."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple, Self

import pandas as pd

from oprank.graph import store as graph_store
from oprank.graph.connection import (
    Address,
    HaltedError,
    RefusedPasswordError,
    address_from_environment,
)
from oprank.graph.database import Database, Row
from oprank.graph.local.server import LocalServer
from oprank.graph.store import Domain
from oprank.records.errors import InputError, StoreError, UnknownNameError
from oprank.records.names import UNNAMED, term_of
from oprank.records.reporter import Reporter

_EVERYTHING = 2**31 - 1


class Scope(NamedTuple):
    domain: Domain
    subject: str | None


class Session:
    def __init__(
        self,
        store: str | None = None,
        *,
        home: Path | str | None = None,
        uri: str | None = None,
        username: str = "neo4j",
        password: str = "",
        database: str | None = None,
        reporter: Reporter | None = None,
    ) -> None:
        """Open a local store by name, or the server at `uri`.

        With neither, NEO4J_URI selects the server if it is set, and else the store is `default`.
        Nothing is started or reached until it is needed.
        """
        if uri and store:
            raise InputError("Give either a local store or the URI of a server, not both.")
        self._address = Address(uri, username, password, database) if uri else None
        if not (uri or store or home):
            self._address = address_from_environment()
        self._server = LocalServer(store or "default", Path(home) if home else None)
        self._reporters = ContextVar("reporter", default=reporter or Reporter())
        self._open: Database | None = None
        self._opening = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connections. A local server stays up until it has been idle for a while."""
        if self._open:
            self._open.close()
            self._open = None

    @contextmanager
    def reporting_to(self, reporter: Reporter) -> Iterator[None]:
        """Within the block, and in this thread alone, send notices and progress elsewhere."""
        before = self._reporters.set(reporter)
        try:
            yield
        finally:
            self._reporters.reset(before)

    @property
    def _reporter(self) -> Reporter:
        return self._reporters.get()

    @property
    def _exists(self) -> bool:
        return self._address is not None or self._server.exists

    @property
    def _database(self) -> Database:
        return self._open or self._connect()

    def _connect(self) -> Database:
        """Also starts the local server again if it has stopped, perhaps on other ports."""
        with self._opening:
            address = self._address or self._server.ensure_running(self._reporter)
            if self._open is None or self._open.address != address or self._open.has_failed:
                earlier, self._open = self._open, self._sign_in(address)
                if earlier:
                    earlier.close()
            return self._open

    def _sign_in(self, address: Address) -> Database:
        if self._address:
            return Database(address)
        try:
            return Database(address)
        except HaltedError:
            self._server.stop(patience=0)  # it would never finish stopping by itself
            return Database(self._server.ensure_running(self._reporter))
        except RefusedPasswordError as error:
            raise StoreError(
                f"Neo4j refused the store's password. Delete {self._server.status().password_file}"
                " to get a new one; the graph is kept."
            ) from error

    @contextmanager
    def _writing(self, *, share: bool = False) -> Iterator[Database]:
        database = self._connect()
        with graph_store.writing(database, share=share):
            yield database

    def _domains(self) -> dict[str, Domain]:
        return graph_store.read_domains(self._connect()) if self._exists else {}

    def _require_store(self) -> None:
        if not (self._domains() or (self._exists and graph_store.is_store(self._database))):
            raise self._empty_error()

    def _empty_error(self) -> StoreError:
        place = self._address.uri if self._address else f"The store {self._server.store!r}"
        return StoreError(f"{place} has no reviews yet. Run `oprank load FILE` or `oprank demo`.")

    def _scope(self, domain: str | None, subject: str | None = None, *, warn: bool = True) -> Scope:
        """The domain and subject meant, warning if the domain is only partly loaded."""
        domains = self._domains()
        if not domains:
            raise self._empty_error()
        names = list(domains)
        if domain is not None:
            names = same_name(domain, names)
            if not names:
                raise UnknownNameError("domain", domain, domains)
        if subject is not None:
            subject, names = self._subject(subject, names)
        if len(names) > 1:
            raise InputError(f"Choose a domain with --domain: {', '.join(names)}.")
        found = domains[names[0]]
        if warn:
            self._warn_if_unfinished(found)
        return Scope(found, subject)

    def _warn_if_unfinished(self, domain: Domain) -> None:
        if domain.loading:
            self._reporter.warning(
                f"The load of {', '.join(domain.loading)} into {domain.name!r} is unfinished, so "
                "results are incomplete. If it is not running, run the same command again."
            )
        elif not domain.settled:
            self._reporter.warning(
                f"A change to {domain.name!r} is unfinished, so results may be out of date. "
                "If it is not running, run `oprank refresh`."
            )

    def _subject(self, name: str, domains: Sequence[str]) -> tuple[str, list[str]]:
        """The subject's stored name, and those of the domains that have it."""
        rows = self._database.read("read/subject_domains", name=name)
        if not any(row["domain"] in domains for row in rows):
            rows = self._database.read("read/subjects", domain=None)
        rows = [row for row in rows if row["domain"] in domains]
        known = dict.fromkeys(row["subject"] for row in rows)
        found = same_name(name, list(known))
        if len(found) != 1:
            raise UnknownNameError("subject", name, known)
        return found[0], [row["domain"] for row in rows if row["subject"] == found[0]]

    def _meanings(self, domain: str, terms: Sequence[str]) -> dict[str, str]:
        rows = self._database.read("read/meanings", domain=domain, terms=terms)
        return {row["term"]: row["feature"] for row in rows if row["term"] != UNNAMED}

    def _meaning(self, domain: str, name: str) -> str | None:
        return self._meanings(domain, [term_of(name)]).get(term_of(name))

    def _feature(self, domain: str, name: str) -> str:
        """The feature that has this among its names."""
        if feature := self._meaning(domain, name):
            return feature
        raise self._unknown_feature(domain, name)

    def _unknown_feature(self, domain: str, name: str) -> UnknownNameError:
        known = self._database.read_one("read/feature_names", domain=domain)["names"]
        return UnknownNameError("feature", name, known)

    def _person(self, name: str, *, may_be_new: bool = False) -> str:
        """The id of the person with this id or, failing that, this name."""
        ids = [row["id"] for row in self._database.read("people/find", name=name)]
        if ids and (ids[0] == name or len(ids) == 1):
            return str(ids[0])
        if ids:
            raise InputError(f"Several people are called {name!r}. Use an id: {', '.join(ids)}.")
        if may_be_new and name.strip():
            return name
        raise UnknownNameError("person", name, self._database.read_one("people/names")["names"])


def same_name(name: str, known: Sequence[str]) -> list[str]:
    """The name itself if it is known, else those that differ only in letter case."""
    if name in known:
        return [name]
    return [other for other in known if other.casefold() == name.strip().casefold()]


def limit_of(top: int | None) -> int:
    if top is not None and top < 0:
        raise InputError(f"--top must be 0 (everything) or more, not {top}.")
    return min(top or _EVERYTHING, _EVERYTHING)


def one_of[Choice](what: str, value: Choice, choices: Sequence[Choice]) -> Choice:
    if value not in choices:
        raise InputError(f"{what} must be one of {', '.join(map(str, choices))}, not {value!r}.")
    return value


def frame(rows: Sequence[Row], columns: Sequence[str]) -> pd.DataFrame:
    """Has its columns even when empty, and keeps whole numbers whole next to missing ones."""
    table = pd.DataFrame(rows, columns=list(columns))
    for name in table.columns.intersection(["start", "end", "helpful"]):
        table[name] = table[name].astype("Int64")
    if "date" in table:
        table["date"] = pd.to_datetime(table["date"], format="%Y-%m-%d")
    return table
