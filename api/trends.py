"""What is changing, and one thing period by period."""

from typing import Literal

import pandas as pd

from oprank.analysis import onset, trends
from oprank.analysis import points as counting
from oprank.analysis.inference import FALSE_DISCOVERY_RATE
from oprank.analysis.periods import day_name, edges_of, step_for, within
from oprank.analysis.ratings import low_and_rated, low_ratings_since, moved_with_the_mix, ratings_of
from oprank.arguments import limit_of
from oprank.features import leading_features
from oprank.filters import ReviewFilters
from oprank.frames import finished
from oprank.names import Topic, scope_of
from oprank.point_analysis import Leading
from oprank.records.choices import Counted, Step
from oprank.records.frames import Record
from oprank.records.shifts import counted, rating_sentence
from oprank.records.verdicts import Mentions, Verdicts
from oprank.selection import Selection
from oprank.session import Session
from oprank.topics import topic_selected


def trend(
    session: Session,
    name: str | None,
    domain: str | None,
    subject: str | None,
    of: Counted,
    period: Step | Literal["auto"] | None,
    top: int | None,
    filters: ReviewFilters,
) -> pd.DataFrame:
    scope = scope_of(session, domain, subject)
    step = None if period == "auto" else period
    if name is not None:
        return _history(*topic_selected(session, scope, name, of, filters), step)
    if period:
        return _overall_history(Selection.of(session, scope, filters), step)
    selection, since = Selection.around_since(session, scope, filters)
    return _changes(selection, of, since, limit_of(top))


def _overall_history(selection: Selection, period: Step | None) -> pd.DataFrame:
    reviews = selection.reviews
    period = _step(selection, period, reviews)
    began = onset.any_onset(*low_and_rated(reviews))
    table = within(trends.overall_history(reviews, period), selection.first_day, selection.last_day)
    first, last = (
        None if pd.isna(day) else day_name(day) for day in reviews["day"].agg(["min", "max"])
    )
    whole = ratings_of(reviews)._asdict() | {"first": first, "last": last}
    whole |= {"subjects": reviews["subject"].nunique(), "mined": len(selection.mined)}
    return finished(table, of="reviews", **whole, **_about(selection, period, reviews, began))


def _history(topic: Topic, selection: Selection, period: Step | None) -> pd.DataFrame:
    rows = selection.saying(topic)
    if topic.of == "features":
        period = _step(selection, period, rows)
        table = trends.history(Verdicts(rows, selection.reviews), period)
        began = onset.any_onset(rows[rows["sign"] < 0], rows)
    else:
        period = _step(selection, period, selection.mined)
        table = counting.history(Mentions(rows, selection.mined), period)
        began = onset.any_onset(rows, selection.mined)
    table = within(table, selection.first_day, selection.last_day)
    return finished(table, **topic.as_attrs(), **_about(selection, period, rows, began))


def _step(selection: Selection, period: Step | None, rows: pd.DataFrame) -> Step:
    return period or selection.domain.settings.period or step_for(rows["day"])


def _about(selection: Selection, period: Step, rows: pd.DataFrame, began: str | None) -> Record:
    undated = int(rows["day"].isna().sum())
    return {"period": period, "began": began, "undated": undated, "thumbs": selection.domain.thumbs}


def _changes(selection: Selection, of: Counted, since: int | None, top: int) -> pd.DataFrame:
    cut = since or onset.newest_third(selection.mined["day"])
    if of == "points":
        leading = Leading(selection)
        hits, among = leading.mentions.rows, leading.mentions.reviews
        if cut and not since:
            cut = _past_any_hidden_surge(selection, leading, cut)
        table = leading.described(counting.changes(leading.mentions, cut or 0, leading.praise))
    else:
        verdicts = selection.verdicts(leading_features(selection))
        hits, among = verdicts.rows[verdicts.rows["sign"] < 0], verdicts.rows
        table = trends.changes(verdicts, cut or 0)
    table = trends.with_onsets(table.head(top if cut else 0), of.removesuffix("s"), hits, among)
    if cut is None:
        selection.session.reporter.notice("A trend needs dated reviews from two days or more.")
        return finished(table, of=of, since=None, before=None, summary=[])
    before, first = edges_of(cut)
    return finished(table, of=of, since=first, before=before, **_ratings(selection, cut))


def _past_any_hidden_surge(selection: Selection, leading: Leading, cut: int) -> int:
    rows = leading.mentions.rows
    complaints = rows[~rows["point"].isin(leading.praise)].rename(columns={"point": "topic"})
    surges = (complaints, selection.mined), low_and_rated(selection.reviews)
    return min(onset.hidden_surge(hits, among, cut) for hits, among in surges)[1]


def _ratings(selection: Selection, cut: int) -> Record:
    reviews, (before, first) = selection.reviews, edges_of(cut)
    days = reviews["day"]
    earlier, recent = (ratings_of(reviews[side]) for side in (days < cut, days >= cut))
    [fewer], [more] = low_ratings_since(reviews, cut).chances()
    is_real = 2 * min(fewer, more) < FALSE_DISCOVERY_RATE
    change = ("rising" if more < fewer else "falling") if is_real else None
    [began] = (
        onset.onsets(*low_and_rated(reviews), [1 if more < fewer else -1]) if change else [None]
    )
    told = change or ("mix" if moved_with_the_mix(reviews, cut) else None)
    summary = [
        f"{counted(recent.reviews, 'review')} from {first} on, "
        f"and {earlier.reviews:,} up to {before}.",
        rating_sentence(recent, earlier, told, thumbs=selection.domain.thumbs),
        f"That began about {began}." if began else "",
    ]
    return {
        "earlier": earlier._asdict(),
        "recent": recent._asdict(),
        "low_ratings": change,
        "began": began,
        "summary": [*filter(None, summary)],
    }
