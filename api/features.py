"""The ranked features, and why each is one."""

import pandas as pd

from oprank.analysis.counting import count_by
from oprank.arguments import limit_of
from oprank.frames import frame
from oprank.graph.features import (
    Ground,
    RankedFeature,
    grounds_of,
    ranked_candidates,
    ranked_features,
)
from oprank.graph.verdicts import read_verdicts
from oprank.names import feature_called, scope_of
from oprank.records.choices import Method
from oprank.records.opinion import SIGNS
from oprank.session import Session


def features(
    session: Session, domain: str | None, subject: str | None, top: int | None, method: Method
) -> pd.DataFrame:
    scope = scope_of(session, domain, subject)
    database, name, limit = session.database, scope.domain.name, limit_of(top)
    if method != "best":
        rows = ranked_candidates(database, name, scope.subject, limit, baseline=method == "dp")
        return frame(rows, RankedFeature._fields)
    table = frame(ranked_features(database, name, scope.subjects, limit), RankedFeature._fields)
    verdicts = read_verdicts(database, name, scope.subjects, list(table["feature"]))
    counts = count_by(verdicts.rows, "feature").reset_index(drop=True)
    return table.join(counts.rename(columns={sign: f"{sign}_reviews" for sign in SIGNS}))


def why(
    session: Session, feature: str, domain: str | None, subject: str | None, top: int | None
) -> pd.DataFrame:
    scope = scope_of(session, domain, subject)
    name = scope.domain.name
    feature = feature_called(session, name, feature)
    standing, grounds = grounds_of(session.database, name, scope.subject, feature, limit_of(top))
    table = frame(grounds, Ground._fields, feature=feature, **standing._asdict())
    return table.astype({"reviews": "Int64"})
