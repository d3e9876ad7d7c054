"""How a file is to be read, and the account of reading it."""

import sys
from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadOptions:
    """What the user says of their files, where the files do not."""

    subject: str | None = None  # of each review that the file gives none
    columns: Mapping[str, str] = field(default_factory=dict)  # by role; "" switches one off
    site: str | None = None  # keeps people and ids from different sites apart
    day_first: bool | None = None  # these two: for a column of dates that does not show its order
    year_first: bool = False
    rating_scale: str | None = None
    encoding: str | None = None
    fields: Sequence[str] = ()  # to keep, though they look personal
    leave_out: Sequence[str] = ()  # columns that would be fields
    sample: int | None = None  # load only this many reviews


@dataclass(frozen=True, slots=True)
class SkippedRow:
    """A record that was not loaded, and where it starts in its file."""

    line: int | None  # None where the store, not the file, is the reason
    reason: str


class SkippedRows:
    """Packed, as a large file may have millions."""

    def __init__(self) -> None:
        self._lines = array("I")
        self.reasons: list[str] = []

    def add(self, line: int | None, reason: str) -> None:
        self._lines.append(line or 0)
        self.reasons.append(sys.intern(reason))

    def sort(self) -> None:
        order = np.argsort(self._lines, kind="stable")
        self._lines = array("I", map(self._lines.__getitem__, order))
        self.reasons = [self.reasons[place] for place in order]

    def __len__(self) -> int:
        return len(self._lines)

    def __iter__(self) -> Iterator[SkippedRow]:
        return map(SkippedRow, (line or None for line in self._lines), self.reasons, strict=True)


@dataclass(slots=True, kw_only=True)
class Reading[Item]:
    """What one file held: `len(items) + duplicates + len(skipped) + unsampled` is `records`."""

    file: str
    columns: dict[str, str]  # role to column
    unused: list[str] = field(default_factory=list)  # the filled columns that have no role
    fields: list[str] = field(default_factory=list)  # those of them that are kept
    stem: str = ""  # the file's name without its folder and ending
    subjects: set[str] = field(default_factory=set)  # of all its reviews, duplicates too
    records: int = 0
    items: Sequence[Item] = ()
    updated: int = 0  # those of the items that replace an earlier version
    duplicates: int = 0
    skipped: SkippedRows = field(default_factory=SkippedRows)
    unsampled: int = 0  # would be among the items, if more than a sample were asked for
    notices: list[str] = field(default_factory=list)

    def keep_only(self, items: Sequence[Item]) -> None:
        """The rest count as duplicates."""
        self.duplicates += len(self.items) - len(items)
        self.items = items
