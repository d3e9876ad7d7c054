"""CSV and its relatives, and plain text."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import IO, Any, NamedTuple

from oprank.reading import limits
from oprank.reading.grid import Row, header_position, table_from_grid
from oprank.reading.names import is_known
from oprank.reading.table import Table
from oprank.records.reading import SkippedRow

_LINES_SAMPLED = 200
_TABLE_NAME = re.compile(r"\.([ctp]sv|tab)(\.\w+)?$", re.IGNORECASE)


class _Layout(NamedTuple):
    """How well a separator fits a file. Greater is better."""

    known_names: int
    even_share: float  # of the rows, those as wide as the header
    width: int
    separator: str


class _Parse(NamedTuple):
    rows: list[Row]
    broken: list[int]  # lines that no row accounts for
    faults: int


def bounded_lines(stream: IO[str]) -> Iterator[str]:
    while line := stream.readline(limits.RECORD_CHARACTERS + 1):
        _check_record(len(line))
        yield line


def read_delimited(stream: IO[str], name: str) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_CHARACTERS))
    lines = []
    separators = 0
    for line in bounded_lines(stream):
        lines.append(line)
        separators += sum(map(line.count, ",;\t|"))
        if separators > limits.VALUES or len(lines) > 2 * limits.RECORDS:
            limits.check(separators, limits.VALUES, "values in a file")
            limits.check(len(lines), 2 * limits.RECORDS, "lines in a file")
    sample = lines[:_LINES_SAMPLED]
    layout = max(_layout(sample, separator) for separator in ",;\t|")
    named_as_table = bool(_TABLE_NAME.search(name))
    first = next((line.strip().strip('"') for line in sample if line.strip()), "")
    if not _is_table(layout, named_as_table, one_heading=is_known(first)):
        if not named_as_table and not is_known(first):
            return _read_prose(lines)
        layout = _Layout(0, 1, 1, "\x1f")
    parse = _best_parse(lines, layout)
    table = table_from_grid(parse.rows)
    table.skipped += [SkippedRow(line, "broken quoting") for line in parse.broken]
    return table


def _is_table(layout: _Layout, named_as_table: bool, *, one_heading: bool) -> bool:
    if layout.width < 2:
        return False
    if layout.known_names > 1 or (layout.known_names and layout.even_share > 0.5):
        return True
    return (
        not one_heading and layout.even_share > 0.8 and (named_as_table or layout.separator != ",")
    )


def _layout(lines: list[str], separator: str) -> _Layout:
    rows = [row for row in _parse(lines, separator, 0).rows if row.filled]
    position = header_position(rows)
    widths = Counter(len(row.cells) for row in rows[position or 0 :])
    if position is None:
        known, width = 0, max(widths, key=widths.__getitem__, default=0)
    else:
        known, width = rows[position].known_names, len(rows[position].cells)
    if width < 2:
        return _Layout(0, 0, 1, separator)
    return _Layout(known, widths[width] / widths.total(), width, separator)


def _best_parse(lines: list[str], layout: _Layout) -> _Parse:
    """The reading of quotation marks that leaves the fewest rows in pieces."""
    separator, width = layout.separator, layout.width
    parses = [_parse(lines, separator, width)]
    if parses[0].faults and any('\\"' in line for line in lines):
        parses.append(_parse(lines, separator, width, escapechar="\\"))
    if separator == "\t":
        # Two stray quotation marks can swallow the rows between them without any fault.
        unquoted = _parse(lines, separator, width, quoting=csv.QUOTE_NONE)
        parses.insert(0 if len(unquoted.rows) > len(parses[0].rows) else len(parses), unquoted)
    return min(parses, key=lambda parse: parse.faults)


def _parse(lines: list[str], separator: str, width: int, **dialect: Any) -> _Parse:
    """After a quotation mark that is out of place, reading goes on from the next line."""
    rows, broken, faults = [], [], 0
    done = 0
    while done < len(lines):
        offset = done
        rest = map(lines.__getitem__, range(offset, len(lines)))
        reader = csv.reader(
            rest, delimiter=separator, strict=True, skipinitialspace=separator in ",;", **dialect
        )
        try:
            for cells in reader:
                rows.append(Row(done + 1, cells))
                faults += bool(cells) and len(cells) != width
                done = offset + reader.line_num
        except csv.Error as error:
            if "field limit" in str(error):
                _check_record(limits.RECORD_CHARACTERS + 1)
            faults += 1
            salvaged = _salvage(lines[done], separator, width)
            done += 1
            if salvaged:
                rows.append(Row(done, salvaged))
            else:
                broken.append(done)
    return _Parse(rows, broken, faults)


def _salvage(line: str, separator: str, width: int) -> list[str] | None:
    """A badly quoted line's cells, if some reading of it gives the right number."""
    line = line.rstrip("\r\n")
    for cells in (line.split(separator), next(csv.reader([line], delimiter=separator))):
        if len(cells) == width:
            return [cell[1:-1] if cell[:1] == cell[-1:] == '"' else cell for cell in cells]
    return None


def _read_prose(lines: list[str]) -> Table:
    """One review a line, or one a paragraph where blank lines regularly part them."""
    numbered = [(number, line.rstrip("\r\n")) for number, line in enumerate(lines, 1)]
    runs = groupby(numbered, key=lambda line: bool(line[1].strip()))
    blocks = [list(run) for filled, run in runs if filled]
    notices = []
    if len(blocks) >= 3 and len(blocks) < sum(map(len, blocks)) <= 6 * len(blocks):
        notices.append("Read each paragraph as one record.")
    else:
        blocks = [[line] for block in blocks for line in block]
    limits.check_shape(len(blocks), 1)
    return Table(
        columns={"text": ["\n".join(text for _, text in block) for block in blocks]},
        lines=[block[0][0] for block in blocks],
        notices=notices,
        has_header=False,
    )


def _check_record(size: int) -> None:
    advice = "Look for a missing line break or quotation mark."
    limits.check(size, limits.RECORD_CHARACTERS, "characters in a record", advice)
