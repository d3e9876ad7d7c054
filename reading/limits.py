"""How much a file may hold. Past a limit, reading stops before memory or the disk runs out."""

from dataclasses import dataclass

from oprank.records.errors import InputError

FILE_BYTES = 50_000_000_000  # after decompression; an archive's members count together
RECORDS = 50_000_000
# What can be held in memory: the most for a format that cannot stream, and open to any file.
HELD_BYTES = 500_000_000
HELD_RECORDS = 2_000_000
HELD_VALUES = 20_000_000  # rows times columns
RECORD_CHARACTERS = 10_000_000
COLUMNS = 5_000
JSON_DEPTH = 32
ARCHIVE_DEPTH = 3
ARCHIVE_MEMBERS = 100_000
REVIEW_CHARACTERS = 100_000
FIELDS = 100
FIELD_CHARACTERS = 5_000
# Four bytes a character, twice over for a pair, still fits a Neo4j index entry.
NAME_CHARACTERS = 500

# Reviews pack to about a third, and to dozens of bytes each.
_MOST_EXPANSION = 100
_FEWEST_BYTES_A_RECORD = 10
_MOST_VALUES_A_BYTE = 4

_SPLIT = "Split it into smaller files."
_TOO_DENSE = "That is the most for a file of its size. Unpack it first, or split it."


@dataclass(frozen=True, slots=True)
class Allowance:
    """What a file may hold for its size on disk, so that a small bomb is soon refused."""

    size: int

    def check_bytes(self, count: int) -> None:
        unit = "bytes once decompressed"
        check(count, FILE_BYTES, unit)
        check(count, max(HELD_BYTES, self.size * _MOST_EXPANSION), unit, _TOO_DENSE)

    def check_lines(self, count: int) -> None:
        self._check_records(count, "lines in a file", each=2)

    def check_values(self, count: int) -> None:
        most = max(HELD_VALUES, self.size * _MOST_VALUES_A_BYTE)
        check(count, most, "values in a file", _TOO_DENSE)

    def check_shape(self, rows: int, columns: int) -> None:
        check_columns(columns)
        self._check_records(rows, "records in a file")
        self.check_values(rows * columns)

    def _check_records(self, count: int, unit: str, each: int = 1) -> None:
        check(count, each * RECORDS, unit)
        most = max(HELD_RECORDS, self.size // _FEWEST_BYTES_A_RECORD)
        check(count, each * most, unit, _TOO_DENSE)


def check(amount: int, limit: int, unit: str, advice: str = _SPLIT) -> None:
    if amount > limit:
        raise InputError(f"It is over the limit of {limit:,} {unit}. {advice}")


def check_columns(count: int) -> None:
    check(count, COLUMNS, "columns", "Export only the columns you need.")


def check_record(characters: int) -> None:
    advice = "Look for a missing line break or quotation mark."
    check(characters, RECORD_CHARACTERS, "characters in a record", advice)


def check_name(name: str) -> None:
    if len(name) > NAME_CHARACTERS:
        raise InputError(f"{name[:30]!r}... is over {NAME_CHARACTERS} characters. Shorten it.")
