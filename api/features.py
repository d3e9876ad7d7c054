"""The ranked features, and why each is one."""

import pandas as pd

from oprank.arguments import limit_of
from oprank.frames import frame
from oprank.graph.features import (
    Ground,
    RankedFeature,
    grounds_of,
    ranked_candidates,
    ranked_features,
)
from oprank.names import domain_called, feature_called, scope_of
from oprank.records.choices import Method
from oprank.session import Session


def features(
    session: Session, domain: str | None, subject: str | None, top: int | None, method: Method
) -> pd.DataFrame:
    scope = scope_of(session, domain, subject)
    database, name, limit = session.database, scope.domain.name, limit_of(top)
    if method == "best":
        rows = ranked_features(database, name, scope.subjects, limit)
    else:
        rows = ranked_candidates(database, name, scope.subject, limit, baseline=method == "dp")
    return frame(rows, RankedFeature._fields)


def why(session: Session, feature: str, domain: str | None, top: int | None) -> pd.DataFrame:
    domain = domain_called(session, domain)
    feature = feature_called(session, domain, feature)
    standing, grounds = grounds_of(session.database, domain, feature, limit_of(top))
    table = frame(grounds, Ground._fields, feature=feature, **standing._asdict())
    return table.astype({"reviews": "Int64"})
