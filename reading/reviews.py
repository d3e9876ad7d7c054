"""Any export of reviews, read as it is."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from oprank.reading import limits
from oprank.reading.cleaning import clean_name, clean_text, storable
from oprank.reading.dates import read_dates
from oprank.reading.identity import Keys, is_nobody, is_rounded, may_be_row_number
from oprank.reading.numbers import as_stars, parse_mark, parse_votes, rating_scale
from oprank.reading.roles import find_roles, text_columns
from oprank.reading.sources import read_each
from oprank.reading.table import Table
from oprank.records.advice import Advice
from oprank.records.links import person_id
from oprank.records.review import Reading, ReadOptions, Review, SkippedRow
from oprank.records.sources import Source

# What sites and programs write where a person wrote nothing.
_NO_TEXT = re.compile(
    r"\s*(n/?a|#n/a|nan|null|none|no (positive|negative)|\[(deleted|removed)\]|-+"
    r"|there are no comments available for this review)?\s*",
    re.IGNORECASE,
)


def read_reviews(source: Source, options: ReadOptions | None = None) -> list[Reading[Review]]:
    """One reading for each file in `source`."""
    options = options or ReadOptions()
    subject = clean_name(storable(options.subject or "")) or None
    for name in (subject, options.site):
        limits.check_name(name or "")
    return read_each(
        source, _Options(subject, options.columns, options.site, options.day_first).read
    )


@dataclass(frozen=True, slots=True)
class _Options:
    subject: str | None
    columns: Mapping[str, str]
    site: str | None
    day_first: bool | None

    def read(self, table: Table, file: str, stem: str) -> Reading[Review]:
        roles = find_roles(table, self.columns) if table.lines else {}
        reading = Reading[Review](
            file=file,
            columns=roles,
            records=len(table.lines) + len(table.skipped),
            skipped=table.skipped,
            notices=table.notices,
        )
        if table.lines:
            keys = Keys(self.site, trust_ids=bool(self.columns.get("id")))
            reviews = self._reviews(table, reading, keys, stem[: limits.NAME_CHARACTERS])
            reading.items = keys.settle(reviews)
            reading.duplicates = len(reviews) - len(reading.items)
            reading.notices += self._notices(table, roles)
        reading.skipped.sort(key=lambda row: row.line or 0)
        return reading

    def _reviews(
        self, table: Table, reading: Reading[Review], keys: Keys, stem: str
    ) -> list[Review]:
        roles = reading.columns
        ids, titles, authors, names, subjects, ratings, votes, urls = (
            table.cells(roles.get(role))
            for role in (
                "id",
                "title",
                "author",
                "author_name",
                "subject",
                "rating",
                "helpful",
                "url",
            )
        )
        dates, edits = (self._dates(table, roles.get(role)) for role in ("date", "edited"))
        marks = list(map(cache(parse_mark), ratings))
        texts = list(
            zip(*(table.columns[c] for c in text_columns(table, roles["text"])), strict=True)
        )
        # A row of totals has no text, and must not set the scale.
        of_reviews = [
            mark for mark, parts in zip(marks, texts, strict=True) if "".join(parts).strip()
        ]
        scale = rating_scale(of_reviews, roles.get("rating", ""))
        if scale not in (1, 5):
            reading.notices.append(f"Read {roles['rating']!r} as ratings out of {scale}.")
        stars = [as_stars(mark, scale) for mark in marks]
        helpful = list(map(cache(parse_votes), votes))
        read: dict[str, Sequence[object]] = {"date": dates, "rating": stars, "helpful": helpful}
        for role, values in read.items():
            reading.notices += _unread(table, roles.get(role), values)
        subjects = list(map(cache(clean_name), subjects))
        identify = cache(self._person)
        reviews = []
        for row, parts in enumerate(texts):
            author, author_name = identify(authors[row], names[row])
            reason = _past_limit(parts, titles[row], subjects[row], authors[row], names[row])
            text = "" if reason else _text(parts)
            if not text:
                reading.skipped.append(SkippedRow(table.lines[row], reason or "no text"))
                continue
            subject = subjects[row] or self.subject
            title = clean_name(clean_text(titles[row])) if titles[row] else None
            mark, date = marks[row], dates[row]
            key = (
                keys.by_id(ids[row], author, subjects[row])
                or keys.by_circumstances(author, subject, date)
                or keys.by_content(text, author, title, subject, date, mark and float(mark.value))
            )
            reviews.append(
                Review(
                    key=key,
                    text=text,
                    subject=subject or stem,
                    subject_guessed=not subject,
                    id=ids[row] or None,
                    title=title or None,
                    author=author,
                    author_name=author_name,
                    date=date,
                    edited=edits[row],
                    rating=stars[row],
                    helpful=helpful[row],
                    url=urls[row] or None,
                )
            )
        return reviews

    def _dates(self, table: Table, column: str | None) -> list[datetime | None]:
        return read_dates(table.cells(column), column or "", self.day_first)

    def _person(self, identifier: str, name: str) -> tuple[str | None, str | None]:
        """A person's id in the store, and the name to show."""
        if is_rounded(identifier):
            identifier = ""
        known_as = next((cell for cell in (identifier, name) if not is_nobody(cell)), None)
        return known_as and person_id(known_as, self.site), clean_name(name or identifier) or None

    def _notices(self, table: Table, roles: dict[str, str]) -> list[str]:
        notices: list[str] = []
        if self.subject and "subject" in roles:
            notices.append(
                Advice(
                    f"Subjects come from column {roles['subject']!r}, and the one given fills only "
                    "its blanks. To replace them all, give the subject no column.",
                    "columns.subject",
                )
            )
        if "id" in roles and "id" not in self.columns:
            name = roles["id"]
            if any(map(may_be_row_number, table.sample(name))):
                notices.append(
                    Advice(
                        f"The small numbers in {name!r} may be row numbers, so reviews are told "
                        "apart by their other fields. If they are lasting ids, name the column.",
                        "columns.id",
                    )
                )
        notices += [
            f"A spreadsheet has rounded ids in {roles[role]!r}, so those are not used. "
            "Export the column as text."
            for role in ("id", "author")
            if role in roles and any(map(is_rounded, table.sample(roles[role])))
        ]
        return notices


def _text(parts: tuple[str, ...]) -> str:
    return "\n\n".join(text for text in map(clean_text, parts) if not _NO_TEXT.fullmatch(text))


def _past_limit(parts: tuple[str, ...], title: str, *names: str) -> str | None:
    if sum(map(len, parts)) + len(title) > limits.REVIEW_CHARACTERS:
        return f"text over {limits.REVIEW_CHARACTERS:,} characters"
    if max(map(len, names)) > limits.NAME_CHARACTERS:
        return f"subject or author over {limits.NAME_CHARACTERS} characters"
    return None


def _unread(table: Table, column: str | None, values: Sequence[object]) -> list[str]:
    """A notice of the values that were written but not understood."""
    if column is None:
        return []
    rows = zip(table.lines, table.columns[column], values, strict=True)
    unread = [(line, cell) for line, cell, value in rows if value is None and cell.strip()]
    if not unread:
        return []
    line, cell = unread[0]
    return [
        f"{len(unread):,} of the values in {column!r} are left unknown, "
        f"such as {cell[:40]!r} on line {line}."
    ]
