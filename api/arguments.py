"""Checking and converting arguments by their type annotations, from Python and JSON alike."""

import datetime
import inspect
from collections.abc import Callable, Iterable, Sequence
from functools import cache, wraps
from reprlib import repr as brief
from typing import Annotated, Any

import pandas as pd
from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    InstanceOf,
    SkipValidation,
    StringConstraints,
    TypeAdapter,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from oprank.records.errors import InputError
from oprank.records.sources import Source

_EVERYTHING = 2**31 - 1
# With a constraint on text, pydantic also refuses what UTF-8 cannot hold.
_CONFIG = ConfigDict(
    arbitrary_types_allowed=True, coerce_numbers_to_str=True, str_max_length=10_000_000
)


def _should_be(rule: str) -> WrapValidator:
    """Puts all that can be wrong with a value as one rule, in plain words."""

    def check(value: object, handler: ValidatorFunctionWrapHandler) -> object:
        try:
            return handler(value)
        except ValidationError as error:
            raise ValueError(rule) from error

    return WrapValidator(check)


def _listed(value: object) -> object:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _words(most: int) -> StringConstraints:
    return StringConstraints(strip_whitespace=True, min_length=1, max_length=most)


type Day = Annotated[str | int | InstanceOf[datetime.date], _should_be("a day, a month or a year")]
type Count = Annotated[int, Field(ge=0), _should_be("a whole number, 0 or more")]
type Top = Count | None
type Image = Annotated[float, Field(ge=0, le=1), _should_be("a number from 0 to 1")]
type Relevance = Annotated[int, Field(ge=0, le=100), _should_be("a whole number from 0 to 100")]
type Query = Annotated[str, _words(200), _should_be("text of 1 to 200 characters")]
type DomainName = Annotated[str, _words(100), _should_be("text of 1 to 100 characters")]
type Texts = Annotated[Sequence[str], BeforeValidator(_listed)]
type File = Annotated[Source, SkipValidation]  # the readers check it, and take any file's name


def checked[Class: type](cls: Class) -> Class:
    """Makes every public method check its arguments. A wrong one is an `InputError`."""
    for name, method in vars(cls).copy().items():
        if inspect.isfunction(method) and not name.startswith("_"):
            setattr(cls, name, _checking(method))
    return cls


def _checking(method: Callable[..., Any]) -> Callable[..., Any]:
    signature = inspect.signature(method)

    @wraps(method)
    def call(*positional: Any, **named: Any) -> Any:
        try:
            bound = signature.bind(*positional, **named)
        except TypeError as error:
            takes = ", ".join(list(signature.parameters)[1:]) or "nothing"
            raise InputError(f"{method.__name__} takes {takes}: {error}.") from None
        for name, value in list(bound.arguments.items())[1:]:
            parameter = signature.parameters[name]
            if parameter.kind is parameter.VAR_POSITIONAL:
                # A list of several stands for them one by one.
                lists = (list, tuple, set, pd.Series, pd.Index)
                values = (one for v in value for one in (v if isinstance(v, lists) else [v]))
                bound.arguments[name] = tuple(_converted(parameter, one) for one in values)
            else:
                bound.arguments[name] = _converted(parameter, value)
        return method(*bound.args, **bound.kwargs)

    return call


def _converted(parameter: inspect.Parameter, value: object) -> object:
    try:
        return _adapter(parameter.annotation).validate_python(value)
    except ValidationError as error:
        problem = error.errors()[0]
        rule = problem["msg"].removeprefix("Input should be ").removeprefix("Value error, ")
        raise InputError(
            f"{brief(value)} is not a value for {parameter.name}. It should be {rule}."
        ) from None


@cache
def _adapter(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation, config=_CONFIG)


def limit_of(top: int | None) -> int:
    """0 and None mean everything."""
    return min(top or _EVERYTHING, _EVERYTHING)


def days_between(
    since: Day | None, until: Day | None
) -> tuple[datetime.date | None, datetime.date | None]:
    """The first day of `since` and the last of `until`."""
    first, last = _days_of(since)[0] if since else None, _days_of(until)[1] if until else None
    if first and last and first > last:
        raise InputError(f"The dates run backwards, from {since} to {until}.", "since", "until")
    return first, last


def _days_of(day: Day) -> tuple[datetime.date, datetime.date]:
    text = day.isoformat()[:10] if isinstance(day, datetime.date) else str(day).strip()
    try:
        # Year first only: 01/02/2024 means two different days.
        first = pd.to_datetime(text, format="ISO8601")
        unit = {4: "Y", 6: "M", 7: "M"}.get(len(text), "D")
        return first.date(), first.to_period(unit).end_time.date()
    except (ValueError, AttributeError, NotImplementedError) as error:
        raise InputError(f"Write a date as 2024-03-31, 2024-03 or 2024, not {day!r}.") from error
