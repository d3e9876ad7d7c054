"""What reviews make of the features, and what to fix first."""

import pandas as pd

from oprank.analysis import points as counting
from oprank.analysis.counting import count_by
from oprank.analysis.priorities import priorities as by_cost
from oprank.arguments import limit_of
from oprank.features import leading_features
from oprank.filters import ReviewFilters
from oprank.frames import finished
from oprank.names import scope_of
from oprank.point_analysis import Leading
from oprank.records.choices import Counted, Priority
from oprank.selection import Selection
from oprank.session import Session


def verdicts(
    session: Session,
    domain: str | None,
    subject: str | None,
    top: int | None,
    filters: ReviewFilters,
) -> pd.DataFrame:
    scope = scope_of(session, domain, subject)
    selection = Selection.of(session, scope, filters)
    found = selection.verdicts(leading_features(selection, limit_of(top)))
    counts = count_by(found.rows, "feature").reset_index()
    return finished(counts, domain=scope.domain.name, subject=scope.subject)


def priorities(
    session: Session,
    domain: str | None,
    subject: str | None,
    of: Counted,
    by: Priority,
    top: int | None,
    filters: ReviewFilters,
) -> pd.DataFrame:
    scope = scope_of(session, domain, subject)
    selection = Selection.of(session, scope, filters)
    leading = Leading(selection) if of == "points" else None
    if leading:
        table, reviews = leading.described(counting.priorities(leading.mentions)), selection.mined
    else:
        table, reviews = by_cost(selection.verdicts(leading_features(selection))), selection.reviews
    if by == "complaints":
        table = table.sort_values("negative", ascending=False, kind="stable")
    matches, table = len(table), table.head(limit_of(top))
    about = {"of": of, "rated": int(reviews["rating"].count()), "thumbs": scope.domain.thumbs}
    if leading:
        about |= counting.coverage(leading.mentions, list(table["point"]))._asdict()
    return finished(table, **about, matches=matches)
