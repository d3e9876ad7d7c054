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
from functools import partial
from itertools import islice
from pathlib import Path, PurePath
from typing import IO, Any

from oprank.reading import limits
from oprank.reading.cleaning import storable
from oprank.reading.formats import read_frame, read_tables
from oprank.reading.spool import spooled_bytes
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

type _Members = dict[str, Callable[[], IO[bytes]]]  # by name, how to open each


class NothingToReadError(InputError):
    """A file holds nothing of the kind asked for. In a folder or an archive it is passed over."""


@dataclass(frozen=True, slots=True)
class _File:
    name: str
    data: IO[bytes] | None  # None for a member that is not a data file
    allowance: limits.Allowance = limits.Allowance(0)  # noqa: RUF009


def read_each[Result: Reading[Any]](
    source: Source, read: Callable[[Table, str, str], Result], encoding: str | None
) -> list[Result]:
    """Calls `read(table, file name, name without folder and ending)` for each table."""
    if not isinstance(source, str | os.PathLike | NamedFile):
        with _naming("data frame"):
            return [read(read_frame(source), "data frame", "data frame")]
    readings: list[Result] = []
    passed_over: list[str] = []
    for file in _files(source if isinstance(source, NamedFile) else os.fspath(source)):
        if file.data is None:
            passed_over.append(f"{file.name}: It is not named as a data file.")
            continue
        stem = _ENDINGS.sub("", PurePath(file.name).name) or file.name
        with _naming(file.name):
            with file.data:
                tables = read_tables(file.data, file.name, encoding, file.allowance)
            for table in tables:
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
            yield from _from_stream("standard input", sys.stdin.buffer)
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


def _unpacked(name: str, path: Path) -> Iterator[_File]:
    with _naming(name), path.open("rb") as stream:
        if path.is_file():
            yield from _Unpacker(stream).unpack(name, stream)
        else:
            yield from _from_stream(name, stream)


def _from_stream(name: str, stream: IO[bytes]) -> Iterator[_File]:
    """A pipe can be read only once."""
    with _copied(stream, limits.Allowance(limits.FILE_BYTES).check_bytes) as copy:
        yield from _Unpacker(copy).unpack(name, copy)


def _copied(stream: IO[bytes], check: Callable[[int], None]) -> IO[bytes]:
    """`check` is told how many bytes have come so far."""

    def chunks() -> Iterator[bytes]:
        size = 0
        while chunk := stream.read(1 << 20):
            size += len(chunk)
            check(size)
            yield chunk

    return spooled_bytes(chunks())


def _is_hidden(path: PurePath) -> bool:
    return any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts)


def _is_data(path: PurePath) -> bool:
    return bool(_ENDINGS.search(path.name)) and not _ABOUT_THE_DATA.match(path.name)


class _Unpacker:
    """Opens nested archives a member at a time, with one allowance for all that they hold."""

    def __init__(self, outermost: IO[bytes]) -> None:
        size = outermost.seek(0, io.SEEK_END)
        self._allowance, self._unpacked = limits.Allowance(size), 0
        self._allowance.check_bytes(size)

    def unpack(self, name: str, data: IO[bytes], depth: int = 0) -> Iterator[_File]:
        limits.check(depth, limits.ARCHIVE_DEPTH, "nested archives", "Unpack it first.")
        data.seek(0)
        start = data.read(512)
        data.seek(0)
        for magic, codec in _DECOMPRESSORS.items():
            if re.match(magic, start):
                with self._decompressed(codec.open(data), data) as plain:
                    yield from self.unpack(name, plain, depth + 1)
                return
        if start[257:263] in (b"ustar\0", b"ustar "):
            with tarfile.open(fileobj=data) as tar:
                yield from self._members(name, self._in_tar(tar), depth)
            return
        if start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            with zipfile.ZipFile(data) as archive:
                if not {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
                    yield from self._members(name, self._in_zip(archive), depth)
                    return
            data.seek(0)
        yield _File(name, data, self._allowance)

    def _decompressed(self, stream: IO[bytes], packed: IO[bytes]) -> IO[bytes]:
        def check(size: int) -> None:
            self._allowance.check_bytes(self._unpacked + size)
            # By the part that is read so far, or a larger bomb would take longer to refuse.
            limits.Allowance(packed.tell()).check_bytes(size)

        plain = _copied(stream, check)
        self._add(plain.seek(0, io.SEEK_END))
        return plain

    def _in_tar(self, tar: tarfile.TarFile) -> _Members:
        def extracted(member: tarfile.TarInfo) -> IO[bytes]:
            return tar.extractfile(member) or io.BytesIO()

        files = list(islice(filter(tarfile.TarInfo.isfile, tar), limits.ARCHIVE_MEMBERS + 1))
        _check_members(len(files))
        self._add(sum(member.size for member in files))  # a sparse one is larger than it takes
        return {member.name: partial(extracted, member) for member in files}

    def _in_zip(self, archive: zipfile.ZipFile) -> _Members:
        def extracted(member: zipfile.ZipInfo) -> IO[bytes]:
            try:
                with archive.open(member) as stream:
                    return _copied(stream, self._allowance.check_bytes)
            except RuntimeError as error:
                raise InputError(
                    "It has a password or a rare compression. Unpack it first."
                ) from error

        files = [member for member in archive.infolist() if not member.is_dir()]
        self._add(sum(member.file_size for member in files))
        _check_members(len(files))
        return {member.filename: partial(extracted, member) for member in files}

    def _members(self, archive: str, members: _Members, depth: int) -> Iterator[_File]:
        for member in sorted(members):
            name = storable(f"{archive}/{member}")
            if _is_hidden(PurePath(member)):
                continue
            if _is_data(PurePath(member)):
                with members[member]() as data:
                    yield from self.unpack(name, data, depth + 1)
            else:
                yield _File(name, None)

    def _add(self, size: int) -> None:
        self._unpacked += size
        self._allowance.check_bytes(self._unpacked)


def _check_members(count: int) -> None:
    limits.check(count, limits.ARCHIVE_MEMBERS, "files in an archive")
