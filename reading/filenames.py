"""What a file's name says that its reviews are about."""

import re
from calendar import month_abbr, month_name

from oprank.reading.names import meaning

_MONTH = "|".join([*month_name[1:], *month_abbr[1:], "sept"])
_COUNTER = "week|wk|w|q|part|pt|page|batch|chunk|day|month|v|no"
# A longer number, unless it is a date or a time, is more likely the product's id.
_NUMBER = r"(?:19|20)\d\d(?:[01]\d){1}(?:[0-3]\d)?(?:T?\d{4,6}Z?)?|\d{8}|1\d{9}(?:\d{3})?|\d{1,4}"
_CLOCK = r"(?:[-_ T.]+(?:at )?\d\d[-_.:]?\d\d(?:[-_.:]?\d\d)?Z?)?"
_SERIAL = re.compile(
    rf"(?<![^\W_])(?:(?:(?:{_COUNTER}|{_MONTH})[-_ .]?)?(?:{_NUMBER})(?:st|nd|rd|th)?{_CLOCK}"
    rf"|{_MONTH}|copy(?: of)?)(?![^\W_])|(?<=[a-z]{{4}})(?:{_NUMBER})$",
    re.IGNORECASE,
)
_SEPARATORS = re.compile(r"\(\s*\)|([-_ .,])[-_ .,]+")
_GENERIC = {"review", "other", "response", "text", "author", "product"}
_GENERIC_WORDS = re.compile(r"results?|output|file|sheet|book|table|untitled|dataset|frame|input")


def series_of(stem: str) -> str:
    """The name without the dates and numbers that tell one export of a thing from the next."""
    plain = _SEPARATORS.sub(lambda found: found[1] or "", _SERIAL.sub("", stem))
    return plain.strip("-_ .,") or "reviews"


def is_telling(stem: str) -> bool:
    """Whether two files of this series are about one thing. Any two may be called "export"."""
    series = series_of(stem)
    rest = set(meaning(_GENERIC_WORDS.sub("", series.lower())).split())
    return series != stem or not (rest <= _GENERIC or series == "standard input")
