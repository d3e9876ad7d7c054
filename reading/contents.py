"""What a table's columns hold, whatever they are called."""

import re
from collections.abc import Callable

import numpy as np

from oprank.reading.dates import is_date
from oprank.reading.table import Table

_NOT_WORDS = re.compile(
    r"[-+\d\s.,:/%TZ]+|https?://\S+|true|false|\[[\[{\"'\d].*\]|\{.*\}", re.IGNORECASE | re.DOTALL
)
_CELLS_TRIED = 100
_MIXER = 1_000_003


def is_words(cell: str) -> bool:
    return not _NOT_WORDS.fullmatch(cell)


def is_label(cell: str) -> bool:
    return not re.match(r"https?://|\[?\{|(true|false)$", cell, re.IGNORECASE)


def is_name(cell: str) -> bool:
    # A number may be an id, even one that could be read as a time.
    return is_label(cell) and (cell.isdigit() or not is_date(cell))


class Contents:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.samples = {name: table.sample(name) for name in table.columns}
        self._distinct: dict[tuple[str, ...], int] = {}

    def share(self, name: str, fits: Callable[[str], object]) -> float:
        sample = self.samples[name][:_CELLS_TRIED]
        return sum(bool(fits(cell)) for cell in sample) / max(1, len(sample))

    def mostly(self, name: str, fits: Callable[[str], object]) -> bool:
        return self.share(name, fits) >= 0.5

    def mean_words(self, name: str) -> float:
        sample = self.samples[name]
        return sum(len(cell.split()) for cell in sample) / max(1, len(sample))

    def filled(self, name: str) -> int:
        return int(np.count_nonzero(self.table.hashes(name)))

    def repeats(self, name: str, *texts: str) -> bool:
        """Whether different reviews usually share this column's value."""
        reviews = self.distinct(name, *texts) if texts else self.filled(name)
        return self.distinct(name) * 3 <= reviews * 2

    def follows(self, name: str, owner: str | None) -> bool:
        """Whether another column decides this one, as an id decides a name."""
        return bool(owner and self.distinct(owner, name) <= 1.1 * self.distinct(owner))

    def distinct(self, *names: str) -> int:
        """The different rows of these columns, where the first is filled."""
        if names not in self._distinct:
            rows = self.table.hashes(names[0])
            is_filled = rows != 0
            for name in names[1:]:
                rows = rows * _MIXER + self.table.hashes(name)
            rows = rows[is_filled]
            rows.sort()
            self._distinct[names] = len(rows) - int(np.count_nonzero(rows[1:] == rows[:-1]))
        return self._distinct[names]
