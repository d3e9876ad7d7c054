"""Any export of reviews, read as it is. Bare ratings are left for `rating_plan` to put in stars."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from oprank.reading import limits
from oprank.reading.authors import is_nobody
from oprank.reading.cleaning import clean_name, clean_text, storable
from oprank.reading.dates import read_dates
from oprank.reading.fields import read_fields
from oprank.reading.filenames import series_of
from oprank.reading.keys import Keys
from oprank.reading.ledger import without_repeats
from oprank.reading.names import is_placeholder, side_of
from oprank.reading.ratings import Mark, parse_mark, stars_of
from oprank.reading.roles import find_roles, text_columns
from oprank.reading.scales import given_scale
from oprank.reading.sources import read_each
from oprank.reading.table import Table
from oprank.reading.votes import parse_votes
from oprank.records.advice import Advice
from oprank.records.identifiers import is_lasting, is_rounded, may_be_row_number
from oprank.records.links import person_id
from oprank.records.reading import Reading, ReadOptions, SkippedRow
from oprank.records.review import BETWEEN_PARTS, Part, Review, Side
from oprank.records.sources import Source

type Watcher = Callable[[Table, Reading[Review] | None], None]

# What sites and programs write where a person wrote nothing.
_NO_TEXT = re.compile(
    r"\s*(n/?a|#n/a|nan|null|none|no (positive|negative)|\[(deleted|removed)\]|-+"
    r"|there are no comments available for this review)?\s*",
    re.IGNORECASE,
)
_PLAIN_ROLES = ("id", "title", "author", "author_name", "subject", "url")


def read_reviews(
    source: Source,
    options: ReadOptions | None = None,
    watch: Watcher = lambda *_: None,
) -> list[Reading[Review]]:
    """One reading for each file in `source`.

    `watch` is shown each table, and again with its reading once the columns have their roles.
    """
    options = options or ReadOptions()
    options = replace(
        options,
        subject=clean_name(storable(options.subject or "")) or None,
        site=options.site or None,
        rating_scale=options.rating_scale and given_scale(options.rating_scale),
    )
    for name in (options.subject, options.site):
        limits.check_name(name or "")
    return read_each(source, partial(_read, options, watch), options.encoding)


def _read(
    options: ReadOptions, watch: Watcher, table: Table, file: str, stem: str
) -> Reading[Review]:
    watch(table, None)
    roles, unused = find_roles(table, options.columns) if table.lines else ({}, [])
    reading = Reading[Review](
        file=file,
        columns=roles,
        unused=unused,
        stem=stem[: limits.NAME_CHARACTERS],
        records=len(table.lines) + len(table.skipped),
        skipped=table.skipped,
        notices=table.notices,
    )
    watch(table, reading)
    if table.lines:
        reviews = _reviews(table, reading, options)
        reading.items = without_repeats(reviews)
        reading.duplicates = len(reviews) - len(reading.items)
        reading.subjects = {review.subject for review in reviews}
        reading.notices += _notices(table, roles, options)
    reading.skipped.sort(key=lambda row: row.line or 0)
    return reading


def _reviews(table: Table, reading: Reading[Review], options: ReadOptions) -> list[Review]:
    roles = reading.columns
    fields = read_fields(table, reading, options)
    ids, titles, authors, names, subjects, urls = (table.cells(roles.get(r)) for r in _PLAIN_ROLES)
    dates, edits = (
        read_dates(table.cells(roles.get(role)), roles.get(role, ""), options)
        for role in ("date", "edited")
    )
    marks = list(map(parse_mark, table.cells(roles.get("rating"))))
    helpful = list(map(cache(parse_votes), table.cells(roles.get("helpful"))))
    read: dict[str, Sequence[object]] = {"date": dates, "rating": marks, "helpful": helpful}
    for role, values in read.items():
        reading.notices += _unread(table, roles.get(role), values)

    columns = text_columns(table, roles["text"])
    sides = list(map(side_of, columns))
    rating_column = " | ".join((options.site or "", columns[0], roles.get("rating", ""))).casefold()
    subjects = list(map(cache(_subject), subjects))
    identify, keys = cache(partial(_person, options.site)), Keys(options.site)
    trusted, guess = bool(options.columns.get("id")), series_of(reading.stem)
    reviews = []
    for row, cells in enumerate(zip(*(table.columns[name] for name in columns), strict=True)):
        reason = _past_limit(cells, titles[row], subjects[row], authors[row], names[row])
        text, parts = ("", ()) if reason else _text(cells, sides)
        if not text:
            reading.skipped.append(SkippedRow(table.lines[row], reason or "no text"))
            continue
        author, author_name = identify(authors[row], names[row])
        subject, mark, date = subjects[row] or options.subject, marks[row], dates[row]
        title = clean_name(clean_text(titles[row])) if titles[row] else None
        if is_lasting(ids[row], trusted=trusted):
            key = keys.by_id(ids[row], author, subjects[row])
        else:
            key = keys.by_circumstances(author, subject, date) or keys.by_content(
                text, author, title, subject, date, mark and float(mark.value)
            )
        review = Review(
            key=key,
            text=text,
            parts=parts,
            subject=subject or guess,
            subject_guessed=not subject,
            id=ids[row] or None,
            id_trusted=trusted,
            site=options.site,
            title=title or None,
            author=author,
            author_name=author_name,
            date=date,
            edited=edits[row],
            helpful=helpful[row],
            url=urls[row] or None,
            fields=fields[row],
            **_rating(mark, rating_column, options.rating_scale),
        )
        reviews.append(review)
    return reviews


def _rating(mark: Mark | None, column: str, given: str | None) -> dict[str, Any]:
    if mark is None:
        return {}
    written = {"mark": str(mark), "scale": mark.scale or given, "rating": stars_of(mark, given)}
    return (
        written if mark.scale else written | {"rating_column": column, "scale_given": bool(given)}
    )


def _subject(cell: str) -> str:
    return "" if is_placeholder(cell) else clean_name(cell)


def _person(site: str | None, identifier: str, name: str) -> tuple[str | None, str | None]:
    """A person's id in the store, and the name to show."""
    if is_rounded(identifier):
        identifier = ""
    known_as = next((cell for cell in (identifier, name) if not is_nobody(cell)), None)
    shown = next((cell for cell in (name, identifier) if cell and not is_placeholder(cell)), "")
    return known_as and person_id(known_as, site), clean_name(shown or known_as or "") or None


