"""All of a domain's opinions, points, features or reviews, as one table."""

import numpy as np
import pandas as pd

from oprank.features import features
from oprank.filters import ReviewFilters
from oprank.frames import frame
from oprank.graph.exports import ExportedOpinion, ExportedReview, export_opinions, export_reviews
from oprank.names import scope_of
from oprank.points import points
from oprank.records.choices import Exported
from oprank.records.field_table import places_in
from oprank.selection import Selection
from oprank.session import Session


def export(
    session: Session,
    what: Exported,
    domain: str | None,
    subject: str | None,
    filters: ReviewFilters,
) -> pd.DataFrame:
    if what == "features":
        return features(session, domain, subject, None, "best", filters)
    if what == "points":
        return points(session, None, None, domain, subject, None, filters)
    scope = scope_of(session, domain, subject)
    selection = Selection.of(session, scope, filters)
    place = session.database, scope.domain.name, scope.subject, selection.numbers
    if what == "opinions":
        return _with_fields(frame(export_opinions(*place), ExportedOpinion._fields), selection)
    return _with_fields(frame(export_reviews(*place), ExportedReview._fields), selection)


def _with_fields(table: pd.DataFrame, selection: Selection) -> pd.DataFrame:
    """Each under its own name, unless the table has that already."""
    fields = selection.counts.fields()
    places = places_in(fields.numbers, table.pop("number"))
    taken, columns = set(map(str.casefold, table.columns)), {}
    for name in fields.names:
        values = pd.Series(np.append(fields.as_written(name), "")[places], dtype=str)
        columns[f"{name} (field)" if name.casefold() in taken else name] = values[values != ""]
    return table.join(pd.DataFrame(columns))
