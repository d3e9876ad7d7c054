"""The files of one store, and the record in them of the server that was last started."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from oprank.graph.local import process

HOST = "127.0.0.1"
USERNAME = "neo4j"


@dataclass(frozen=True)
class Launch:
    """One start of a server. The record outlives it, so the pid may be anyone's by now."""

    pid: int
    bolt_port: int
    http_port: int
    watcher_pid: int | None = None
    ready: bool = False

    @property
    def bolt_uri(self) -> str:
        return f"bolt://{HOST}:{self.bolt_port}"

    @property
    def http_url(self) -> str:
        return f"http://{HOST}:{self.http_port}"


class StoreFolder:
    """Neo4j's home directory, with oprank's own files at the top."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.password_file = path / "password"
        self.launch_file = path / "server.json"
        self.last_use_file = path / "last-use"
        self.rewrite_backup = path / "rewrite.backup"
        self.rewrite_schema = path / "rewrite.json"
        self.config = path / "conf"
        self.console_log = path / "console.log"
        self.watcher_log = path / "watcher.log"
        # Pids are reused, so this store's processes are known by these arguments.
        self.server_argument = f"--home-dir={path}"
        self.watcher_argument = f"--watch={path}"

    def password(self) -> str:
        return self.password_file.read_text(encoding="utf-8").strip()

    def last_launch(self) -> Launch | None:
        try:
            return Launch(**json.loads(self.launch_file.read_bytes()))
        except FileNotFoundError, ValueError, TypeError:
            return None

    def record(self, launch: Launch) -> None:
        draft = self.launch_file.with_suffix(".new")
        draft.write_text(json.dumps(asdict(launch)), encoding="utf-8")
        draft.replace(self.launch_file)

    def live_launch(self) -> Launch | None:
        launch = self.last_launch()
        return launch if launch and process.has_argument(launch.pid, self.server_argument) else None
