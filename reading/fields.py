"""The columns that have no role, as each review's fields."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, partial
from itertools import repeat
from operator import countOf, eq, itemgetter
from typing import cast

from oprank.reading import limits
from oprank.reading.cleaning import clean_name
from oprank.reading.private import is_private, is_private_column
from oprank.reading.table import Table, listed
from oprank.records.advice import Advice
from oprank.records.fields import FieldValues, field_key
from oprank.records.reading import Reading, ReadOptions
from oprank.records.review import Review

# What pandas and spreadsheets call their own row numbers.
_ROW_NUMBERS = re.compile(r"unnamed: ?[\d.]+|index|__index_level_\d+__|#|row", re.IGNORECASE)
_NO_VALUE = re.compile(r"n/a|#n/a|nan|null|undefined", re.IGNORECASE)
_VALUES_REMEMBERED = 5_000


def read_fields(
    table: Table, reading: Reading[Review], options: ReadOptions
) -> Iterator[FieldValues]:
    """For each row. Columns that the user asked for are kept however private they look."""
    asked, unwanted = (set(map(field_key, names)) for names in (options.fields, options.leave_out))
    named = {
        field_key(name): name
        for name in reading.unused
        if not _is_mere_bookkeeping(table, name, reading.columns.get("id"))
    }
    named = {key: name for key, name in named.items() if key not in unwanted}
    private = [
        name
        for key, name in named.items()
        if key not in asked and is_private_column(name, table.sample(name))
    ]
    others = [name for name in named.values() if name not in private]
    others.sort(key=lambda name: field_key(name) not in asked)
    if private:
        message = f"Left out as personal data: {listed(private)}. To keep one, name it."
        reading.notices.append(Advice(message, "fields"))
    if surplus := others[limits.FIELDS :]:
        message = f"Only {limits.FIELDS} other columns are kept, so not {listed(surplus)}."
        reading.notices.append(Advice(message, "fields"))

    columns = {
        name: _values(table, reading, name, as_it_is=field_key(name) in asked)
        for name in sorted(others[: limits.FIELDS])
    }
    reading.fields = [name for name in reading.unused if any(columns.get(name, ()))]
    return _by_row(columns) if columns else repeat((), len(table.lines))


def _by_row(columns: Mapping[str, Iterable[str | None]]) -> Iterator[FieldValues]:
    rows = zip(*(zip(repeat(name), cells) for name, cells in columns.items()), strict=True)
    return cast("Iterator[FieldValues]", map(tuple, map(partial(filter, itemgetter(1)), rows)))


def _values(
    table: Table, reading: Reading[Review], name: str, *, as_it_is: bool
) -> Iterable[str | None]:
    """None for one that is left out."""
    value = lru_cache(_VALUES_REMEMBERED)(partial(_value, name, as_it_is=as_it_is))
    kept = table.spooled(map(value, table.cells(name)))
    if left_out := countOf(kept, None):
        reading.notices.append(
            f"{left_out:,} of the values in {name!r} are left out, as personal data or as over "
            f"{limits.FIELD_CHARACTERS:,} characters."
        )
    return kept


def _value(name: str, cell: str, *, as_it_is: bool) -> str | None:
    if len(cell) > limits.FIELD_CHARACTERS or (not as_it_is and is_private(name, cell)):
        return None
    return "" if _NO_VALUE.fullmatch(cell) else clean_name(cell)


def _is_mere_bookkeeping(table: Table, name: str, ids: str | None) -> bool:
    """Row numbers, or the key that a JSON object repeats each id as."""
    if name == "key" and all(map(eq, table.cells(name), table.cells(ids), strict=True)):
        return True
    is_named_so = _ROW_NUMBERS.fullmatch(name) or (table.has_header and name == "column 1")
    return len(name) > limits.NAME_CHARACTERS or bool(
        is_named_so and all(map(str.isdigit, table.sample(name)))
    )
