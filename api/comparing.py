"""Subjects, or the segments of a field, side by side."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from oprank.analysis import points as counting
from oprank.analysis.comparison import comparison
from oprank.analysis.ratings import ratings_of
from oprank.analysis.segments import leading_segments, named_segments
from oprank.arguments import limit_of
from oprank.features import leading_features
from oprank.filters import ReviewFilters
from oprank.frames import finished
from oprank.names import scope_of
from oprank.point_analysis import Leading
from oprank.records.choices import Counted
from oprank.records.errors import InputError
from oprank.records.names import OVERALL
from oprank.records.verdicts import Mentions, Verdicts
from oprank.selection import Selection
from oprank.session import Session

_MOST_SIDES, _SEGMENTS_UNASKED = 8, 5


def compare_subjects(
    session: Session,
    subjects: Sequence[str],
    domain: str | None,
    of: Counted,
    top: int | None,
    filters: ReviewFilters,
) -> pd.DataFrame:
    names: list[str] = []
    for subject in subjects[: _MOST_SIDES + 1]:
        scope = scope_of(session, domain, subject, warn=not names)
        domain = scope.domain.name
        names += [scope.subject] if scope.subject and scope.subject not in names else []
    if len(names) < 2 or len(subjects) > _MOST_SIDES:
        raise InputError(
            f"Name 2 to {_MOST_SIDES} different subjects to compare, or a field to compare by.",
            "by",
        )
    selection = Selection(session, scope.domain, names, filters)
    sides = selection.reviews["subject"].cat.set_categories(names)
    table = _side_by_side(selection, sides, of, top)
    table.attrs["subjects"] = names
    return table


def compare_segments(
    session: Session,
    field_name: str,
    values: Sequence[str],
    domain: str | None,
    subject: str | None,
    of: Counted,
    top: int | None,
    filters: ReviewFilters,
) -> pd.DataFrame:
    if len(values) > _MOST_SIDES:
        raise InputError(f"Name up to {_MOST_SIDES} segments to compare.")
    selection = Selection.of(session, scope_of(session, domain, subject), filters)
    field = selection.counts.fields().called(field_name)
    codes, mined = (selection.codes(field, some) for some in (selection.reviews, selection.mined))
    if values:
        segments = named_segments(field, codes, values)
    else:
        segments = leading_segments(field, codes, mined, _SEGMENTS_UNASKED, latest=True)
    if len(segments.labels) < 2:
        raise InputError(
            f"Two or more values of {field.name!r} are needed to compare, among the mined reviews.",
            "fields()",
        )
    sides = pd.Categorical.from_codes(segments.codes, pd.Index(segments.labels, dtype=str))
    table = _side_by_side(
        selection, pd.Series(sides, selection.reviews.index, name="segment"), of, top
    )
    conditions = dict(zip(segments.labels, segments.conditions, strict=True))
    table.attrs |= {"by": field.name, "segments": segments.labels, "conditions": conditions}
    return table


def _side_by_side(
    selection: Selection, sides: pd.Series[Any], of: Counted, top: int | None
) -> pd.DataFrame:
    """`sides` gives each review's as a category, under the name of the column to show it in."""
    side, key = str(sides.name), of.removesuffix("s")

    def with_sides(rows: pd.DataFrame) -> pd.DataFrame:
        reviews = rows.get("review", rows.index)
        placed = rows.assign(**{side: sides.reindex(pd.Index(reviews)).array})
        return placed[placed[side].notna()]

    if of == "points":
        leading = Leading(selection)
        mentions = Mentions(with_sides(leading.mentions.rows), with_sides(selection.mined))
        table = leading.described(counting.comparison(mentions, leading.praise, side))
    else:
        found = selection.verdicts([OVERALL, *leading_features(selection)])
        verdicts = Verdicts(with_sides(found.rows), found.reviews)
        table = comparison(verdicts, side)

    by_topic = table.groupby(key, sort=False)
    table = table.assign(
        plain=(by_topic["mark"].transform("count") == 0) & (table[key] != OVERALL),
        place=by_topic.ngroup(),
    )[by_topic["reviews"].transform("sum") > 0]
    table = table.sort_values(["plain", "place", side]).drop(columns=["plain", "place"])
    groups = selection.reviews.groupby(sides, observed=False)
    return finished(
        table.head(limit_of(top) * len(sides.cat.categories)),
        of=of,
        thumbs=selection.domain.thumbs,
        sides={str(name): ratings_of(some)._asdict() for name, some in groups},
    )
