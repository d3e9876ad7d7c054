"""What `quotes` and `trend` count when they are given a name, or any words."""

from dataclasses import replace

from oprank.asking import understand
from oprank.finding import find
from oprank.graph.matches import read_matches
from oprank.names import Scope, Topic, feature_called, point_named, unknown_topic
from oprank.records.choices import Counted
from oprank.records.matches import Filters
from oprank.session import Session

_LONGEST_SEARCH = 200


def topic_called(session: Session, scope: Scope, text: str, of: Counted) -> Topic:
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
        ids = list(read_matches(session.database, scope.domain, wording.features, filters).id)
    else:
        ids = find(session, scope.domain, asked, filters).ids if text.strip() else []
    if not ids:
        raise unknown_topic(session, domain, text)
    return Topic("search", text, asked.subject, ids)
