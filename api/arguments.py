"""Checking and converting arguments by their type annotations, from Python and JSON alike."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from functools import cache, wraps
from reprlib import repr as brief
from typing import Annotated, Any, get_args

import pandas as pd
from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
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


def should_be(rule: str) -> WrapValidator:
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


type Count = Annotated[int, Field(ge=0), should_be("a whole number, 0 or more")]
type Top = Count | None
type Image = Annotated[float, Field(ge=0, le=1), should_be("a number from 0 to 1")]
type Relevance = Annotated[int, Field(ge=0, le=100), should_be("a whole number from 0 to 100")]
type Query = Annotated[str, _words(200), should_be("text of 1 to 200 characters")]
type DomainName = Annotated[str, _words(100), should_be("text of 1 to 100 characters")]
type Texts = Annotated[Sequence[str], BeforeValidator(_listed)]
type File = Annotated[Source, SkipValidation]  # the readers check it, and take any file's name


def checked[Class: type](cls: Class) -> Class:
    """Makes every public method check its arguments. A wrong one is an `InputError`."""
    for name, method in vars(cls).copy().items():
        if inspect.isfunction(method) and not name.startswith("_"):
            setattr(cls, name, _checking(method))
    return cls


def _checking(method: Callable[..., Any]) -> Callable[..., Any]:
    signature = _spelled_out(inspect.signature(method))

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

    call.__signature__ = signature  # type: ignore[attr-defined]
    return call


def _spelled_out(signature: inspect.Signature) -> inspect.Signature:
    """With a keyword for each key of a `**filters: Unpack[...]`."""
    parameters = []
    for one in signature.parameters.values():
        if one.kind is one.VAR_KEYWORD:
            keys = get_args(one.annotation)[0].__annotations__.items()
            parameters += [
                inspect.Parameter(key, one.KEYWORD_ONLY, default=None, annotation=annotation)
                for key, annotation in keys
            ]
        else:
            parameters.append(one)
    return signature.replace(parameters=parameters)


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
