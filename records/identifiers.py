"""Which of the ids in a file can be relied on."""

import re

_ROW_NUMBER = re.compile(r"\d{1,6}(\.0+)?")
_ROUNDED = re.compile(r"\d[.,]\d+e\+\d+", re.IGNORECASE)
_NO_ID = re.compile(r"n/?a|null|none|nan|undefined|unknown|#.*[!?]|#n/a|\W+", re.IGNORECASE)


def is_lasting(identifier: str, *, trusted: bool) -> bool:
    """`trusted` says that the user named the column, so that small numbers are not row numbers."""
    if not identifier or is_rounded(identifier) or _NO_ID.fullmatch(identifier):
        return False
    return trusted or not may_be_row_number(identifier)


def is_rounded(identifier: str) -> bool:
    """Whether a spreadsheet has turned a long id into the likes of 7.65612E+16."""
    return "+" in identifier and bool(_ROUNDED.fullmatch(identifier))


def may_be_row_number(identifier: str) -> bool:
    return bool(_ROW_NUMBER.fullmatch(identifier))
