"""A private Neo4j server for each store, started on first need."""

import os
import re
import socket
import sys
import time
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import quote, urlencode

import psutil
from platformdirs import user_data_path

from oprank.graph.connection import Address
from oprank.graph.local import process
from oprank.graph.local.folder import HOST, USERNAME, Launch, StoreFolder
from oprank.records.errors import InputError, StoreError
from oprank.records.reporter import Reporter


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
    def __init__(self, store: str = "default", home: Path | None = None) -> None:
        if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,63}", store):
            raise InputError(f"{store!r} cannot name a store.")
        home = home or Path(os.environ.get("OPRANK_HOME") or user_data_path("oprank", False))
        self.store = store
        self._folder = StoreFolder((home.expanduser() / "stores" / store).resolve())

    @property
    def exists(self) -> bool:
        return self._folder.password_file.exists()

    def ensure_running(self, reporter: Reporter) -> Address:
        folder = self._folder
        folder.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        with folder.lock():
            folder.last_use_file.touch()
            launch = folder.last_launch()
            if not (launch and folder.server(launch)):
                launch = self._start(reporter)
            if not launch.ready:
                server = psutil.Process(launch.pid)
                while b"Started." not in folder.console_log.read_bytes():
                    if not process.is_alive(server):
                        raise StoreError(f"Neo4j did not start. See {folder.console_log}.")
                    time.sleep(0.05)
                folder.record(replace(launch, ready=True))
                reporter.notice("Started Neo4j. It stays up; `oprank db stop` stops it.")
        return Address(launch.bolt_uri, USERNAME, folder.password(), "neo4j")

    def _start(self, reporter: Reporter) -> Launch:
        from oprank.graph.local import download, java

        folder = self._folder
        installation = download.install(reporter)
        with socket.create_server((HOST, 0)) as a, socket.create_server((HOST, 0)) as b:
            ports = a.getsockname()[1], b.getsockname()[1]
        java.configure(folder, *ports)
        if not self.exists:
            java.create_password(folder, installation)
        pid = process.spawn(java.server_command(folder, installation), folder.console_log)
        watcher = process.spawn(
            [
                sys.executable,
                "-m",
                "oprank.graph.local.watcher",
                str(folder.path),
                str(pid),
                "1800",
            ],
            folder.path / "watcher.log",
        )
        launch = Launch(pid, watcher, *ports)
        folder.record(launch)
        folder.last_use_file.touch()
        return launch

    def stop(self) -> bool:
        folder = self._folder
        if not folder.path.exists():
            return False
        with folder.lock():
            launch = folder.last_launch()
            if not (launch and (server := folder.server(launch))):
                return False
            process.end(server)
            if watcher := folder.watcher(launch):
                process.end(watcher)
        return True

    def status(self) -> ServerStatus:
        folder = self._folder
        launch = folder.last_launch()
        live = launch if launch and folder.server(launch) else None
        return ServerStatus(
            store=self.store,
            running=live is not None,
            pid=live.pid if live else None,
            bolt_uri=live.bolt_uri if live else None,
            http_url=live.http_url if live else None,
            folder=folder.path,
            password_file=folder.password_file,
        )

    def browser_url(self, query: str) -> str:
        status = self.status()
        dbms = str(status.bolt_uri).replace("//", f"//{USERNAME}@")
        fields = urlencode({"dbms": dbms, "cmd": "edit", "arg": query}, quote_via=quote)
        return f"{status.http_url}/browser/?{fields}"
