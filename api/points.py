"""Points: what many reviews say, how much of the reviews that explains, and the rest."""

from collections.abc import Callable, Collection, Sequence
from itertools import chain

import pandas as pd

from oprank.analysis import points as counting
from oprank.arguments import limit_of
from oprank.filters import ReviewFilters
from oprank.frames import finished, frame
from oprank.graph import points as stored
from oprank.graph.features import family_of
from oprank.graph.points import RestOfReviews, Wording
from oprank.names import domain_called, feature_called, point_called, scope_of
from oprank.records.advice import Advice
from oprank.records.choices import PointKind
from oprank.records.columns import ids_of, places_among
from oprank.records.frames import Record
from oprank.records.points import COMPLAINTS, Point
from oprank.records.verdicts import is_low
from oprank.selection import Selection, most_helpful_first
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
    filters: ReviewFilters,
    *,
    course: bool = False,
) -> pd.DataFrame:
    scope = scope_of(session, domain, subject)
    name, selection = scope.domain.name, Selection.of(session, scope, filters)
    listed = [point for point in listed_points(selection) if kind in (None, point.kind)]
    if feature is not None:
        family = family_of(session.database, name, feature_called(session, name, feature))
        listed = [point for point in listed if point.feature in family]
    mentions = selection.mentions([point.name for point in listed])
    sizes = counting.sizes(mentions)
    table = described(sizes.head(limit_of(top)), listed)
    quotes = typical_quotes(session, mentions.rows, list(table["point"]))
    table = table.join(pd.DataFrame(quotes, columns=["quote", "review_key"]))
    coverage = counting.coverage(mentions, list(table["point"]))
    about: Record = {"domain": name, "subject": scope.subject, "thumbs": scope.domain.thumbs}
    if course:
        shares, periods = counting.courses(mentions, list(table["point"]))
        table["course"], about["periods"] = pd.Series(shares, dtype=object), periods
    return finished(table, **about, matches=len(sizes), **coverage._asdict())


def point(session: Session, name: str, domain: str | None) -> Record:
    domain = domain_called(session, domain)
    found = point_called(session, domain, name)
    rules = stored.read_rules(session.database, domain)
    rule = next((r for r in rules if not r.into and (r.new_name or r.name) == found.name), None)
    return {"point": found.name, "first_name": rule.name if rule else found.name} | {
        "examples": rule.examples if rule else [],
        **{key: getattr(found, key) for key in ("kind", "feature", "names", "own", "hidden")},
    }


def rest(
    session: Session,
    kind: PointKind | None,
    domain: str | None,
    subject: str | None,
    after: int | None,
    top: int | None,
    skip: int,
    filters: ReviewFilters,
) -> pd.DataFrame:
    scope = scope_of(session, domain, subject)
    selection, kinds = Selection.of(session, scope, filters), [kind] if kind else COMPLAINTS
    mentions = selection.mentions([p.name for p in listed_points(selection) if p.kind in kinds])
    leading = counting.sizes(mentions)["point"].head(limit_of(after))
    left = mentions.reviews.drop(
        mentions.rows["review"][mentions.rows["point"].isin(leading)], errors="ignore"
    )
    only_low = kind != "praise" and bool(is_low(mentions.reviews["rating"]).any())
    if only_low:
        left = left[is_low(left["rating"])]
    page = most_helpful_first(left)[skip:][: limit_of(top)]
    rows = stored.read_rest(session.database, scope.domain.name, page["number"].tolist())
    return frame(rows, RestOfReviews._fields, matches=len(left), low_rated=only_low)


def listed_points(selection: Selection) -> list[Point]:
    session, domain = selection.session, selection.domain
    if not domain.has_vectors:
        message = (
            f"An older oprank read {domain.name!r}, so it has no points yet. "
            "Refresh it to find them."
        )
        session.reporter.warning(Advice(message, "refresh()"))
    return [p for p in selection.counts.points() if not p.hidden]


def described(table: pd.DataFrame, points: Collection[Point]) -> pd.DataFrame:
    """With each point's kind and feature after its name."""
    table = table.astype({"point": str}).reset_index(drop=True)
    by_name = {point.name: point for point in points}
    named = [by_name[name] for name in table["point"].tolist()]
    table.insert(1, "kind", pd.Series([point.kind for point in named], dtype=str))
    table.insert(2, "feature", pd.Series([point.feature for point in named], dtype=str))
    return table


def typical_wording(
    session: Session, made: pd.DataFrame, points: Sequence[str], count: int
) -> Callable[[str], list[Wording]]:
    """For each of these points, the opinions that fit it best."""
    rows = made[["fit", "opinion"]].assign(place=places_among(made["point"], points))
    best = (
        rows[rows["place"] >= 0]
        .sort_values(["fit", "opinion"], ascending=False)
        .groupby("place")
        .head(count)
    )
    ids: dict[str, list[str]] = {point: [] for point in points}
    for place, its_id in zip(best["place"], ids_of(best["opinion"].to_numpy()), strict=True):
        ids[points[place]].append(its_id)
    found = stored.read_wording(session.database, [*chain(*ids.values())])
    return lambda point: [found[one] for one in ids[point] if one in found]


def typical_quotes(session: Session, made: pd.DataFrame, points: Sequence[str]) -> list[Record]:
    """For each point, one of a good length among its most typical quarter, with its review."""
    wording_of = typical_wording(session, made, points, _QUOTES_WEIGHED)
    sizes = made["point"].value_counts()
    return [_quoted(wording_of(point)[: 1 + sizes.get(point, 0) // 4]) for point in points]


def _quoted(choices: Sequence[Wording]) -> Record:
    if not choices:
        return {"quote": None, "review_key": None}
    best = min(choices, key=lambda wording: abs(len(wording.sentence) - _BEST_QUOTE_LENGTH))
    quote = best.sentence if len(best.sentence) <= _LONGEST_QUOTE else best.phrase
    return {"quote": quote, "review_key": best.review_key}
