"""Points: what many reviews say, how much of the reviews that explains, and the rest."""

from collections.abc import Callable, Collection, Sequence

import pandas as pd

from oprank.analysis import points as counting
from oprank.arguments import limit_of
from oprank.frames import frame
from oprank.graph import points as stored
from oprank.graph.features import family_of
from oprank.graph.mentions import read_mentions
from oprank.graph.points import RestOfReviews, Wording
from oprank.names import Scope, feature_called, scope_of
from oprank.records.advice import Advice
from oprank.records.choices import PointKind
from oprank.records.meanings import opinion_id
from oprank.records.points import HIGHEST_LOW_RATING, Mentions, Point
from oprank.session import Session

_QUOTES_WEIGHED = 5
# The most typical quotes mostly repeat the name, and long ones stray.
_BEST_QUOTE_LENGTH = 70
_LONGEST_QUOTE = 160


def points(
    session: Session,
    kind: PointKind | None,
    feature: str | None,
    domain: str | None,
    subject: str | None,
    top: int | None,
) -> pd.DataFrame:
    scope = scope_of(session, domain, subject)
    name = scope.domain.name
    listed = [point for point in listed_points(session, scope) if kind in (None, point.kind)]
    if feature is not None:
        family = family_of(session.database, name, feature_called(session, name, feature))
        listed = [point for point in listed if point.feature in family]
    mentions = read_mentions(session.database, name, scope.subjects, [p.name for p in listed])
    sizes = counting.sizes(mentions)
    table = described(sizes.head(limit_of(top)), listed)
    quotes = _quotes(session, mentions, list(table["point"]))
    table["quote"] = [quote and _quoted(quote) for quote in quotes]
    table["review_key"] = [quote and quote.review_key for quote in quotes]
    coverage = counting.coverage(mentions, list(table["point"]))
    about = {"domain": name, "subject": scope.subject, "thumbs": scope.domain.thumbs}
    table.attrs = dict((about | {"matches": len(sizes)} | coverage._asdict()).items())
    return table


def rest(
    session: Session,
    kind: PointKind | None,
    domain: str | None,
    subject: str | None,
    after: int | None,
    top: int | None,
    skip: int,
) -> pd.DataFrame:
    scope = scope_of(session, domain, subject)
    name, kinds = scope.domain.name, [kind] if kind else ["problem", "request"]
    listed = [point.name for point in listed_points(session, scope) if point.kind in kinds]
    mentions = read_mentions(session.database, name, scope.subjects, listed)
    leading = list(counting.sizes(mentions)["point"].head(limit_of(after)))
    only_low = kind != "praise" and counting.coverage(mentions, leading).low_rated > 0
    highest = HIGHEST_LOW_RATING if only_low else None
    page = {"skip": min(skip, limit_of(None)), "top": limit_of(top)}
    matches, rows = stored.read_rest(
        session.database, name, scope.subject, leading, highest, **page
    )
    return frame(rows, RestOfReviews._fields, matches=matches, low_rated=only_low)


def listed_points(session: Session, scope: Scope) -> list[Point]:
    if not scope.domain.has_vectors:
        message = (
            f"An older oprank read {scope.domain.name!r}, so it has no points yet. "
            "Refresh it to find them."
        )
        session.reporter.warning(Advice(message, "refresh()"))
    return [p for p in stored.read_points(session.database, scope.domain.name) if not p.hidden]


def described(table: pd.DataFrame, points: Collection[Point]) -> pd.DataFrame:
    """With each point's kind and feature after its name."""
    table = table.astype({"point": str}).reset_index(drop=True)
    table.insert(1, "kind", table["point"].map({point.name: point.kind for point in points}))
    table.insert(2, "feature", table["point"].map({point.name: point.feature for point in points}))
    return table


def typical_wording(
    session: Session, mentions: Mentions, points: Sequence[str], count: int
) -> Callable[[str], list[Wording]]:
    """For each of these points, the opinions that fit it best."""
    rows = mentions.rows[mentions.rows["point"].isin(points)]
    best = rows.sort_values(["fit", "opinion"], ascending=False).groupby("point").head(count)
    ids = best["opinion"].map(opinion_id)
    found = stored.read_wording(session.database, list(ids))
    by_point = {str(point): list(some) for point, some in ids.groupby(best["point"])}
    return lambda point: [found[one] for one in by_point.get(point, ()) if one in found]


def _quotes(session: Session, mentions: Mentions, points: Sequence[str]) -> list[Wording | None]:
    """One of a good length, among the most typical quarter."""
    wording_of = typical_wording(session, mentions, points, _QUOTES_WEIGHED)
    sizes = mentions.rows["point"].value_counts()
    return [
        min(
            wording_of(point)[: 1 + sizes.get(point, 0) // 4],
            key=lambda wording: abs(len(wording.sentence) - _BEST_QUOTE_LENGTH),
            default=None,
        )
        for point in points
    ]


def _quoted(wording: Wording) -> str:
    return wording.sentence if len(wording.sentence) <= _LONGEST_QUOTE else wording.phrase