def _text(cells: Sequence[str], sides: Sequence[Side]) -> tuple[str, tuple[Part, ...]]:
    texts: list[str] = []
    parts, start = [], 0
    for side, text in zip(sides, map(clean_text, cells), strict=True):
        if not _NO_TEXT.fullmatch(text) and text not in texts:
            texts.append(text)
            parts.append(Part(side, start))
            start += len(text) + len(BETWEEN_PARTS)
    return BETWEEN_PARTS.join(texts), () if parts == [Part("general", 0)] else tuple(parts)


def _past_limit(cells: Sequence[str], title: str, *names: str) -> str | None:
    if sum(map(len, cells)) + len(title) > limits.REVIEW_CHARACTERS:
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


def _notices(table: Table, roles: dict[str, str], options: ReadOptions) -> list[str]:
    notices: list[str] = []
    if options.subject and "subject" in roles:
        message = (
            f"Subjects come from column {roles['subject']!r}, and the one given fills only its "
            "blanks. To replace them all, give the subject no column."
        )
        notices.append(Advice(message, "columns.subject"))
    is_guessed = "id" in roles and "id" not in options.columns
    if is_guessed and any(map(may_be_row_number, table.sample(roles["id"]))):
        message = (
            f"The small numbers in {roles['id']!r} may be row numbers, so reviews are told apart "
            "by their other fields. If they are lasting ids, name the column."
        )
        notices.append(Advice(message, "columns.id"))
    return notices + [
        f"A spreadsheet has rounded ids in {roles[role]!r}, so those are not used. "
        "Export the column as text."
        for role in ("id", "author")
        if role in roles and any(map(is_rounded, table.sample(roles[role])))
    ]
