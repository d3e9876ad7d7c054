"""The filters that every count and list takes, as users write them."""

import datetime
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, TypedDict

import pandas as pd
from pydantic import BeforeValidator, Field, InstanceOf

from oprank.analysis.segments import Condition
from oprank.arguments import should_be
from oprank.records.errors import InputError

_MOST_CONDITIONS = 200
_STARS = re.compile(r"([1-5])(?:\.0)?(?:\s*(?:-|–|\.\.|to)\s*([1-5]))?(?:\s*stars?)?")
_THUMBS = {"up": "5", "down": "1"}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def as_conditions(where: object) -> object:
    def written(value: object) -> str:
        return "" if value is None else str(value)

    if isinstance(where, Mapping):
        return [
            str(Condition(str(name), "=", written(value)))
            for name, values in where.items()
            for value in (values if isinstance(values, list | tuple | set) else [values])
        ]
    return [where] if isinstance(where, str) else where


def _as_text(stars: object) -> object:
    is_several = isinstance(stars, Iterable) and not isinstance(stars, str | Mapping)
    return ",".join(map(str, stars)) if isinstance(stars, Iterable) and is_several else stars


type Day = Annotated[str | int | InstanceOf[datetime.date], should_be("a day, a month or a year")]
type Where = Annotated[
    Sequence[str],
    Field(max_length=_MOST_CONDITIONS),
    BeforeValidator(as_conditions),
    should_be(f"up to {_MOST_CONDITIONS} conditions, such as 'version=9.2'"),
]
type Stars = Annotated[str, BeforeValidator(_as_text), should_be("stars, such as 1 or '1-2'")]


class ReviewFilters(TypedDict, total=False):
    """Python may also give `where` as one text or a dictionary, and `rating` as numbers."""

    where: Where | None
    rating: Stars | None
    since: Day | None
    until: Day | None


def stars_in(rating: str | None) -> list[int]:
    """From the likes of "1-2", "1,5" and "down"."""
    stars: list[int] = []
    for part in rating.casefold().split(",") if rating else ():
        found = _STARS.fullmatch(_THUMBS.get(part.strip().removeprefix("thumbs "), part.strip()))
        if found is None:
            raise InputError(
                f"Write ratings as stars from 1 to 5, such as 1 or 1-2, or as up or down; "
                f"not {part[:40]!r}."
            )
        low, high = sorted(map(int, (found[1], found[2] or found[1])))
        stars += range(low, high + 1)
    return stars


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
    today = datetime.date.today()
    days_ago = {name: (today.weekday() - place) % 7 for place, name in enumerate(_WEEKDAYS)}
    if (ago := (days_ago | {"today": 0, "yesterday": 1}).get(text.casefold())) is not None:
        return today - datetime.timedelta(ago), today - datetime.timedelta(ago)
    try:
        # Year first only: 01/02/2024 means two different days.
        first = pd.to_datetime(text, format="ISO8601")
        unit = {4: "Y", 6: "M", 7: "M"}.get(len(text), "D")
        return first.date(), first.to_period(unit).end_time.date()
    except (ValueError, AttributeError, NotImplementedError) as error:
        raise InputError(f"Write a date as 2024-03-31, 2024-03 or 2024, not {day!r}.") from error
