"""The text behind the numbers: quotes and whole reviews."""

from typing import Any

import pandas as pd

from oprank.arguments import limit_of
from oprank.filters import ReviewFilters
from oprank.frames import frame
from oprank.graph import opinions
from oprank.graph.opinions import Quote
from oprank.names import domain_called, scope_of
from oprank.records.choices import Counted, Orientation
from oprank.records.errors import InputError
from oprank.records.opinion import SIGNS
from oprank.selection import most_helpful_first
from oprank.session import Session
from oprank.topics import topic_selected

_LONGEST_KEY = 200


def quotes(
    session: Session,
    name: str,
    domain: str | None,
    subject: str | None,
    *,
    of: Counted,
    verdict: Orientation | None,
    word: str | None,
    top: int | None,
    skip: int,
    typical_first: bool,
    filters: ReviewFilters,
) -> pd.DataFrame:
    scope = scope_of(session, domain, subject)
    topic, selection = topic_selected(session, scope, name, of, filters)
    rows = selection.saying(topic)
    rows = rows.join(selection.reviews[["number", "helpful"]], on="review")
    asked = opinions.Quoted(
        scope.domain.name,
        feature=topic.name if topic.of == "features" else None,
        point=topic.name if topic.of == "points" else None,
        word=word.lower() if word else None,
    )
    if verdict:
        rows = rows[rows["sign"] == SIGNS[verdict]]
    if word:
        rows = rows[rows["number"].isin(opinions.worded(session.database, asked, topic.ids))]
    rows = most_helpful_first(rows)
    if typical_first and "fit" in rows:
        rows = rows.sort_values("fit", key=lambda fit: fit < fit.median(), kind="stable")
    page = rows[skip:][: limit_of(top)]
    found = opinions.read_quotes(session.database, asked, page)
    return frame(found, Quote._fields, matches=len(rows), **topic.as_attrs())


def review(session: Session, key: str, domain: str | None) -> dict[str, Any]:
    name, key = domain_called(session, domain), key[:_LONGEST_KEY]
    if found := opinions.read_review(session.database, name, key):
        return dict(found)
    raise InputError(f"{name!r} has no review with the key {key!r}.")
