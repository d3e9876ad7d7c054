"""Answering a query: by features as the paper does, in any words, or with an overview."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

import pandas as pd

from oprank.arguments import limit_of
from oprank.asking import Asked, understand
from oprank.feedback import judged_for
from oprank.filters import ReviewFilters
from oprank.finding import Found, find
from oprank.frames import frame
from oprank.graph.counts import Counts
from oprank.graph.words import reviews_with
from oprank.matching import matches_among, matches_on
from oprank.names import Scope, person_called, scope_of, unknown_topic
from oprank.ordering import Ranker
from oprank.ranking import overview, relevance, taste
from oprank.ranking.order import Order
from oprank.records.choices import Orientation
from oprank.records.domain import Domain
from oprank.records.errors import InputError
from oprank.records.frames import Record
from oprank.records.matches import Filters, Reader
from oprank.records.meanings import MatchingPoint
from oprank.records.names import OVERALL
from oprank.selection import Selection
from oprank.session import Session

_COLUMNS = (
    "id", "author", "date", "site", "sentence", "subject", "orientation", "feature", "score",
    "author_name", "reason", "kind", "phrase", "review", "point", "matched",
)  # fmt: skip
_SPAN_COLUMNS = (
    "review_key", "sentence_start", "start", "end", "opinion_words", "opinion_word_starts",
    "in_title",
)  # fmt: skip
# The best matches are put in order together, then the next so many, and so on.
_SEARCHED_AT_ONCE, _SURVEYED_AT_ONCE = 400, 2_500
_FIRST_REVIEWS = 50
_POINTS_SHOWN = 5

type Answer = tuple[list[Record], dict[str, Any]]


def query(
    session: Session,
    text: str | None,
    domain: str | None = None,
    subject: str | None = None,
    *,
    user: str | None = None,
    orientation: Orientation | None = None,
    top: int | None = 10,
    explain: bool = False,
    include_own: bool = False,
    spans: bool = False,
    among: ReviewFilters,
) -> pd.DataFrame:
    with session.only_reading():
        scope = scope_of(session, domain, subject)
        if text and not any(character.isalnum() for character in text):
            raise InputError(f"{text!r} has no words to search for.")
        user = None if user is None else person_called(session, user)
        asked = understand(session, scope, text or "")
        filters = Filters(
            subject=asked.subject,
            orientation=orientation or asked.wording.orientation,
            reviews=Selection.of(session, Scope(scope.domain, asked.subject), among).numbers,
            except_author=None if include_own else user,
        )
        judged = judged_for(session, scope, user, asked.wording.meaning) if user else {}
        ranker = Ranker(session, scope.domain, user, judged, explain)
        answer = _on_features if asked.is_for_features else _in_any_words
        rows, about = answer(ranker, asked, filters, limit_of(top))
        has_match = about["matches"] or any(row["matched"] == "words" for row in rows)
        if not (has_match or asked.is_for_features or asked.is_open) and filters.reviews is None:
            _say_what_is_near(session, scope, text or "")
    columns = _COLUMNS + _SPAN_COLUMNS * spans + ("factors",) * explain
    return frame(rows, columns, subject=asked.subject, **about)


def _on_features(ranker: Ranker, asked: Asked, filters: Filters, top: int) -> Answer:
    features = asked.wording.features
    matches = matches_on(ranker.session, ranker.domain, features, filters)
    rows, unknown = ranker.rank(matches, top)
    rows = [row | {"matched": "feature"} for row in rows]
    if asked.wording.orientation and len(rows) < min(top, relevance.FEW_MATCHES):
        found = find(ranker.session, ranker.domain, asked, filters, known=matches.opinion)
        rows += _related(ranker, asked, found, top - len(rows))
    topic = " and ".join(features).replace(OVERALL, "the product as a whole")
    return rows, {
        "matches": len(matches),
        "reviews": len(pd.unique(matches.review)),
        "read_as": _read_as(f"on {topic}", filters),
        "points": [],
        "unknown_factors": unknown,
    }


def _in_any_words(ranker: Ranker, asked: Asked, filters: Filters, top: int) -> Answer:
    session, domain, wording = ranker.session, ranker.domain, asked.wording
    found = find(session, domain, asked, filters)
    rows: list[Record] = []
    unknown: list[str] = []
    at_once = _SURVEYED_AT_ONCE if asked.is_open else _SEARCHED_AT_ONCE
    for start in range(0, min(top, len(found.rows)), at_once):
        some = found._replace(rows=found.rows.iloc[start : start + at_once])
        ranked, unknown_here = _ranked(ranker, asked, some, top - len(rows))
        rows, unknown = rows + ranked, unknown if start else unknown_here
    if not (asked.is_open or filters.orientation):
        plain = _without_opinions(session, domain.name, wording.words, filters)
        rows += islice(plain, max(top - len(rows), 0))
    rows += _related(ranker, asked, found, top - len(rows))

    topic = "on what is most discussed" if asked.is_open else f"like “{wording.gist}”"
    return rows, {
        "matches": len(found.rows),
        "reviews": found.rows["review"].nunique(),
        "read_as": _read_as(topic, found.filters),
        "points": [] if asked.is_open else _matching_points(session, domain, found),
        "unknown_factors": [name for name in unknown if name not in ("ir", "longevity")],
    }


def _ranked(ranker: Ranker, asked: Asked, found: Found, top: int) -> tuple[list[Record], list[str]]:
    matches = matches_among(ranker.session, ranker.domain, found.rows["opinion"].to_numpy())
    by_id = found.rows.reset_index().set_axis(found.ids).loc[list(matches.id)]

    def reorder(order: Order, reader: Reader) -> Order:
        if asked.is_open:
            return overview.varied(matches, order, taste.attention(matches, reader))
        vectors = relevance.vectors_at(found.meanings, by_id["index"].to_numpy())
        return relevance.led_by(by_id["relevance"].to_numpy(), order, vectors)

    rows, unknown = ranker.rank(matches, top, reorder)
    return [row | {"matched": by_id["matched"][row["id"]]} for row in rows], unknown


def _related(ranker: Ranker, asked: Asked, found: Found, top: int) -> list[Record]:
    if top <= 0 or found.related.empty:
        return []
    rows, _ = _ranked(ranker, asked, found._replace(rows=found.related), top)
    return [row | {"reason": "only related, so not counted"} for row in rows]


def _without_opinions(
    session: Session, domain: str, words: list[str], filters: Filters
) -> Iterator[Record]:
    """The first sentence of each review that holds the words and no opinion."""
    nothing = dict.fromkeys((*_COLUMNS, *_SPAN_COLUMNS, "factors")) | {
        "matched": "words",
        "reason": "holds the words, but no opinion",
        "score": 0.0,
        "opinion_words": [],
        "opinion_word_starts": [],
        "in_title": False,
    }
    skip, most = 0, _FIRST_REVIEWS
    while True:
        reviews = reviews_with(session.database, domain, words, filters, skip=skip, most=most)
        for review in reviews:
            for start, sentence in islice(relevance.plain_sentences(review, words), 1):
                yield nothing | review._asdict() | {"sentence": sentence, "sentence_start": start}
        if len(reviews) < most:
            return
        skip, most = skip + most, 2 * most


def _matching_points(session: Session, domain: Domain, found: Found) -> list[Record]:
    best, rows = found.rows.iloc[:_SEARCHED_AT_ONCE], found.meanings.rows
    known = Counts(session.database, session.counts, domain, None).points()
    kinds = {point.name: point.kind for point in known if not point.hidden}
    matching = Counter(name for name in best["point"] if name in kinds)
    made = []
    for name in sorted(matching, key=lambda name: (-matching[name], name))[:_POINTS_SHOWN]:
        reviews = rows["review"][rows["point"] == name]
        if found.filters.reviews is not None:
            reviews = reviews[reviews.isin(found.filters.reviews)]
        made.append(MatchingPoint(name, kinds[name], matching[name], reviews.nunique()))
    return [
        {"point": point.point, "kind": point.kind, "reviews": point.reviews}
        for point in relevance.matching_points(made, len(best), len(found.rows))
    ]


def _read_as(topic: str, filters: Filters) -> str:
    subject = f", about {filters.subject}" if filters.subject else ""
    return f"{filters.orientation or 'all'} opinions {topic}{subject}"


def _say_what_is_near(session: Session, scope: Scope, text: str) -> None:
    nearest = unknown_topic(session, scope.domain.name, text).nearest
    hint = f" Did you mean: {', '.join(nearest)}?" if nearest else ""
    session.reporter.notice(f"Nothing matches {text!r}.{hint}")
