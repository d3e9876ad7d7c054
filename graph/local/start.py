"""Bringing a store's server up, from whatever state it was left in. Callers hold its lock."""

import socket
import time
from contextlib import ExitStack
from dataclasses import replace

import psutil

from oprank.graph.local import download, java, process, watcher
from oprank.graph.local.folder import HOST, Launch, StoreFolder
from oprank.graph.local.memory import Memory, memory_for
from oprank.records.errors import StoreError
from oprank.records.reporter import Reporter

_ATTEMPTS = 3
_PATIENCE_SECONDS = 300
_TASK = "Starting Neo4j"


def start(folder: StoreFolder, reporter: Reporter, idle_seconds: float) -> Launch:
    """Start the server, or see through a start that an interrupted command began."""
    memory = memory_for(folder.path)
    installation = download.install(reporter)
    reporter.progress(_TASK, 0, 1)
    for _ in range(_ATTEMPTS):
        launch = folder.live_launch()
        if launch is None or not folder.password_file.exists():
            launch = _launch(folder, installation, memory)
        launch = watcher.ensure_watched(folder, launch, idle_seconds)
        if _comes_up(folder, launch):
            launch = replace(launch, ready=True)
            folder.record(launch)
            reporter.progress(_TASK, 1, 1)
            return launch
        # A port that was free when chosen can be taken before Java binds it.
        if not any(sign in java.console_output(folder) for sign in java.PORT_TAKEN):
            break
    raise java.failure(folder)


def _launch(folder: StoreFolder, installation: download.Installation, memory: Memory) -> Launch:
    # A server whose record was lost, or whose folder was just deleted, still writes here.
    process.end_all_with(folder.server_argument)
    # Neo4j makes its files readable by all.
    folder.path.chmod(0o700)
    last = folder.last_launch()
    # The same ports as before keep bookmarks and Browser's saved queries working.
    ports = _free_ports(last.bolt_port, last.http_port) if last else _free_ports(0, 0)
    java.configure(folder, memory, *ports)
    if not folder.password_file.exists():
        java.create_password(folder, installation)
    pid = process.spawn(java.server_command(folder, installation, memory), folder.console_log)
    launch = Launch(pid, *ports)
    folder.record(launch)
    return launch


def _free_ports(bolt: int, http: int) -> tuple[int, int]:
    """Those ports where they are free, and others where they are taken or 0."""
    with ExitStack() as sockets:

        def reserve(wanted: int) -> int:
            try:
                listener = socket.create_server((HOST, wanted))
            except OSError:
                listener = socket.create_server((HOST, 0))
            return int(sockets.enter_context(listener).getsockname()[1])

        return reserve(bolt), reserve(http)


def _comes_up(folder: StoreFolder, launch: Launch) -> bool:
    try:
        server = psutil.Process(launch.pid)
    except psutil.NoSuchProcess:
        return False
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while process.is_alive(server):
        if java.READY in java.console_output(folder):
            return True
        if time.monotonic() > deadline:
            raise StoreError(
                f"Neo4j is still starting after {_PATIENCE_SECONDS // 60} minutes. "
                f"Try again later, or see {folder.console_log}."
            )
        time.sleep(0.05)
    return False
