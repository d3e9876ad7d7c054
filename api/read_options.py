"""What users can say of how their files are to be read."""

from collections.abc import Mapping
from typing import Annotated, TypedDict

from pydantic import Field

from oprank.arguments import Texts, should_be
from oprank.records.reading import ReadOptions

type SampleSize = Annotated[int, Field(ge=1), should_be("a whole number, 1 or more")]


class ReadingChoices(TypedDict, total=False):
    subject: str | None
    columns: Mapping[str, str] | None
    source: str | None
    day_first: bool | None
    year_first: bool
    rating_scale: str | int | None
    encoding: str | None
    fields: Texts
    leave_out: Texts
    sample: SampleSize | None


def read_options(given: ReadingChoices) -> ReadOptions:
    scale = given.get("rating_scale")
    return ReadOptions(
        subject=given.get("subject"),
        columns=given.get("columns") or {},
        site=given.get("source"),
        day_first=given.get("day_first"),
        year_first=given.get("year_first", False),
        rating_scale=None if scale is None else str(scale),
        encoding=given.get("encoding"),
        fields=given.get("fields", ()),
        leave_out=given.get("leave_out", ()),
        sample=given.get("sample"),
    )
