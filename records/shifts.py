"""What changed from one stretch of time to the next, and how to say it in plain words."""

from collections.abc import Hashable, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from oprank.records.frames import Record

NOTHING_CHANGED = "Nothing clear changed."
NO_POINT_CHANGED = "No one point clearly changed with it."
CHANGE_WORDS = (
    "A change is in percentage points, and like for like: subjects weigh the same on both sides."
)
TOO_FEW_DATES = "Nothing can be compared: that needs dated reviews from before the period too."
_VERDICTS = {
    "rising": "a clear rise",
    "falling": "a clear fall",
    "mix": "that goes with which subjects were reviewed, and is no clear change within them",
    None: "no clear change",
}


class Ratings(NamedTuple):
    reviews: int
    rated: int
    low_rated: int
    rating: float | None


def percent(part: float, whole: float = 1) -> str:
    share = part / whole if whole else 0
    return f"{share:.{0 if share >= 0.095 or share <= 0 else 1 if share >= 0.00095 else 2}%}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def day_words(day: int) -> str:
    when = date.fromordinal(day)
    return f"{when.day} {when:%B %Y}"


def volume_sentence(since: int, until: int, reviews: int, before: int | None) -> str:
    """`before` is the number in as many days before, if the reviews go back so far."""
    days = until - since + 1
    span = f"From {day_words(since)} to" if days > 1 else "On"
    against = "" if before is None else f", against {before:,} in the {counted(days, 'day')} before"
    verb = "was" if reviews == 1 else "were"
    return f"{span} {day_words(until)} there {verb} {counted(reviews, 'review')}{against}."


def rating_sentence(recent: Ratings, earlier: Ratings, change: str | None, *, thumbs: bool) -> str:
    """`change` is that of the share of low ratings: `rising`, `falling`, `mix` or None."""
    if recent.rating is None or earlier.rating is None:
        return ""
    now, before = (percent(side.low_rated, side.rated) for side in (recent, earlier))
    verdict = _VERDICTS[change]
    if thumbs:
        return f"{now} give a thumbs down, against {before} earlier: {verdict}."
    return (
        f"Ratings average {recent.rating:.1f} stars, against {earlier.rating:.1f} earlier, and "
        f"{now} give one or two, against {before}: {verdict}."
    )


def like_for_like(row: Record) -> str:
    """The shares that a row's change follows from, unless its plain counts give the same."""
    if row["change"] is None:
        return ""
    part, whole = ("", "_total") if "point" in row else ("_negative", "_reviews")
    plain = [f"{row[time + part] / row[time + whole]:.1%}" for time in ("earlier", "recent")]
    weighted = [f"{abs(row[f'{time}_share']):.1%}" for time in ("earlier", "recent")]
    return "" if plain == weighted else " to ".join(weighted)


def history_words(about: Mapping[Hashable, Any]) -> str:
    """From the `attrs` of a history."""
    what = {"reviews": "The share of low ratings", "features": "The share of complaints"}.get(
        about["of"], "Its share"
    )
    if about["began"]:
        began = day_words(date.fromisoformat(about["began"]).toordinal())
        change = f"{what} clearly changed around {began}."
    else:
        change = f"{what} shows no clear change."
    undated = (
        about["undated"] and f" Left out for lack of a date: {counted(about['undated'], 'review')}."
    )
    return change + (undated or "")


def newcomers_sentence(subjects: Sequence[str], reviews: int) -> str:
    who = subjects[0] if len(subjects) == 1 else counted(len(subjects), "subject")
    return f"{reviews:,} of them are about {who}, with no earlier reviews to compare."


def basis_sentence(start: int, end: int, reviews: int) -> str:
    span = f"from {day_words(start)} to {day_words(end)}"
    return f"“Earlier” is the {counted(reviews, 'review')} {span}." if reviews else ""


def place_sentence(places: Sequence[tuple[str | None, str, int]]) -> str:
    """Each is a field, or None for the subject; its value; and how many reviews have that."""
    parts = [
        f"{size:,} have {field} {value}" if field else f"{size:,} are about {value}"
        for field, value, size in places
    ]
    return f"Of those, {' and '.join(parts)}." if parts else ""


def change_sentence(row: Record, where: str) -> str:
    """`where` tells the segment that it is concentrated in, if any."""
    before = "none earlier"
    if row["earlier"]:
        share = percent(row["earlier"], row["earlier_total"])
        before = f"{share} earlier ({row['earlier']:,} of {row['earlier_total']:,})"
    return (
        f"{row['change'].capitalize()} {row['kind']}: “{row['point']}” is in {row['recent']:,} of "
        f"{counted(row['recent_total'], 'review')} "
        f"({percent(row['recent'], row['recent_total'])}), against {before}. {where}"
    ).strip()
