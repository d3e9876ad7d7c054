"""From what a user names (a file, folder, archive, pipe or frame) to tables."""

import bz2
import gzip
import io
import lzma
import os
import re
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import IO

from oprank.reading import limits
from oprank.reading.cleaning import storable
from oprank.reading.formats import read_frame, read_tables
from oprank.reading.table import Table
from oprank.records.advice import Advice, about, helps
from oprank.records.errors import InputError
from oprank.records.reading import Reading
from oprank.records.sources import NamedFile, Source

_DECOMPRESSORS = {rb"\x1f\x8b": gzip, rb"BZh[1-9](1AY&SY|\x17rE8P)": bz2, rb"\xfd7zXZ": lzma}
_ENDINGS = re.compile(
    r"(\.(csv|tsv|tab|psv|txt|json|jsonl|ndjson|xls[xmb]?|ods|parquet|gz|tgz|tar|bz2|xz|zip))+$",
    re.IGNORECASE,
)
_ABOUT_THE_DATA = re.compile(r"(readme|licen[cs]e|copying)\b", re.IGNORECASE)
_DAMAGE = (EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)


class NothingToReadError(InputError):
    """A file holds nothing of the kind asked for. In a folder or an archive it is passed over."""


@dataclass(frozen=True, slots=True)
class _File:
    name: str
    data: bytes | None  # None for a member that is not a data file


def read_each[Item](
    source: Source, read: Callable[[Table, str, str], Reading[Item]], encoding: str | None
) -> list[Reading[Item]]:
    """Calls `read(table, file name, name without folder and ending)` for each table."""
    if not isinstance(source, str | os.PathLike | NamedFile):
        with _naming("data frame"):
            return [read(read_frame(source), "data frame", "data frame")]
    readings: list[Reading[Item]] = []
    passed_over: list[str] = []
    for file in _files(source if isinstance(source, NamedFile) else os.fspath(source)):
        if file.data is None:
            passed_over.append(f"{file.name}: It is not named as a data file.")
            continue
        stem = _ENDINGS.sub("", PurePath(file.name).name) or file.name
        with _naming(file.name):
            for table in read_tables(file.data, file.name, encoding):
                name = f"{file.name} [{table.sheet}]" if table.sheet else file.name
                try:
                    if not table.lines and not table.skipped:
                        raise NothingToReadError("It holds no records.")
                    readings.append(read(table, name, f"{stem} {table.sheet or ''}".strip()))
                except NothingToReadError as error:
                    passed_over.append(about(name, error.advice))
    if not readings:
        empty = source.name if isinstance(source, NamedFile) else source
        raise InputError(passed_over[0] if passed_over else f"{empty}: It holds no files.")
    readings[0].notices += [
        Advice(f"Passed over {reason}", *helps(reason)) for reason in passed_over
    ]
    return readings


@contextmanager
def _naming(file: str) -> Iterator[None]:
    """Puts the file's name before whatever goes wrong with it."""
    try:
        yield
    except InputError as error:
        raise InputError(about(file, error.advice)) from error
    except FileNotFoundError as error:
        raise InputError(f"{file}: There is no such file or folder.") from error
    except OSError as error:
        raise InputError(f"{file}: It cannot be read ({error.strerror or error}).") from error
    except _DAMAGE as error:
        raise InputError(f"{file}: It is damaged or cut short. Download it again.") from error
    except MemoryError as error:
        raise InputError(f"{file}: It does not fit in memory. Split it up.") from error


def _files(source: str | NamedFile) -> Iterator[_File]:
    if isinstance(source, NamedFile):
        yield from _unpacked(storable(source.name), source.path)
        return
    if source == "-":
        with _naming("standard input"):
            files = _Unpacker().unpack("standard input", sys.stdin.buffer)
        yield from files
        return
    if not source:
        raise InputError("The file's name is empty.")
    root = Path(source).expanduser()
    with _naming(source):
        is_folder = root.is_dir()
        paths = sorted(path for path in root.rglob("*") if path.is_file()) if is_folder else [root]
    for path in paths:
        name = storable(str(path))
        if is_folder and _is_hidden(path.relative_to(root)):
            continue
        if is_folder and not _is_data(path):
            yield _File(name, None)
            continue
        yield from _unpacked(name, path)


def _unpacked(name: str, path: Path) -> list[_File]:
    with _naming(name), path.open("rb") as stream:
        _check_size(path.stat().st_size)
        return _Unpacker().unpack(name, stream)


def _is_hidden(path: PurePath) -> bool:
    return any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts)


def _is_data(path: PurePath) -> bool:
    return bool(_ENDINGS.search(path.name)) and not _ABOUT_THE_DATA.match(path.name)


def _check_size(size: int) -> None:
    limits.check(size, limits.FILE_BYTES, "bytes once decompressed")


class _Unpacker:
    """Opens nested archives in memory, with one allowance of bytes for all that they hold."""

    def __init__(self) -> None:
        self._held = 0

    def unpack(self, name: str, stream: IO[bytes], depth: int = 0) -> list[_File]:
        limits.check(depth, limits.ARCHIVE_DEPTH, "nested archives", "Unpack it first.")
        buffer = io.BytesIO()
        while chunk := stream.read(1 << 20):
            self._held += buffer.write(chunk)
            _check_size(self._held)
        data = buffer.getvalue()
        for magic, codec in _DECOMPRESSORS.items():
            if re.match(magic, data):
                return self.unpack(name, codec.open(io.BytesIO(data)), depth + 1)
        if data[257:263] in (b"ustar\0", b"ustar "):
            with tarfile.open(fileobj=io.BytesIO(data)) as tar:
                names = [member.name for member in tar if member.isfile()]
                return self._members(
                    name, names, lambda n: tar.extractfile(n) or io.BytesIO(), depth
                )
        if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                _check_size(sum(member.file_size for member in archive.infolist()))
                names = [member for member in archive.namelist() if not member.endswith("/")]
                if not {"[Content_Types].xml", "mimetype"} & set(names):
                    try:
                        return self._members(name, names, archive.open, depth)
                    except RuntimeError as error:
                        raise InputError(
                            "It has a password or a rare compression. Unpack it first."
                        ) from error
        return [_File(name, data)]

    def _members(
        self, archive: str, members: list[str], open_member: Callable[[str], IO[bytes]], depth: int
    ) -> list[_File]:
        limits.check(len(members), limits.ARCHIVE_MEMBERS, "files in an archive")
        files = []
        for member in sorted(members):
            name = storable(f"{archive}/{member}")
            if _is_hidden(PurePath(member)):
                continue
            if _is_data(PurePath(member)):
                files += self.unpack(name, open_member(member), depth + 1)
            else:
                files.append(_File(name, None))
        return files
