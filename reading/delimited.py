"""CSV and its relatives, and plain text."""

import csv
import re
from array import array
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import batched, groupby, islice
from typing import Any, NamedTuple, Self

from oprank.reading import limits
from oprank.reading.grid import Row, header_position, table_from_grid
from oprank.reading.names import is_known
from oprank.reading.spool import BLOCK_ROWS
from oprank.reading.table import Table
from oprank.reading.text_file import TextFile

_SEPARATORS = ",;\t|"
_LINES_SAMPLED = 200
_TABLE_NAME = re.compile(r"\.([ctp]sv|tab)(\.\w+)?$", re.IGNORECASE)


class _Layout(NamedTuple):
    """How well a separator fits a file. Greater is better."""

    known_names: int
    even_share: float  # of the rows, those as wide as the header
    width: int
    separator: str


class _Parse:
    """One reading of quotation marks. After one that is out of place, it goes on a line later."""

    def __init__(self, separator: str, width: int, **dialect: Any) -> None:
        self._separator, self._width = separator, width
        self._reader = partial(
            csv.reader,
            delimiter=separator,
            strict=True,
            skipinitialspace=separator in ",;",
            **dialect,
        )
        self.row_count = self.faults = 0
        self.broken = array("I")  # lines that no row accounts for

    def rows(self, lines: Iterable[str]) -> Iterator[Row]:
        self.row_count = self.faults = done = 0
        del self.broken[:]
        unread, again = iter(lines), deque[str]()
        taken: list[str] = []  # for the row in hand

        def feed() -> Iterator[str]:
            while line := again.popleft() if again else next(unread, ""):
                taken.append(line)
                yield line

        while True:
            try:
                for cells in self._reader(feed()):
                    self.row_count += 1
                    self.faults += bool(cells) and len(cells) != self._width
                    yield Row(done + 1, cells)
                    done += len(taken)
                    taken.clear()
                return
            except csv.Error as error:
                if "field limit" in str(error):
                    limits.check_record(limits.RECORD_CHARACTERS + 1)
            self.faults += 1
            done += 1
            if salvaged := _salvage(taken[0], self._separator, self._width):
                self.row_count += 1
                yield Row(done, salvaged)
            else:
                self.broken.append(done)
            again.extendleft(reversed(taken[1:]))
            taken.clear()

    def tried_on(self, file: TextFile) -> Self:
        deque(self.rows(file.lines()), maxlen=0)
        return self

    def table(self, file: TextFile) -> Table:
        table = table_from_grid(self.rows(file.lines()), file.allowance)
        for line in self.broken:
            table.skip(line, "broken quoting")
        return table


def read_delimited(file: TextFile, name: str) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_CHARACTERS))
    feeds, returns, *separators = file.count(f"\n\r{_SEPARATORS}".encode())
    file.allowance.check_values(sum(separators))
    file.allowance.check_lines(max(feeds, returns))
    sample = list(islice(file.lines(), _LINES_SAMPLED))
    held = sum(line.count(separator) for line in sample for separator in _SEPARATORS)
    limits.check(held, limits.HELD_VALUES, "values in a file's first lines")
    layout = max(_layout(sample, separator) for separator in _SEPARATORS)
    named_as_table = bool(_TABLE_NAME.search(name))
    first = next((line.strip().strip('"') for line in sample if line.strip()), "")
    if not _is_table(layout, named_as_table, one_heading=is_known(first)):
        if not named_as_table and not is_known(first):
            return _read_prose(file)
        layout = _Layout(0, 1, 1, "\x1f")
    return _best_table(file, layout)


def _is_table(layout: _Layout, named_as_table: bool, *, one_heading: bool) -> bool:
    if layout.width < 2:
        return False
    if layout.known_names > 1 or (layout.known_names and layout.even_share > 0.5):
        return True
    return (
        not one_heading and layout.even_share > 0.8 and (named_as_table or layout.separator != ",")
    )


def _layout(lines: list[str], separator: str) -> _Layout:
    rows = [row for row in _Parse(separator, 0).rows(lines) if row.filled]
    position = header_position(rows)
    widths = Counter(len(row.cells) for row in rows[position or 0 :])
    if position is None:
        known, width = 0, max(widths, key=widths.__getitem__, default=0)
    else:
        known, width = rows[position].known_names, len(rows[position].cells)
    if width < 2:
        return _Layout(0, 0, 1, separator)
    return _Layout(known, widths[width] / widths.total(), width, separator)


def _best_table(file: TextFile, layout: _Layout) -> Table:
    """By the reading of quotation marks that leaves the fewest rows in pieces."""
    parse = partial(_Parse, layout.separator, layout.width)
    usual = parse()
    table, parses = usual.table(file), [usual]
    if usual.faults and any('\\"' in line for line in file.lines()):
        parses.append(parse(escapechar="\\").tried_on(file))
    if layout.separator == "\t":
        # Two stray quotation marks can swallow the rows between them without any fault.
        unquoted = parse(quoting=csv.QUOTE_NONE).tried_on(file)
        parses.insert(0 if unquoted.row_count > usual.row_count else len(parses), unquoted)
    best = min(parses, key=lambda one: one.faults)
    return table if best is usual else best.table(file)


def _salvage(line: str, separator: str, width: int) -> list[str] | None:
    """A badly quoted line's cells, if some reading of it gives the right number."""
    line = line.rstrip("\r\n")
    for cells in (line.split(separator), next(csv.reader([line], delimiter=separator))):
        if len(cells) == width:
            return [cell[1:-1] if cell[:1] == cell[-1:] == '"' else cell for cell in cells]
    return None


def _read_prose(file: TextFile) -> Table:
    """One review a line, or one a paragraph where blank lines regularly part them."""
    table = Table(file.allowance, has_header=False)
    lengths = Counter(sum(1 for _ in paragraph) for paragraph in _paragraphs(file))
    paragraphs, lines = lengths.total(), sum(n * count for n, count in lengths.items())
    records = (line for paragraph in _paragraphs(file) for line in paragraph)
    if 3 <= paragraphs < lines <= 6 * paragraphs:
        table.notices.append("Read each paragraph as one record.")
        records = (_joined(paragraph) for paragraph in _paragraphs(file))
    for block in batched(records, BLOCK_ROWS):
        numbers, texts = zip(*block, strict=True)
        table.extend(numbers, {"text": texts})
    return table


def _paragraphs(file: TextFile) -> Iterator[Iterator[tuple[int, str]]]:
    numbered = ((number, line.rstrip("\r\n")) for number, line in enumerate(file.lines(), 1))
    runs = groupby(numbered, key=lambda line: bool(line[1].strip()))
    return (run for is_filled, run in runs if is_filled)


def _joined(paragraph: Iterable[tuple[int, str]]) -> tuple[int, str]:
    numbers, texts = zip(*paragraph, strict=True)
    return numbers[0], "\n".join(texts)
