"""The text behind the numbers: quotes, whole reviews, and exports."""

from typing import Any

import pandas as pd

from oprank.arguments import Day, days_between, limit_of
from oprank.features import features
from oprank.frames import frame
from oprank.graph import opinions
from oprank.graph.opinions import ExportedOpinion, ExportedReview, Quote, QuoteFilters
from oprank.names import domain_called, scope_of
from oprank.points import points
from oprank.records.choices import Counted, Exported, Orientation
from oprank.records.errors import InputError
from oprank.session import Session
from oprank.topics import topic_called

_LONGEST_KEY = 200


def quotes(
    session: Session,
    name: str,
    domain: str | None,
    subject: str | None,
    *,
    of: Counted,
    verdict: Orientation | None,
    since: Day | None,
    until: Day | None,
    word: str | None,
    top: int | None,
    skip: int,
) -> pd.DataFrame:
    scope = scope_of(session, domain, subject)
    domain = scope.domain.name
    topic = topic_called(session, scope, name, of)
    word = word.lower() if word else None
    filters = QuoteFilters(topic.subject, verdict, *days_between(since, until), word)
    part = {"skip": min(skip, limit_of(None)), "top": limit_of(top)}
    matches, page = opinions.read_quotes(
        session.database, domain, topic.of, topic.name, topic.ids, filters, **part
    )
    return frame(page, Quote._fields, matches=matches, **topic.as_attrs())


def review(session: Session, key: str, domain: str | None) -> dict[str, Any]:
    name, key = domain_called(session, domain), key[:_LONGEST_KEY]
    if found := opinions.read_review(session.database, name, key):
        return dict(found)
    raise InputError(f"{name!r} has no review with the key {key!r}.")


def export(session: Session, what: Exported, domain: str | None) -> pd.DataFrame:
    if what == "features":
        return features(session, domain, None, None, "best")
    if what == "points":
        return points(session, None, None, domain, None, None)
    name = domain_called(session, domain)
    if what == "opinions":
        return frame(opinions.export_opinions(session.database, name), ExportedOpinion._fields)
    return frame(opinions.export_reviews(session.database, name), ExportedReview._fields)
