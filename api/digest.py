"""What happened in the latest period, in a few sentences."""

import datetime

import numpy as np
import pandas as pd

from oprank.analysis.digest import Window, changes_in, window_of
from oprank.analysis.periods import day_name
from oprank.analysis.ratings import moved_with_the_mix, ratings_of
from oprank.analysis.segments import Condition
from oprank.arguments import limit_of
from oprank.fields import concentrated
from oprank.filters import ReviewFilters
from oprank.frames import frame
from oprank.names import scope_of
from oprank.points import described, listed_points, typical_quotes
from oprank.records import shifts
from oprank.records.frames import Record, records_of
from oprank.selection import Selection
from oprank.session import Session

_COLUMNS = (
    "point", "kind", "change", "recent", "earlier", "sentence", "recent_total", "earlier_total",
    "quote", "review_key", "subject", "segment",
)  # fmt: skip
_SHARE_IN_A_NEW_VERSION = 0.8
_NEWCOMERS_WORTH_TELLING = 0.1


def digest(
    session: Session,
    domain: str | None,
    subject: str | None,
    top: int | None,
    filters: ReviewFilters,
) -> pd.DataFrame:
    scope = scope_of(session, domain, subject)
    selection, since = Selection.around_since(session, scope, filters)
    # A date that is yet to come is a slip. Elsewhere, it may be tomorrow already.
    days = selection.reviews["day"]
    days = days[days <= datetime.date.today().toordinal() + 1]
    about: Record = {"domain": scope.domain.name, "subject": scope.subject}
    about |= {"since": None, "until": None, "matches": 0, "surge": False, "basis": ""}
    if days.empty or (since and since > days.max()):
        none = (
            f"There are no dated reviews{f' from {shifts.day_words(since)} on' if since else ''}."
        )
        return frame([], _COLUMNS, **about, summary=[none])

    window = window_of(days, since, int(days.max()))
    points = listed_points(selection)
    mentions = selection.mentions([point.name for point in points])
    praise = [point.name for point in points if point.kind == "praise"]
    changes = changes_in(window, mentions, selection.reviews, praise)
    table = described(changes.points, points)
    rows = list(records_of(table.head(limit_of(top))))
    _tell(selection, window, window.holds(mentions.rows), rows)

    is_surge = (table["change"] != "falling") & (table["kind"] != "praise")
    about |= _as_a_whole(selection, window, changes.low_ratings, len(table))
    about |= {
        "matches": len(table),
        "surge": bool(is_surge.any()) or changes.low_ratings == "rising",
    }
    return frame(rows, _COLUMNS, **about)


def _as_a_whole(selection: Selection, window: Window, low: str | None, changes: int) -> Record:
    reviews, (start, since, until) = window.holds(selection.reviews), window
    is_recent = reviews["day"] >= since
    recent, earlier = ratings_of(reviews[is_recent]), ratings_of(reviews[~is_recent])
    previous = 2 * since - until - 1
    is_covered = selection.reviews["day"].min() <= previous
    before = int((reviews["day"] >= previous).sum()) - recent.reviews if is_covered else None
    told = low or ("mix" if moved_with_the_mix(reviews, since) else None)
    summary = [
        shifts.volume_sentence(since, until, recent.reviews, before),
        _newcomers(reviews, is_recent) if earlier.reviews else "",
        shifts.rating_sentence(recent, earlier, told, thumbs=selection.domain.thumbs),
    ]
    if not earlier.reviews:
        summary.append(shifts.TOO_FEW_DATES)
    elif not changes:
        summary.append(shifts.NO_POINT_CHANGED if low else shifts.NOTHING_CHANGED)
    return {
        "since": day_name(since),
        "until": day_name(until),
        "earlier_since": day_name(start),
        "earlier_until": day_name(since - 1),
        "recent": recent._asdict(),
        "earlier": earlier._asdict(),
        "low_ratings": low,
        "summary": [*filter(None, summary)],
        "basis": shifts.basis_sentence(start, since - 1, earlier.reviews),
    }


def _newcomers(reviews: pd.DataFrame, is_recent: pd.Series[bool]) -> str:
    recent = reviews["subject"][is_recent]
    new = recent[~np.isin(recent.cat.codes, reviews["subject"].cat.codes[~is_recent])]
    if len(new) < _NEWCOMERS_WORTH_TELLING * len(recent) or new.empty:
        return ""
    return shifts.newcomers_sentence(list(new.unique()), len(new))


def _tell(selection: Selection, window: Window, made: pd.DataFrame, rows: list[Record]) -> None:
    """Adds each row's quote, place and sentence. What is falling is quoted from before."""
    falling = [row["point"] for row in rows if row["change"] == "falling"]
    made = made[(made["day"] < window.since) == made["point"].isin(falling)]
    quotes = typical_quotes(selection.session, made, [row["point"] for row in rows])
    for row, quote in zip(rows, quotes, strict=True):
        row |= quote | {"subject": None, "segment": None}
        hits = made[made["point"] == row["point"]]
        places = [] if row["change"] == "falling" else _places(selection, window, hits)
        for field, label, where, _ in places:
            row |= {"segment": " and ".join(where)} if field else {"subject": label}
        told = shifts.place_sentence([(field, label, size) for field, label, _, size in places])
        row["sentence"] = shifts.change_sentence(row, told)


def _places(
    selection: Selection, window: Window, hits: pd.DataFrame
) -> list[tuple[str | None, str, list[str], int]]:
    """The subject and the segment that hold most of the recent hits, where that is no accident."""
    mined = window.holds(selection.mined)
    is_recent = mined["day"] >= window.since
    found = concentrated(selection, mined[is_recent], hits)
    found = found[2 * found["reviews"] >= len(hits)]
    firsts = found[~found["field"].isna().duplicated()]
    places = [(r["field"], r["segment"], r["where"], r["reviews"]) for r in records_of(firsts)]
    if any(field for field, *_ in places):
        return places
    # When nearly everyone has moved to a version, the recent reviews alone cannot single it out.
    table = selection.counts.fields()
    for field in (field for field in map(table.called, table.names) if field.is_version):
        known = selection.codes(field, mined.loc[hits["review"]])
        sizes = np.bincount(known + 1, minlength=2)[1:]
        code, earlier = sizes.argmax(), selection.codes(field, mined[~is_recent])
        is_new = 2 * (earlier == code).sum() < (earlier >= 0).sum()
        if is_new and sizes[code] >= max(_SHARE_IN_A_NEW_VERSION * sizes.sum(), len(hits) / 2):
            where = str(Condition(field.name, "=", field.values[code]))
            return [*places, (field.name, field.values[code], [where], int(sizes[code]))]
    return places
