"""The fields of a domain's reviews, a column each."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from oprank.records.errors import InputError, UnknownNameError
from oprank.records.fields import field_key, names_a_version, version_order

MISSING = -1

_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?", re.IGNORECASE)
_VERSION = re.compile(r"v?\d+\.\d+\.\d", re.IGNORECASE)


def places_in(numbers: ArrayLike, wanted: ArrayLike) -> NDArray[np.intp]:
    """Of reviews, by their numbers; -1 for one that is not there. Two may share a number."""
    known = pd.Index(np.asarray(numbers, np.int64))
    firsts = np.arange(len(known)) if known.is_unique else np.flatnonzero(~known.duplicated())
    index = known if known.is_unique else known[firsts]
    return np.append(firsts, MISSING)[index.get_indexer(pd.Index(np.asarray(wanted, np.int64)))]


@dataclass(frozen=True)
class Field:
    """Values that differ only in letter case are one, under the commonest spelling."""

    name: str
    values: list[str]
    codes: NDArray[np.intp]  # for each review a place in `values`, or `MISSING`

    @cached_property
    def is_version(self) -> bool:
        are_versions = sum(bool(_VERSION.match(value)) for value in self.values[:100])
        return names_a_version(self.name) or 2 * are_versions > len(self.values[:100])

    @cached_property
    def is_number(self) -> bool:
        return all(map(_NUMBER.fullmatch, self.values)) and not self.is_version

    @cached_property
    def ranks(self) -> NDArray[np.intp]:
        """Each value's place in their order."""
        keys = list(map(self.order_of, self.values))
        return np.argsort(sorted(range(len(keys)), key=keys.__getitem__))

    def order_of(self, value: str) -> Any:
        if not self.is_number:
            return version_order(value)
        if not _NUMBER.fullmatch(value):
            raise InputError(f"{self.name!r} holds numbers, and {value!r} is not one.")
        return float(value)


class FieldTable:
    """From each subject's `reviews`, by number, and `columns` of text."""

    def __init__(self, parts: Iterable[dict[str, Any]]) -> None:
        self._parts = list(parts)
        self.numbers = np.array([n for part in self._parts for n in part["reviews"]], np.int64)
        self._spellings: dict[str, list[str]] = {}
        for name in sorted({name for part in self._parts for name in part["columns"]}):
            self._spellings.setdefault(field_key(name), []).append(name)
        self._fields: dict[str, Field] = {}

    @property
    def names(self) -> list[str]:
        return [spellings[0] for spellings in self._spellings.values()]

    def called(self, name: str) -> Field:
        """Part of a name is enough where it fits one field."""
        key = field_key(name)
        fitting = [key] if key in self._spellings else [k for k in self._spellings if key in k]
        if not key or len(fitting) != 1:
            names = [self._spellings[one][0] for one in fitting]
            raise UnknownNameError("field", name, names or self.names)
        [key] = fitting
        if key not in self._fields:
            self._fields[key] = _coded(self._spellings[key][0], self.as_written(key))
        return self._fields[key]

    def as_written(self, name: str) -> NDArray[np.object_]:
        """For each review, with "" where it has none."""
        column, start = np.full(len(self.numbers), "", object), 0
        for part in self._parts:
            for spelling in self._spellings[field_key(name)]:
                for place, value in enumerate(part["columns"].get(spelling, ()), start):
                    if value:
                        column[place] = value
            start += len(part["reviews"])
        return column


def _coded(name: str, column: NDArray[np.object_]) -> Field:
    codes, spellings = pd.factorize(column)
    places: dict[str, int] = {"": MISSING}
    values: list[str] = []
    for spelling in spellings[np.argsort(-np.bincount(codes), kind="stable")]:
        if spelling.casefold() not in places:
            places[spelling.casefold()] = len(values)
            values.append(spelling)
    return Field(name, values, np.array([places[s.casefold()] for s in spellings], np.intp)[codes])
