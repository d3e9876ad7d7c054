"""Taking turns with other oprank commands."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from oprank.records.reporter import Reporter


@contextmanager
def turn_at(folder: Path, reporter: Reporter | None = None) -> Iterator[None]:
    """Hold the folder's lock, which the system frees if we die. A long wait is explained."""
    lock = FileLock(folder / "lock")
    try:
        lock.acquire(timeout=2)
    except Timeout:
        if reporter:
            reporter.notice("Waiting for another oprank command to get Neo4j ready.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
