"""Any export of reviews, read as it is. Bare ratings are left for `rating_plan` to put in stars."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import lru_cache, partial
from itertools import repeat
from typing import Any

from oprank.reading import limits
from oprank.reading.authors import is_nobody
from oprank.reading.cleaning import clean_name, clean_text, storable
from oprank.reading.dates import read_dates
from oprank.reading.fields import read_fields
from oprank.reading.filenames import series_of
from oprank.reading.keys import Keys
from oprank.reading.names import is_placeholder, side_of
from oprank.reading.ratings import Mark, parse_mark, stars_of
from oprank.reading.repeats import without_repeats
from oprank.reading.roles import find_roles, text_columns
from oprank.reading.scales import given_scale
from oprank.reading.shelf import ReviewReading, Shelf
from oprank.reading.sources import read_each
from oprank.reading.table import Table
from oprank.reading.votes import parse_votes
from oprank.records.advice import Advice
from oprank.records.identifiers import is_lasting, is_rounded, may_be_row_number
from oprank.records.links import person_id
from oprank.records.reading import ReadOptions
from oprank.records.reporter import Reporter
from oprank.records.review import BETWEEN_PARTS, Part, Review, Side
from oprank.records.sources import Source

type Watcher = Callable[[Table, ReviewReading | None], None]

# What sites and programs write where a person wrote nothing.
_NO_TEXT = re.compile(
    r"\s*(n/?a|#n/a|nan|null|none|no (positive|negative)|\[(deleted|removed)\]|-+"
    r"|there are no comments available for this review)?\s*",
    re.IGNORECASE,
)
_PLAIN_ROLES = ("id", "title", "author", "author_name", "url")
_TASK, _ROWS_A_REPORT = "Reading", 10_000
_remembering = lru_cache(maxsize=20_000)


def read_reviews(
    source: Source,
    options: ReadOptions | None = None,
    watch: Watcher = lambda *_: None,
    *,
    shelf: Shelf | None = None,
    reporter: Reporter | None = None,
) -> list[ReviewReading]:
    """One reading for each file in `source`.

    `watch` is shown each table, and again with its reading once the columns have their roles.
    Readings that are to be set against each other must share a `shelf`.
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
    return read_each(
        source,
        partial(_read, options, watch, shelf or Shelf(), reporter or Reporter()),
        options.encoding,
    )


def _read(
    options: ReadOptions,
    watch: Watcher,
    shelf: Shelf,
    reporter: Reporter,
    table: Table,
    file: str,
    stem: str,
) -> ReviewReading:
    watch(table, None)
    roles, unused = find_roles(table, options.columns) if table.lines else ({}, [])
    reading = ReviewReading(
        file=file,
        columns=roles,
        unused=unused,
        stem=stem[: limits.NAME_CHARACTERS],
        records=len(table.lines) + len(table.skipped),
        items=shelf.add([]),
        skipped=table.skipped,
        notices=table.notices,
    )
    watch(table, reading)
    if table.lines:
        reading.items = without_repeats(
            _reported(_reviews(table, reading, options), len(table.lines), reporter), shelf
        )
        reading.duplicates = reading.records - len(reading.skipped) - len(reading.items)
        reading.notices += _notices(table, roles, options)
    reading.skipped.sort()
    return reading


def _reported(reviews: Iterator[Review], rows: int, reporter: Reporter) -> Iterator[Review]:
    """Only a file that takes a while is worth a bar."""
    done = 0
    for done, review in enumerate(reviews, start=1):
        if done % _ROWS_A_REPORT == 0:
            reporter.progress(_TASK, done, rows)
        yield review
    if done >= _ROWS_A_REPORT:
        reporter.progress(_TASK, rows, rows)


