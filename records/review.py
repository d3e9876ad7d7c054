"""A review as read from a file, and the account of reading that file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from oprank.records.digest import digest


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    """One person's text about one subject. `key` identifies it within a domain."""

    key: str
    text: str
    subject: str
    subject_guessed: bool = False  # taken from the file's name
    id: str | None = None  # the file's own, row numbers included
    title: str | None = None
    author: str | None = None  # the person's id; None for nobody in particular
    author_name: str | None = None
    date: datetime | None = None  # in UTC, without a zone
    edited: datetime | None = None
    rating: float | None = None  # on a scale of 1 to 5
    helpful: int | None = None
    url: str | None = None

    @property
    def version(self) -> str:
        """Orders two reviews with one key: the greater wins, whichever was loaded first."""
        written = self.edited or self.date
        # Votes only grow, so between equal dates they tell which export is the later one.
        votes = 0 if self.helpful is None else self.helpful + 1
        content = digest(
            self.text, self.title, self.author, self.author_name, self.date, self.rating, self.url
        )
        return " ".join(
            (
                written.isoformat(timespec="seconds") if written else "0",
                f"{votes:012d}",
                "guessed" if self.subject_guessed else "named",
                content,
                # Files that differ only in name or row numbers must agree on the text first.
                digest(self.subject, self.id, size=4),
            )
        )


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """What the user says of their files, where the files do not."""

    subject: str | None = None  # of each review that the file gives none
    columns: Mapping[str, str] = field(default_factory=dict)  # by role; "" switches one off
    site: str | None = None  # keeps people and ids from different sites apart
    day_first: bool | None = None  # for a column of dates that does not show its order


@dataclass(frozen=True, slots=True)
class SkippedRow:
    """A record that was not loaded, and where it starts in its file."""

    line: int | None  # None where the store, not the file, is the reason
    reason: str


@dataclass(slots=True, kw_only=True)
class Reading[Item]:
    """What one file held: `len(items) + duplicates + len(skipped)` is `records`."""

    file: str
    columns: dict[str, str]  # role to column
    records: int = 0
    items: list[Item] = field(default_factory=list)
    duplicates: int = 0
    skipped: list[SkippedRow] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
