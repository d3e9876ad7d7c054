"""From rows of cells to a table: finds the header below any title rows."""

import re
from collections.abc import Iterable, Iterator
from itertools import batched, chain, islice, zip_longest
from typing import NamedTuple

from oprank.reading.cleaning import storable
from oprank.reading.limits import Allowance, check_columns
from oprank.reading.names import is_known
from oprank.reading.spool import BLOCK_ROWS
from oprank.reading.table import Table

_ROWS_SEARCHED = 30
_KIND_OF_ANSWER = re.compile(r"(open-ended )?response|other \(please specify\)", re.IGNORECASE)
_VALUE = re.compile(r"[-+]?\d[\d\s.,:/TZ+-]*|https?://.*|[^?]{150,}|.* .* .* .*[.!]", re.DOTALL)


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell.strip() for cell in self.cells if cell.strip()]

    @property
    def known_names(self) -> int:
        return sum(map(is_known, self.filled))


def header_position(rows: list[Row]) -> int | None:
    """Which of these rows, none of them blank, names the columns."""
    rows = rows[:_ROWS_SEARCHED]
    if not rows:
        return None
    widest = max(len(row.filled) for row in rows)
    first_full = next(i for i, row in enumerate(rows) if len(row.filled) * 2 > widest)
    best = max(range(len(rows)), key=lambda i: (rows[i].known_names, i == first_full))
    known, filled = rows[best].known_names, rows[best].filled
    values = sum(bool(_VALUE.fullmatch(cell)) for cell in filled)
    if known > max(1, values):
        return best
    if known and widest == 1 and best < 4:
        return best
    return None if any(map(_VALUE.fullmatch, rows[first_full].filled)) else first_full


def table_from_grid(grid: Iterable[Row], allowance: Allowance) -> Table:
    rest = (row for row in grid if any(map(str.strip, row.cells)))
    rows = list(islice(rest, 2 * _ROWS_SEARCHED))  # where the header may be, and what bears it out
    position = header_position(rows)
    table = Table(allowance, has_header=position is not None)
    if position is None:
        header = [""] * max((len(row.cells) for row in rows[:_ROWS_SEARCHED]), default=0)
    else:
        if position:
            table.notices.append(f"The header is on line {rows[position].line}.")
        table.header_row = rows[position]
        header, rows = rows[position].cells, rows[position + 1 :]
        # Survey tools follow the header with the questions' wording and a row of field ids.
        if len(rows) > 1 and rows[1].cells[0].startswith('{"ImportId"'):
            header, rows = rows[0].cells, rows[2:]
        elif _is_second_header(rows):
            table.notices.append(f"The header goes on in line {rows[0].line}.")
            header, rows = _with_second(header, rows[0].cells), rows[1:]
    check_columns(len(header))
    names = _column_names(header)
    table.extend([], dict.fromkeys(names, ()))
    for block in batched(_fitting(chain(rows, rest), header, table), BLOCK_ROWS):
        lines, cells = zip(*block, strict=True)
        table.extend(lines, dict(zip(names, zip(*cells, strict=True), strict=True)))
    return table


def _column_names(header: list[str]) -> list[str]:
    names: list[str] = []
    for number, written in enumerate(header, 1):
        name = " ".join(storable(written).split()) or f"column {number}"
        names.append(f"{name} (column {number})" if name in names else name)
    return names


def _fitting(
    rows: Iterable[Row], header: list[str], table: Table
) -> Iterator[tuple[int, list[str]]]:
    """The rows that are records, as wide as the header. The table notes the others."""
    width = len(header)
    for line, cells in rows:
        if cells == header:
            table.skip(line, "repeated header")
        elif len(cells) == width:
            yield line, cells
        elif any(map(str.strip, cells[width:])):
            table.skip(line, "more fields than the header")
        else:
            yield line, cells[:width] + [""] * (width - len(cells))


def _is_second_header(rows: list[Row]) -> bool:
    """Survey tools name each question's parts in a row that has no respondent."""
    if len(rows) < 2 or not any(map(_KIND_OF_ANSWER.fullmatch, rows[0].filled)):
        return False
    columns = zip(*(row.cells for row in rows[:_ROWS_SEARCHED]), strict=False)
    return any(not first.strip() and all(map(str.strip, rest)) for first, *rest in columns)


def _with_second(header: list[str], second: list[str]) -> list[str]:
    names, question = [], ""
    for upper, lower in zip_longest(header, second, fillvalue=""):
        question = upper.strip() or question
        part = "" if _KIND_OF_ANSWER.fullmatch(lower.strip()) else lower.strip()
        names.append(f"{question} {part}" if part else upper)
    return names
