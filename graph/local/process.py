"""Processes that outlive the command that starts them."""

import os
import subprocess
import sys
import time
import warnings
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

PATIENCE_SECONDS = 60

if sys.platform == "win32":
    _DETACHED = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
else:
    _DETACHED = 0


def environment() -> dict[str, str]:
    """Ours, less the variables that describe some other Neo4j."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}
    # Java decodes paths by the locale, and we read its messages.
    return kept | {"LC_ALL": "C.UTF-8"}


def spawn(command: Sequence[str], log: Path) -> int:
    """Start a process that shares neither our terminal nor our pipes, and return its pid."""
    # Popen warns when it is dropped while its process runs, which is the purpose here.
    with log.open("wb") as output, warnings.catch_warnings(action="ignore"):
        return subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            cwd=log.parent,
            env=environment(),
            start_new_session=True,
            creationflags=_DETACHED,
        ).pid


def has_argument(pid: int, argument: str) -> bool:
    try:
        return argument in psutil.Process(pid).cmdline()
    except psutil.Error:
        return False


def end_all_with(argument: str, patience: float = PATIENCE_SECONDS) -> bool:
    """End this user's processes that were given `argument`. False if there were none."""
    found = False
    for pid in psutil.pids():
        if has_argument(pid, argument):
            with suppress(psutil.NoSuchProcess, psutil.AccessDenied):
                end(psutil.Process(pid), patience)
                found = True
    return found


def is_alive(process: psutil.Process) -> bool:
    try:
        if not process.is_running():
            return False
        # Linux calls it a zombie while its other threads still hold its ports and files.
        return process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
    except psutil.NoSuchProcess:
        return False


def end(process: psutil.Process, patience: float = PATIENCE_SECONDS) -> None:
    """Ask a process to stop, kill it if it will not, and wait until it has gone."""
    deadline = time.monotonic() + patience
    with suppress(psutil.NoSuchProcess):
        process.terminate()
        # Process.wait would never return for another command's unreaped child.
        while is_alive(process):
            if time.monotonic() > deadline:
                process.kill()
            time.sleep(0.05)
