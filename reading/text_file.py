"""A file of text in any encoding, to be gone through as often as needed but never held."""

import io
import re
from collections.abc import Iterator
from functools import partial
from typing import IO

import chardet
import numpy as np

from oprank.reading import limits

# What spreadsheets save as. Given every encoding, the detector picks rare ones for a stray accent.
_ENCODINGS = """utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 mac-roman cp1250 cp1251
    cp1254 gb18030 big5hkscs cp932 cp949""".split()  # noqa: SIM905
_NOT_ASCII = re.compile(r"[^\s,;\"]{0,12}[^\0-\x7f][^\s,;\"]{0,12}")
_MAY_BE_PART_OF_A_CHARACTER = bytes(range(0x30, 0x100))
_BLOCK_BYTES = 1 << 20
_MOST_BLOCKS_JUDGED = 32


class TextFile:
    def __init__(self, stream: io.TextIOWrapper[IO[bytes]], allowance: limits.Allowance) -> None:
        self._stream, self.allowance = stream, allowance

    @property
    def size(self) -> int:
        """In bytes."""
        return self._stream.buffer.seek(0, io.SEEK_END)

    def from_start(self) -> IO[str]:
        self._stream.seek(0)
        return self._stream

    def lines(self) -> Iterator[str]:
        read = partial(self.from_start().readline, limits.RECORD_CHARACTERS + 1)
        for line in iter(read, ""):
            if len(line) > limits.RECORD_CHARACTERS:
                limits.check_record(len(line))
            yield line

    def count(self, marks: bytes) -> list[int]:
        """How often each of these occurs. That shows a bomb far sooner than parsing would."""
        data, counts = self._stream.buffer, np.zeros(len(marks), np.int64)
        data.seek(0)
        while block := data.read(_BLOCK_BYTES):
            codes = np.frombuffer(block, np.uint8)
            counts += [np.count_nonzero(codes == mark) for mark in marks]
        return list(map(int, counts))


def guess_encoding(data: IO[bytes]) -> tuple[str | None, str | None]:
    """The encoding, if this is text, and a word to check it by, if it is only a guess."""
    excerpt = _telling_part(data)
    plain = excerpt.replace(b"\x1b", b" ")  # escape codes in a field do not make a file binary
    found = chardet.detect(plain, max_bytes=len(plain), include_encodings=_ENCODINGS)["encoding"]
    if found is None or found.lower().startswith("utf") or excerpt.isascii():
        return found, None
    word = _NOT_ASCII.search(excerpt.decode(found, "replace"))
    return found, word[0] if word else None


def _telling_part(data: IO[bytes]) -> bytes:
    """The start, the first stretch that is not ASCII, and those that rule out UTF-8."""
    kept: list[bytes] = []
    is_ascii = True
    for block in _blocks(data):
        if not kept or (not block.isascii() and (is_ascii or not _is_utf8(block))):
            kept.append(block)
            is_ascii &= block.isascii()
        if len(kept) == _MOST_BLOCKS_JUDGED:
            break
    return b"".join(kept)


def _blocks(data: IO[bytes]) -> Iterator[bytes]:
    """Cut between characters."""
    data.seek(0)
    rest = b""
    while len(block := rest + data.read(_BLOCK_BYTES)) >= _BLOCK_BYTES:
        whole = block.rstrip(_MAY_BE_PART_OF_A_CHARACTER) or block
        rest = block[len(whole) :]
        yield whole
    yield block


def _is_utf8(block: bytes) -> bool:
    try:
        block.decode()
    except UnicodeDecodeError:
        return False
    return True
