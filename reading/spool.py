"""Room on disk for what does not fit in memory.

It holds users' text, so its files are private and have no name: even a kill leaves nothing.
"""

import os
import pickle
import sqlite3
import tempfile
import weakref
from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import batched, chain
from typing import IO, Any, cast

from oprank.records.errors import InputError

BLOCK_ROWS = 256
_BYTES_IN_MEMORY = 16 << 20
_DISK_FAULTS = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN")


class Spool:
    """A temporary SQLite database, which touches the disk only once it outgrows its cache."""

    def __init__(self, table: str, *, page_bytes: int = 16_384) -> None:
        self._database = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, self._database.close)
        self._database.executescript(
            f"""PRAGMA page_size = {page_bytes}; PRAGMA cache_size = -{_BYTES_IN_MEMORY >> 10};
            PRAGMA journal_mode = OFF; CREATE TABLE {table}"""
        )

    def run(self, statement: str, *values: object) -> list[Any]:
        try:
            return self._database.execute(statement, values).fetchall()
        except sqlite3.OperationalError as error:
            raise _explained(error) from error

    def run_each(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        try:
            self._database.executemany(statement, rows)
        except sqlite3.OperationalError as error:
            raise _explained(error) from error


class Blocks:
    """Any values, each under a number."""

    def __init__(self) -> None:
        self._spool = Spool("blocks (body BLOB)")

    def put(self, block: object) -> int:
        body = pickle.dumps(block)
        return int(self._spool.run("INSERT INTO blocks VALUES (?) RETURNING rowid", body)[0][0])

    def get(self, number: int) -> Any:
        [(body,)] = self._spool.run("SELECT body FROM blocks WHERE rowid = ?", number)
        return pickle.loads(body)


class Spooled[Value]:
    """A list that is only added to, and read from its start."""

    def __init__(self, blocks: Blocks, values: Iterable[Value] = ()) -> None:
        self._blocks, self._numbers = blocks, array("q")
        self.extend(values)

    def extend(self, values: Iterable[Value]) -> None:
        self._numbers.extend(map(self._blocks.put, batched(values, BLOCK_ROWS)))

    def __iter__(self) -> Iterator[Value]:
        return chain.from_iterable(self.blocks())

    def blocks(self) -> Iterator[Sequence[Value]]:
        return map(self._blocks.get, self._numbers)


def spooled_bytes(chunks: Iterable[bytes]) -> IO[bytes]:
    """A file of these, at its start. Closing it frees its room."""
    file = tempfile.SpooledTemporaryFile(_BYTES_IN_MEMORY, dir=_folder())  # noqa: SIM115
    try:
        for chunk in chunks:
            try:
                file.write(chunk)
                file.flush()
            except OSError as error:
                raise _no_room(error.strerror) from error
    except BaseException:
        with suppress(OSError):  # closing tries once more to write
            file.close()
        raise
    file.seek(0)
    return cast("IO[bytes]", file)


def _folder() -> str:
    """Where SQLite keeps its own. Python would choose /tmp, which is often memory."""
    return os.getenv("TMPDIR") or ("/var/tmp" if os.name == "posix" else tempfile.gettempdir())


def _explained(error: sqlite3.OperationalError) -> Exception:
    return _no_room(str(error)) if error.sqlite_errorname.startswith(_DISK_FAULTS) else error


def _no_room(why: str | None) -> InputError:
    return InputError(
        f"Cannot write temporary files in {_folder()} ({why}). Reading takes room for up to three "
        "times the unpacked data. Make room, or set TMPDIR to a folder on a larger disk."
    )