def _reviews(table: Table, reading: ReviewReading, options: ReadOptions) -> Iterator[Review]:
    """The reading is told of the rows that are skipped, and of the subjects."""
    roles = reading.columns
    columns = text_columns(table, roles["text"])
    rows = zip(
        table.lines,
        zip(*(table.columns[name] for name in columns), strict=True),
        read_fields(table, reading, options),
        _parsed(table, reading, options),
        map(_remembering(_subject), table.cells(roles.get("subject"))),
        zip(*(table.cells(roles.get(role)) for role in _PLAIN_ROLES), strict=True),
        strict=True,
    )
    sides = list(map(side_of, columns))
    rating_column = " | ".join((options.site or "", columns[0], roles.get("rating", ""))).casefold()
    rating = _remembering(partial(_rating, column=rating_column, given=options.rating_scale))
    identify, keys = _remembering(partial(_person, options.site)), Keys(options.site)
    trusted, guess = bool(options.columns.get("id")), series_of(reading.stem)
    for line, cells, fields, parsed, named, plain in rows:
        (date, edited, mark, helpful), (id_, heading, person, name, url) = parsed, plain
        reason = _past_limit(cells, heading, named, person, name)
        text, parts = ("", ()) if reason else _text(cells, sides)
        if not text:
            reading.skipped.add(line, reason or "no text")
            continue
        author, author_name = identify(person, name)
        subject = named or options.subject
        title = clean_name(clean_text(heading)) if heading else None
        if is_lasting(id_, trusted=trusted):
            key = keys.by_id(id_, author, named)
        else:
            key = keys.by_circumstances(author, subject, date) or keys.by_content(
                text, author, title, subject, date, mark and float(mark.value)
            )
        reading.subjects.add(subject or guess)
        yield Review(
            key=key,
            text=text,
            parts=parts,
            subject=subject or guess,
            subject_guessed=not subject,
            id=id_ or None,
            id_trusted=trusted,
            site=options.site,
            title=title or None,
            author=author,
            author_name=author_name,
            date=date,
            edited=edited,
            helpful=helpful,
            url=url or None,
            fields=fields,
            **rating(mark),
        )


def _parsed(
    table: Table, reading: ReviewReading, options: ReadOptions
) -> Iterator[tuple[datetime | None, datetime | None, Mark | None, int | None]]:
    """Each row's date, date of editing, mark and votes."""
    column_of = reading.columns.get

    def dates(column: str | None) -> Iterable[datetime | None]:
        if column is None:
            return repeat(None, len(table.lines))
        return read_dates(partial(table.cells, column), column, options)

    def noted[Value](role: str, values: Iterable[Value]) -> Iterable[Value]:
        if column := column_of(role):
            values = table.spooled(values)
            reading.notices += _unread(table, column, values)
        return values

    written, edited = dates(column_of("date")), dates(column_of("edited"))
    return zip(
        noted("date", written),
        edited,
        noted("rating", map(parse_mark, table.cells(column_of("rating")))),
        noted("helpful", map(_remembering(parse_votes), table.cells(column_of("helpful")))),
        strict=True,
    )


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
    known_as = shown = None
    for cell in filter(None, (name, identifier)):
        known_as = known_as if is_nobody(cell) else cell
        shown = shown or (None if is_placeholder(cell) else cell)
    return known_as and person_id(known_as, site), clean_name(shown or known_as or "") or None


def _text(cells: Sequence[str], sides: Sequence[Side]) -> tuple[str, tuple[Part, ...]]:
    if sides == ["general"]:  # as in most files, and several times quicker
        text = clean_text(cells[0])
        return "" if _NO_TEXT.fullmatch(text) else text, ()
    texts: list[str] = []
    parts, start = [], 0
    for side, text in zip(sides, map(clean_text, cells), strict=True):
        if not _NO_TEXT.fullmatch(text) and text not in texts:
            texts.append(text)
            parts.append(Part(side, start))
            start += len(text) + len(BETWEEN_PARTS)
    return BETWEEN_PARTS.join(texts), () if parts == [Part("general", 0)] else tuple(parts)


def _past_limit(
    cells: Sequence[str], title: str, subject: str, person: str, name: str
) -> str | None:
    if sum(map(len, cells)) + len(title) > limits.REVIEW_CHARACTERS:
        return f"text over {limits.REVIEW_CHARACTERS:,} characters"
    if max(len(subject), len(person), len(name)) > limits.NAME_CHARACTERS:
        return f"subject or author over {limits.NAME_CHARACTERS} characters"
    return None


def _unread(table: Table, column: str, values: Iterable[object]) -> list[str]:
    """A notice of the values that were written but not understood."""
    rows = zip(table.lines, table.columns[column], values, strict=True)
    unread = ((line, cell) for line, cell, value in rows if value is None and cell.strip())
    if (first := next(unread, None)) is None:
        return []
    line, cell = first
    return [
        f"{1 + sum(1 for _ in unread):,} of the values in {column!r} are left unknown, "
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
