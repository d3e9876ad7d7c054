"""The reviews' fields with their values, and the segments in which something is concentrated."""

import re

import numpy as np
import pandas as pd

from oprank.analysis.concentration import concentrations
from oprank.analysis.segments import Condition, Flags, Segments, leading_segments
from oprank.arguments import limit_of
from oprank.filters import ReviewFilters
from oprank.frames import finished, frame
from oprank.names import scope_of
from oprank.records.choices import Counted
from oprank.records.field_table import MISSING
from oprank.selection import Selection
from oprank.session import Session
from oprank.topics import topic_selected

_COLUMNS = ("field", "value", "reviews", "rating", "values", "known", "missing", "where")
_SEGMENTS_TRIED, _SUBJECTS_TRIED = 5, 20
# That complaints come with a bad verdict is no news.
_A_VERDICT = re.compile(r"recommend|sentiment|rating|score|stars", re.IGNORECASE)


def fields(
    session: Session,
    name: str | None,
    domain: str | None,
    subject: str | None,
    top: int | None,
    filters: ReviewFilters,
) -> pd.DataFrame:
    selection = Selection.of(session, scope_of(session, domain, subject), filters)
    table, reviews, rows = selection.counts.fields(), selection.reviews, []
    for field in map(table.called, table.names if name is None else [name]):
        codes = pd.Series(selection.codes(field, reviews), reviews.index)
        found = (
            reviews["rating"].groupby(codes).agg(["size", "mean"]).drop(MISSING, errors="ignore")
        )
        shown = list(found["size"].nlargest(limit_of(top)).index)
        shown.sort(key=lambda code: field.order_of(field.values[code]))
        known = int(found["size"].sum())
        about = len(found), known, len(reviews) - known
        counts = found.loc[shown].itertuples()
        for code, *rest in counts:
            where = Condition(field.name, "=", field.values[code])
            rows.append((field.name, where.value, *rest, *about, str(where)))
    return frame(rows, _COLUMNS, total=len(reviews), thumbs=selection.domain.thumbs)


def segments(
    session: Session,
    name: str,
    domain: str | None,
    subject: str | None,
    of: Counted,
    top: int | None,
    filters: ReviewFilters,
) -> pd.DataFrame:
    topic, selection = topic_selected(
        session, scope_of(session, domain, subject), name, of, filters
    )
    table = concentrated(selection, selection.mined, selection.saying(topic))
    return finished(table.head(limit_of(top)), **topic.as_attrs())


def concentrated(selection: Selection, reviews: pd.DataFrame, hits: pd.DataFrame) -> pd.DataFrame:
    """Where, among some of the selected reviews, those of `hits` are."""
    is_hit, table = reviews.index.isin(hits["review"]), selection.counts.fields()
    parts: dict[str | None, Segments] = {None: _subjects(reviews, is_hit)}
    tried = reviews["subject"].nunique()
    for field in (table.called(name) for name in table.names if not _A_VERDICT.search(name)):
        codes = selection.codes(field, reviews)
        parts[field.name] = part = leading_segments(field, codes, codes[is_hit], _SEGMENTS_TRIED)
        tried += len(part.labels) if field.is_number else len(np.unique(codes))
    return concentrations(reviews, is_hit, parts, tried)


def _subjects(reviews: pd.DataFrame, is_hit: Flags) -> Segments:
    sizes = reviews["subject"][is_hit].value_counts()
    names = list(sizes[sizes > 0].index[:_SUBJECTS_TRIED])
    codes = reviews["subject"].cat.set_categories(names).cat.codes.to_numpy().astype(np.intp)
    return Segments(names, [[] for _ in names], codes)
