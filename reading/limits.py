"""How much a file may hold. Past a limit, reading stops before memory runs out."""

from oprank.records.errors import InputError
from oprank.records.sources import LARGEST_FILE

FILE_BYTES = LARGEST_FILE  # after decompression; an archive's members count together
RECORD_CHARACTERS = 10_000_000
RECORDS = 2_000_000
VALUES = 20_000_000  # rows times columns
COLUMNS = 5_000
JSON_DEPTH = 32
ARCHIVE_DEPTH = 3
ARCHIVE_MEMBERS = 100_000
REVIEW_CHARACTERS = 100_000
FIELDS = 100
FIELD_CHARACTERS = 5_000
# Four bytes a character, twice over for a pair, still fits a Neo4j index entry.
NAME_CHARACTERS = 500


def check(amount: int, limit: int, unit: str, advice: str = "Split it into smaller files.") -> None:
    if amount > limit:
        raise InputError(f"It is over the limit of {limit:,} {unit}. {advice}")


def check_shape(rows: int, columns: int) -> None:
    check(columns, COLUMNS, "columns", "Export only the columns you need.")
    check(rows, RECORDS, "records in a file")
    check(rows * columns, VALUES, "values in a file")


def check_name(name: str) -> None:
    if len(name) > NAME_CHARACTERS:
        raise InputError(f"{name[:30]!r}... is over {NAME_CHARACTERS} characters. Shorten it.")
