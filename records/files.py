"""Writing the files that hold users' data."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from oprank.records.errors import InputError

DRAFT_ENDING = ".oprank-draft"


def check_is_new(path: Path, *, overwrite: bool) -> None:
    if path.is_file() and not overwrite:
        raise InputError(f"{path} exists. Choose another name, or overwrite it.", "overwrite")


@contextmanager
def private_file(path: Path) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that appears whole or not at all."""
    try:
        if path.exists() and not path.is_file():  # such as a pipe
            with path.open("wb") as stream:
                yield stream
            return
        target = path.resolve()
        descriptor, draft = tempfile.mkstemp(DRAFT_ENDING, ".", target.parent)
        try:
            with os.fdopen(descriptor, "wb") as file:
                yield file
                file.flush()
                os.fsync(descriptor)
            Path(draft).replace(target)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
