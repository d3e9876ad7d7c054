"""Choosing reviews by their fields, and parting them into segments."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oprank.records.errors import InputError, UnknownNameError
from oprank.records.field_table import MISSING, Field

type Codes = NDArray[np.intp]
type Flags = NDArray[np.bool_]

_CONDITION = re.compile(r"([^<>=]+?)\s*(!=|>=|<=|==?|>|<)(.*)", re.DOTALL)
_ANSWERS = ({"true", "yes", "y", "1"}, {"false", "no", "n", "0"})
_FEWEST_OF_A_VERSION, _SHARE_OF_THE_COMMONEST = 10, 0.02
_RANGES, _MOST_NUMBERS_APART = 4, 10


class Condition(NamedTuple):
    field: str
    operator: str
    value: str

    @classmethod
    def parse(cls, text: str) -> Condition:
        if found := _CONDITION.fullmatch(text.strip()):
            return cls(found[1], found[2].replace("==", "="), found[3].strip())
        raise InputError(
            f"Write a condition as FIELD=VALUE, such as version=9.2, not {text[:100]!r}.",
            "fields()",
        )

    def __str__(self) -> str:
        return f"{re.sub('[<>=!]', ' ', self.field).strip()}{self.operator}{self.value}"


class Segments(NamedTuple):
    labels: list[str]
    conditions: list[list[str]]  # that select each
    codes: Codes  # for each review a place among them, or `MISSING`


def passing(field: Field, conditions: Sequence[Condition]) -> Flags:
    """For each value and, last, for having none. One `=` must hold, and all other conditions."""
    equal = [_equal(field, one.value) for one in conditions if one.operator == "="]
    others = [_holds(field, one) for one in conditions if one.operator != "="]
    passes: Flags = np.all([*others, *([np.any(equal, axis=0)] if equal else [])], axis=0)
    return passes


def named_segments(field: Field, codes: Codes, values: Sequence[str]) -> Segments:
    """In the order given. `codes` are those of the reviews to part."""
    places = np.full(len(field.values) + 1, MISSING)
    for place, value in enumerate(values):
        is_its = _equal(field, value)
        if (places[is_its] != MISSING).any():
            raise InputError(f"{value!r} overlaps another of the segments. Name each once.")
        places[is_its] = place
    conditions = [[str(Condition(field.name, "=", value))] for value in values]
    return Segments(list(values), conditions, places[codes])


def leading_segments(
    field: Field, codes: Codes, by: Codes, most: int, *, latest: bool = False
) -> Segments:
    """Quarters of a number, else the values that are commonest in `by`; in the values' order.

    `by` holds the codes of some of the reviews. Of versions, it can take the `latest` instead.
    """
    if len(field.values) > _MOST_NUMBERS_APART and field.is_number:
        return _quarters(field, codes)
    sizes = np.bincount(by + 1, minlength=len(field.values) + 1)[1:]
    chosen = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    is_in_use = sizes >= max(_FEWEST_OF_A_VERSION, _SHARE_OF_THE_COMMONEST * sizes.max(initial=0))
    if latest and field.is_version and is_in_use.sum() > 1:
        chosen = chosen[is_in_use[chosen]]
        chosen = chosen[np.argsort(-field.ranks[chosen])]
    ordered = sorted(chosen[:most], key=lambda code: field.order_of(field.values[code]))
    places = np.full(len(field.values) + 1, MISSING)
    places[ordered] = range(len(ordered))
    labels = [field.values[code] for code in ordered]
    conditions = [[str(Condition(field.name, "=", label))] for label in labels]
    return Segments(labels, conditions, places[codes])


def _quarters(field: Field, codes: Codes) -> Segments:
    numbers = np.array([*map(float, field.values), np.nan])[codes]
    known = np.sort(numbers[codes != MISSING])
    starts = np.unique(known[np.arange(_RANGES) * len(known) // _RANGES]) if len(known) else known
    labels, conditions = [], []
    for first, end in pairwise([*np.searchsorted(known, starts), len(known)]):
        low, high = (f"{known[place]:.15g}" for place in (first, end - 1))
        labels.append(low if low == high else f"{low} to {high}")
        limits = Condition(field.name, ">=", low), Condition(field.name, "<=", high)
        conditions.append(list(map(str, limits)))
    places = np.searchsorted(starts, numbers, side="right") - 1
    return Segments(labels, conditions, np.where(codes == MISSING, MISSING, places))


def _holds(field: Field, condition: Condition) -> Flags:
    if condition.operator == "!=":
        return ~_equal(field, condition.value)
    limit, is_below = field.order_of(condition.value), condition.operator.startswith("<")
    keys = map(field.order_of, field.values)
    beyond = np.array([*(key < limit if is_below else key > limit for key in keys), False])
    is_at_it = _alike(field, condition.value)
    return beyond | is_at_it if condition.operator.endswith("=") else beyond & ~is_at_it


def _equal(field: Field, value: str) -> Flags:
    if not value:
        return np.arange(len(field.values) + 1) == len(field.values)
    if (found := _alike(field, value)).any():
        return found
    raise UnknownNameError(f"{field.name}", value, field.values)


def _alike(field: Field, value: str) -> Flags:
    """The value itself, else its other spellings, else the versions that begin with it."""
    folded = [known.casefold() for known in field.values]
    wanted = {" ".join(value.casefold().split())}
    if wanted.isdisjoint(folded):
        wanted = next((answers for answers in _ANSWERS if wanted <= answers), wanted)
    found = [known in wanted for known in folded]
    if not any(found) and field.is_version and (start := field.order_of(value)[:-1]):
        found = [field.order_of(known)[: len(start)] == start for known in field.values]
    elif field.is_number and (value[:1].isdigit() or not any(found)):
        found = [field.order_of(known) == field.order_of(value) for known in field.values]
    return np.array([*found, False])
