"""A review's fields: the other columns of its file, under their own names."""

import re
from functools import lru_cache

from oprank.records.names import words_of

type FieldValues = tuple[tuple[str, str], ...]
"""Names with their values, in the order of the names. A missing value is left out."""

_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_VERSION_WORDS = frozenset({"version", "ver", "build", "release", "firmware", "os", "ios", "patch"})
_RUNS = re.compile(r"\d{1,30}|[^\W\d_]+")
_BEFORE_A_RELEASE = frozenset({"dev", "alpha", "beta", "pre", "preview", "rc"})


def field_key(name: str) -> str:
    """What the ways of typing a field's name share."""
    return "".join(words_of(name)) or name


@lru_cache(maxsize=10_000)
def names_a_version(name: str) -> bool:
    words = words_of(_CAPITAL.sub(" ", name))
    return "version" in "".join(words) or not _VERSION_WORDS.isdisjoint(words)


def version_order(value: str) -> list[tuple[int, int, str]]:
    """9.2-beta, 9.2, 9.2.1, v9.10. Other text sorts by its words and numbers in turn."""
    runs = _RUNS.findall(re.sub(r"^v(?=\d)", "", value.casefold()))
    parts = [
        (3, int(run), "") if run.isdecimal() else (2 * (run not in _BEFORE_A_RELEASE), 0, run)
        for run in runs
    ]
    return [*parts, (1, 0, "")]


def with_fields_of(later: FieldValues, earlier: FieldValues) -> FieldValues:
    """A field keeps the spelling of the name that it had."""
    names = {field_key(name): name for name, _ in (*later, *earlier)}
    values = {names[field_key(name)]: value for name, value in (*earlier, *later)}
    return tuple(sorted(values.items()))
