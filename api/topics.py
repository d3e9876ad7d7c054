"""What `quotes` and `trend` count when they are given a name, or any words."""

from dataclasses import replace

import pandas as pd

from oprank.asking import understand
from oprank.filters import ReviewFilters
from oprank.finding import find
from oprank.matching import matches_on
from oprank.names import Scope, Topic, feature_called, point_named, unknown_topic
from oprank.records.choices import Counted
from oprank.records.matches import Filters
from oprank.records.opinion import SIGNS
from oprank.selection import Selection
from oprank.session import Session

_LONGEST_SEARCH = 200


def topic_selected(
    session: Session, scope: Scope, text: str, of: Counted, filters: ReviewFilters
) -> tuple[Topic, Selection]:
    """The words of a search may name a subject too."""
    topic = _topic_called(session, scope, text, of)
    return topic, Selection.of(session, Scope(scope.domain, topic.subject), filters)


def _topic_called(session: Session, scope: Scope, text: str, of: Counted) -> Topic:
    """Unless features are asked for, a point comes first, then a feature, then a search."""
    domain = scope.domain.name
    if of == "features":
        return Topic(of, feature_called(session, domain, text), scope.subject)
    if point := point_named(session, domain, text):
        return Topic(of, point.name, scope.subject)
    asked = understand(session, scope, text[:_LONGEST_SEARCH])
    wording, filters = asked.wording, Filters(subject=asked.subject)
    if asked.is_for_features and len(wording.features) == 1 and not wording.orientation:
        return Topic("features", wording.features[0], asked.subject)
    if asked.is_for_features:
        filters = replace(filters, orientation=wording.orientation)
        matches = matches_on(session, scope.domain, wording.features, filters)
        signs = [SIGNS[orientation] for orientation in matches.orientation]
        columns = {"opinion": matches.opinion, "review": matches.review, "sign": signs}
        found = pd.DataFrame(columns | {"confidence": matches.confidence})
        found = found.sort_values(["confidence", "opinion"], ascending=False)
    else:
        found = find(session, scope.domain, asked, filters).rows if text.strip() else pd.DataFrame()
    if found.empty:
        raise unknown_topic(session, domain, text)
    return Topic("search", text, asked.subject, found[["opinion", "review", "sign"]])
