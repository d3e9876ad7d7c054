"""Dates as exports write them. What names no certain year and month is left unknown."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime, timedelta
from functools import lru_cache, partial

from oprank.records.errors import InputError
from oprank.records.reading import ReadOptions

_YEARS = range(1980, 2100)
_EPOCH = datetime(1970, 1, 1)
_DATES_REMEMBERED = 20_000
_NUMBER = re.compile(r"\d{5,19}([.,]\d+)?", re.ASCII)
_DAY_AND_MONTH = re.compile(r"(\d\d?)([-/. ]) ?(\d\d?)(?:\2|,) ?(\d{4}|\d\d)(?!\d)(.*)", re.ASCII)
_SHORT_DATE = re.compile(r"^(\d\d)([-/.])(\d\d?)\2(\d\d?)(?!\d)", re.ASCII)
_YEAR_FIRST = re.compile(r"\d{4}[-/.]\d\d?(?!\d)")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_MONTH_NAMED = re.compile(
    rf"\b(?:(?:{_DAY}(?: of)?[- /.]*)?{_MONTH}[- /,]*(?:{_DAY}[- /,]+)?(?:[\d:]{{8}} \S+ )?\d{{4}}"
    rf"|{_DAY}[- /]{_MONTH}[- /]\d\d|{_MONTH} {_DAY}, \d\d|\d{{4}}[- /]{_MONTH}[- /]{_DAY})\b"
    r"(?:,? (?:at )?\d\d?:[\d:.]+(?: ?[ap]m)?(?: ?(?:[a-z]{3}\b|[-+][\d:]{4,5}))*)?",
    re.IGNORECASE,
)
_RELATIVE = re.compile(r"\b(ago|yesterday|today|just now|last (week|month|year))\b", re.IGNORECASE)
_ZONE_HOURS = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8}
_ZONE_HOURS |= {"PDT": -7, "BST": 1, "CET": 1, "CEST": 2}


def is_date(cell: str) -> bool:
    return is_exact_date(cell) or bool(_RELATIVE.search(cell[:40]))


def is_exact_date(cell: str) -> bool:
    return parse_date(cell, day_first=False) is not None


def needs_order(cell: str) -> bool:
    """Whether this is written with day and month as numbers before the year."""
    return bool(_DAY_AND_MONTH.fullmatch(cell))


def read_dates(
    cells: Callable[[], Iterable[str]], column: str, options: ReadOptions
) -> Iterator[datetime | None]:
    """The user's order of day and month is used only if the column itself does not show its own."""

    def written() -> Iterable[str]:
        return (
            map(partial(_SHORT_DATE.sub, r"20\1-\3-\4"), cells()) if options.year_first else cells()
        )

    if not options.year_first and options.day_first is None:
        _check_year_is_last(written(), column)
    order = _is_day_first(written(), column, options.day_first)
    return map(lru_cache(_DATES_REMEMBERED)(partial(parse_date, day_first=order)), written())


def parse_date(cell: str, *, day_first: bool) -> datetime | None:
    """In UTC without a zone, to the second. A time with no zone is taken as UTC."""
    if not cell or len(cell) > 100:
        return None
    try:
        date = _parse(cell, day_first)
        if date and date.tzinfo:
            date = date.astimezone(UTC).replace(tzinfo=None)
    except ValueError, OverflowError:
        return None
    if not date or date.year not in _YEARS:
        return None
    return date.replace(microsecond=0) if date.microsecond else date


def _parse(cell: str, day_first: bool) -> datetime | None:
    if _NUMBER.fullmatch(cell):
        return _from_number(cell)
    if _YEAR_FIRST.match(cell):
        try:
            return datetime.fromisoformat(cell.removesuffix(" UTC"))
        except ValueError:
            return _from_words(cell)
    if parts := _DAY_AND_MONTH.fullmatch(cell):
        first, second, year = int(parts[1]), int(parts[3]), int(parts[4])
        day, month = (
            (first, second) if first > 12 or (day_first and second <= 12) else (second, first)
        )
        if year < 100:
            year += 1900 if year >= 80 else 2000
        date = datetime(year, month, day)
        return _from_words(f"{date:%Y-%m-%d} {parts[5]}") if parts[5] else date
    named = _MONTH_NAMED.search(" ".join(cell.split()))
    return _from_words(named[0]) if named else None


def _from_number(cell: str) -> datetime | None:
    number = float(cell.replace(",", "."))
    if number < 100_000:  # a spreadsheet's count of days
        return datetime(1899, 12, 30) + timedelta(seconds=round(number * 86_400))
    if len(cell) in (8, 14) and cell.startswith(("19", "20")) and cell.isdigit():
        return datetime.strptime(cell.ljust(14, "0"), "%Y%m%d%H%M%S")
    while number > 1e11:  # milliseconds, microseconds or nanoseconds
        number /= 1000
    return _EPOCH + timedelta(0, int(number))


def _from_words(text: str) -> datetime:
    from dateutil import parser

    return parser.parse(
        re.sub(r"(GMT|UTC)(?=[-+])", "", text),  # dateutil reads GMT+1 as an hour behind
        default=datetime(1, 1, 1),
        tzinfos=lambda name, offset: offset or _ZONE_HOURS.get(name, 0) * 3600,
    )


def _check_year_is_last(cells: Iterable[str], column: str) -> None:
    """24/03/05 may begin with its year. Of a column's numbers, the year varies least."""
    short: dict[str, re.Match[str]] = {}
    for cell in filter(_DAY_AND_MONTH.fullmatch, cells):
        if not (parts := _SHORT_DATE.match(cell)):
            return
        short.setdefault(parts[0], parts)
    if not short:
        return
    firsts, months, lasts = ({int(parts[n]) for parts in short.values()} for n in (1, 3, 4))
    may_be_years = max(firsts) <= datetime.now(UTC).year % 100 and max(months) <= 12
    is_likelier = (len(firsts), -max(firsts)) < (len(lasts), -max(lasts))
    if may_be_years and min(lasts) >= 1 and max(lasts) <= 31 and is_likelier:
        raise InputError(
            f"Column {column!r} does not show whether {next(iter(short))!r} has the year, the day "
            "or the month first. Say which.",
            "year_first",
            "day_first",
        )


def _is_day_first(cells: Iterable[str], column: str, asked: bool | None) -> bool:
    orders = set()
    doubtful = None
    for parts in filter(None, map(_DAY_AND_MONTH.fullmatch, cells)):
        first, second = int(parts[1]), int(parts[3])
        if 12 < max(first, second) <= 31 and min(first, second) <= 12:
            orders.add(first > 12)
        elif first != second and max(first, second) <= 12:
            doubtful = doubtful or parts
    if len(orders) == 1:
        return orders.pop()
    if asked is not None or doubtful is None:
        return bool(asked)
    # Nobody writes the month first with dots, or the day first with a comma before the year.
    if not orders and (doubtful[2] == "." or re.match(r"\d+ \d+,", doubtful[0])):
        return doubtful[2] == "."
    raise InputError(
        f"Column {column!r} does not show whether {doubtful[0]!r} has the day or the month first. "
        "Say which.",
        "day_first",
    )
