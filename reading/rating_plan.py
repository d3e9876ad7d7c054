"""Putting a load's bare marks in stars, together with those that its domain already holds."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from oprank.reading.ratings import as_stars
from oprank.reading.scales import decide
from oprank.records.advice import Advice, about
from oprank.records.errors import InputError
from oprank.records.reading import Reading
from oprank.records.review import TEXTS_A_MARK, THUMBS, Marks, Rescaling, Review

type HeldMarks = Callable[[str, Collection[str]], list[Marks]]
"""For a `rating_column` and the subjects being loaded, the marks that the domain has."""


def rate(
    readings: Sequence[Reading[Review]],
    held_marks: HeldMarks = lambda *_: [],
    stored: Mapping[str, Review] | None = None,
) -> list[Rescaling]:
    """Gives the readings' reviews their ratings. Returns what follows for stored reviews."""
    by_column = defaultdict(list)
    for reading in readings:
        if bare := [review for review in reading.items if _is_unrated(review)]:
            by_column[bare[0].rating_column or ""].append((reading, bare))
    rescalings = []
    for column, files in by_column.items():
        held = held_marks(column, {name for reading, _ in files for name in reading.subjects})
        done: list[tuple[Reading[Review], list[Marks]]] = []
        # The widest first, as it tells the most about the others.
        for reading, bare in sorted(files, key=lambda file: -max(map(_value, file[1]))):
            new = _marks(bare)
            earlier = [
                marks._replace(shares_subject=not other.subjects.isdisjoint(reading.subjects))
                for other, all_marks in done
                for marks in all_marks
            ]
            known = held + earlier or _implied_marks(bare, stored or {})
            scale, replaced = _decide(reading, new, known)
            reading.items = [_on_scale(r, scale) if _is_unrated(r) else r for r in reading.items]
            done.append((reading, [marks._replace(scale=scale) for marks in new]))
            if replaced:
                stars = {
                    f"{marks.value:g}": as_stars(marks.value, scale) for marks in [*known, *new]
                }
                rescalings.append(Rescaling(column, replaced, scale, stars))
                held = _rescaled(held, replaced, scale)
                done = [(other, _rescaled(marks, replaced, scale)) for other, marks in done]
                for other, _ in done:
                    other.items = list(map(rescalings[-1].of, other.items))
    for reading in readings:
        _note_strays(reading)
    return rescalings


def _decide(
    reading: Reading[Review], new: Sequence[Marks], known: Sequence[Marks]
) -> tuple[str, str | None]:
    name = reading.columns["rating"]
    try:
        scale, replaced, warning = decide(name, new, known)
    except InputError as error:
        raise InputError(about(reading.file, error.advice)) from error
    if scale != "5":
        read_as = "thumbs up and down" if scale == THUMBS else f"ratings out of {scale}"
        also = ", in the reviews loaded earlier too" if replaced else ""
        reading.notices.append(f"Read {name!r} as {read_as}{also}.")
    if warning:
        reading.notices.append(Advice(warning, "rating_scale"))
    return scale, replaced


def _implied_marks(reviews: Sequence[Review], stored: Mapping[str, Review]) -> list[Marks]:
    """Format 1 kept no marks, but its stars show where low ones were known to be out of 10."""
    if max(map(_value, reviews)) > 5:
        return []
    halved = [
        review
        for review in reviews
        if (old := stored.get(review.key))
        and old.mark is None
        and old.text_key == review.text_key
        and old.rating == as_stars(_value(review), "10") != as_stars(_value(review), "5")
    ]
    return [marks._replace(scale="10", shares_subject=True) for marks in _marks(halved)]


def _note_strays(reading: Reading[Review]) -> None:
    strays = [r for r in reading.items if r.mark not in (None, "0") and r.rating is None]
    if strays:
        reading.notices.append(
            f"{len(strays):,} of the ratings do not fit the scale and are left unknown, "
            f"such as {strays[0].mark}."
        )


def _marks(reviews: Sequence[Review]) -> list[Marks]:
    texts = defaultdict(list)
    for review in reviews:
        texts[_value(review)].append(review.text)
    return [Marks(value, len(some), some[:TEXTS_A_MARK]) for value, some in texts.items()]


def _rescaled(marks: Sequence[Marks], old: str, new: str) -> list[Marks]:
    return [one._replace(scale=new) if one.scale == old else one for one in marks]


def _is_unrated(review: Review) -> bool:
    return review.rating_column is not None and review.scale is None


def _on_scale(review: Review, scale: str) -> Review:
    return replace(review, scale=scale, rating=as_stars(_value(review), scale))


def _value(review: Review) -> float:
    return float(review.mark or 0)
