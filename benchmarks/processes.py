"""The time and the memory that a whole load takes."""

import contextlib
import subprocess
import threading
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks.common import COMMAND
from oprank import Oprank


@contextlib.contextmanager
def watching(oprank: Oprank, process: psutil.Process) -> Iterator[dict[str, float]]:
    """Notes the seconds, and the peak of resident memory with its children and the server."""
    server = psutil.Process(int(oprank.db_status()["pid"][0]))
    figures, is_over = {"seconds": 0.0, "peak GB": 0.0}, threading.Event()

    def watch() -> None:
        while not is_over.wait(0.2):
            with contextlib.suppress(psutil.NoSuchProcess):
                processes = {server, process, *process.children(recursive=True)}
                used = sum(one.memory_info().rss for one in processes)
                figures["peak GB"] = max(figures["peak GB"], used / 1e9)

    started = time.perf_counter()
    threading.Thread(target=watch, daemon=True).start()
    try:
        yield figures
    finally:
        figures["seconds"] = time.perf_counter() - started
        is_over.set()


def load(oprank: Oprank, store: str, file: Path, *options: str) -> dict[str, float]:
    """As a command."""
    line = [*COMMAND, "load", file, "--store", store, *options]
    started = time.perf_counter()
    command = psutil.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    with watching(oprank, command) as figures:
        for said in command.stderr:
            if said.startswith("First answers"):
                figures["first answers, seconds"] = time.perf_counter() - started
        if command.wait():
            raise SystemExit(f"The load of {file} failed: {said}")
    return figures


def disk_megabytes(oprank: Oprank) -> float:
    """Restarts the server, since a running one may not have written its pages out yet."""
    oprank.db_stop()
    stored = Path(oprank.db_status()["folder"][0]).glob("data/databases/**/*")
    megabytes = sum(path.stat().st_size for path in stored) / 1e6
    oprank.db_start()
    return megabytes
