"""A private Neo4j server for each store, started on first need."""

import math
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlencode

from platformdirs import user_data_path

from oprank.graph.connection import Address
from oprank.graph.local import process, watcher
from oprank.graph.local.folder import HOST, USERNAME, StoreFolder
from oprank.graph.local.lock import turn_at
from oprank.records.advice import Advice
from oprank.records.errors import InputError, StoreError
from oprank.records.files import DRAFT_ENDING
from oprank.records.reporter import Reporter

DEFAULT_STORE = "default"
_LEAST_FREE_BYTES = 20_000_000
# Lower case only, because many file systems would take "Demo" and "demo" for one folder.
_STORE_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")


@dataclass(frozen=True)
class ServerStatus:
    """`pid`, `bolt_uri` and `http_url` are None while the server is stopped."""

    store: str
    running: bool
    pid: int | None
    bolt_uri: str | None
    http_url: str | None
    folder: Path
    password_file: Path


class LocalServer:
    """The server of one store in `home`: OPRANK_HOME, or else the user's data directory."""

    def __init__(self, store: str = DEFAULT_STORE, home: Path | None = None) -> None:
        if not _STORE_NAME.fullmatch(store):
            raise InputError(
                f"{store!r} cannot name a store. Use up to 64 lower-case letters, digits, "
                "'-' and '_', beginning with a letter or digit."
            )
        home = Path(home or os.getenv("OPRANK_HOME") or user_data_path("oprank", appauthor=False))
        self.store = store
        self.folder = StoreFolder((home.expanduser() / "stores" / store).resolve())

    @property
    def exists(self) -> bool:
        """Whether this store has ever been created."""
        with self._file_errors():
            return (self.folder.path / "data").exists()

    def ensure_running(self, reporter: Reporter, *, quietly: bool = False) -> Address:
        """Download, create and start whatever is missing, and count this as a use."""
        folder, minutes = self.folder, _idle_minutes()
        with self._file_errors():
            folder.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            with turn_at(folder.path, reporter):
                folder.last_use_file.touch()
                launch = folder.live_launch()
                if launch and launch.ready and folder.password_file.exists():
                    watcher.ensure_watched(folder, launch, minutes * 60)
                else:
                    from oprank.graph.local.start import start

                    _require_room(folder.path)
                    launch = start(folder, reporter, minutes * 60)
                    folder.last_use_file.touch()
                    started = (
                        f"Started Neo4j for the store {self.store!r}. It stays up until it has "
                        f"been idle for {minutes:g} minutes, or is stopped."
                    )
                    if not quietly:
                        reporter.notice(Advice(started, "db_stop()"))
                return Address(launch.bolt_uri, USERNAME, folder.password(), "neo4j")

    def stop(self, patience: float = process.PATIENCE_SECONDS) -> bool:
        """Stop the server and wait until it has gone. False if it was not running."""
        with self._file_errors():
            if not self.folder.path.exists():
                return False
            with turn_at(self.folder.path):
                process.end_all_with(self.folder.watcher_argument)
                return process.end_all_with(self.folder.server_argument, patience)

    def erase(self) -> None:
        """Stop the server, and delete its graph and logs. The password and the ports stay."""
        folder = self.folder
        with self._file_errors(), turn_at(folder.path):
            process.end_all_with(folder.watcher_argument)
            process.end_all_with(folder.server_argument)
            for part in ("data/databases/neo4j", "data/transactions/neo4j", "logs"):
                if (folder.path / part).exists():
                    shutil.rmtree(folder.path / part)
            for draft in folder.path.glob(f".*{DRAFT_ENDING}"):
                draft.unlink()

    def status(self) -> ServerStatus:
        """Starts and creates nothing."""
        with self._file_errors():
            launch = self.folder.live_launch()
        return ServerStatus(
            store=self.store,
            running=launch is not None,
            pid=launch.pid if launch else None,
            bolt_uri=launch.bolt_uri if launch else None,
            http_url=launch.http_url if launch else None,
            folder=self.folder.path,
            password_file=self.folder.password_file,
        )

    def browser_url(self, query: str) -> str:
        """Neo4j Browser with all but the password filled in, and `query` ready to run."""
        launch = self.folder.live_launch()
        if launch is None:
            raise StoreError(f"Neo4j is not running for the store {self.store!r}.", "db_start()")
        fields = {
            "dbms": f"bolt://{USERNAME}@{HOST}:{launch.bolt_port}",
            "cmd": "edit",
            # Browser decodes the URL before splitting it, so these two go as Cypher escapes.
            "arg": query.replace("&", r"\u0026").replace("#", r"\u0023"),
        }
        return f"{launch.http_url}/browser/?{urlencode(fields, quote_via=quote)}"

    @contextmanager
    def _file_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StoreError(
                f"Cannot use {error.filename or self.folder.path}: {error.strerror or error}. "
                "Put that right, or set OPRANK_HOME to another folder."
            ) from error


def _require_room(folder: Path) -> None:
    """On a full disk Neo4j cannot even write why it does not start."""
    if shutil.disk_usage(folder).free < _LEAST_FREE_BYTES:
        raise StoreError(f"The disk of {folder} is full. Make room, then run the command again.")


def _idle_minutes() -> float:
    value = os.getenv("OPRANK_IDLE_MINUTES") or "30"
    try:
        minutes = float(value)
    except ValueError:
        minutes = math.nan
    if not 0 < minutes < math.inf:
        raise InputError(f"OPRANK_IDLE_MINUTES must be a number above 0, not {value!r}.")
    return minutes
