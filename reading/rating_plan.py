"""Putting a load's bare marks in stars, together with those that its domain already holds."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial

from oprank.reading.ratings import as_stars
from oprank.reading.scales import decide
from oprank.reading.shelf import ReviewReading, Trait
from oprank.records.advice import Advice, about
from oprank.records.errors import InputError
from oprank.records.review import TEXTS_A_MARK, THUMBS, Marks, Rescaling, Review

type HeldMarks = Callable[[str, Collection[str]], list[Marks]]
"""For a `rating_column` and the subjects being loaded, the marks that the domain has."""


def rate(
    readings: Sequence[ReviewReading],
    held_marks: HeldMarks = lambda *_: [],
    stored: Iterable[Review] = (),
) -> list[Rescaling]:
    """Gives the readings' reviews their ratings. Returns what follows for stored reviews."""
    by_column = defaultdict(list)
    for reading in readings:
        if bare := reading.items.having(Trait.UNRATED):
            by_column[bare[0].rating_column or ""].append((reading, bare, _marks(bare)))
    rescalings = []
    for column, files in by_column.items():
        held = held_marks(column, {name for reading, *_ in files for name in reading.subjects})
        done: list[tuple[ReviewReading, list[Marks]]] = []
        # The widest first, as it tells the most about the others.
        for reading, bare, new in sorted(files, key=lambda file: -_highest(file[2])):
            earlier = [
                marks._replace(shares_subject=not other.subjects.isdisjoint(reading.subjects))
                for other, all_marks in done
                for marks in all_marks
            ]
            known = held + earlier or _implied_marks(bare, new, stored)
            scale, replaced = _decide(reading, new, known)
            bare.revise(partial(_on_scale, scale=scale))
            done.append((reading, [marks._replace(scale=scale) for marks in new]))
            if replaced:
                stars = {
                    f"{marks.value:g}": as_stars(marks.value, scale) for marks in [*known, *new]
                }
                rescalings.append(Rescaling(column, replaced, scale, stars))
                held = _rescaled(held, replaced, scale)
                done = [(other, _rescaled(marks, replaced, scale)) for other, marks in done]
                for other, _ in done:
                    other.items.revise(rescalings[-1].of)
    for reading in readings:
        _note_strays(reading)
    return rescalings


def _decide(
    reading: ReviewReading, new: Sequence[Marks], known: Sequence[Marks]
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


def _implied_marks(
    reviews: Iterable[Review], marks: Sequence[Marks], stored: Iterable[Review]
) -> list[Marks]:
    """Format 1 kept no marks, but its stars show where low ones were known to be out of 10."""
    if _highest(marks) > 5:
        return []
    stars = {(old.key, old.text_key): old.rating for old in stored if old.rating and not old.mark}
    halved = (
        review
        for review in (reviews if stars else ())
        if (rating := stars.get((review.key, review.text_key)))
        and rating == as_stars(_value(review), "10") != as_stars(_value(review), "5")
    )
    return [one._replace(scale="10", shares_subject=True) for one in _marks(halved)]


def _note_strays(reading: ReviewReading) -> None:
    if strays := reading.items.having(Trait.STRAY_MARK):
        reading.notices.append(
            f"{len(strays):,} of the ratings do not fit the scale and are left unknown, "
            f"such as {strays[0].mark}."
        )


def _marks(reviews: Iterable[Review]) -> list[Marks]:
    counts, texts = Counter[float](), defaultdict(list)
    for review in reviews:
        counts[value := _value(review)] += 1
        if counts[value] <= TEXTS_A_MARK:
            texts[value].append(review.text)
    return [Marks(value, count, texts[value]) for value, count in counts.items()]


def _highest(marks: Sequence[Marks]) -> float:
    return max(one.value for one in marks)


def _rescaled(marks: Sequence[Marks], old: str, new: str) -> list[Marks]:
    return [one._replace(scale=new) if one.scale == old else one for one in marks]


def _on_scale(review: Review, scale: str) -> Review:
    return replace(review, scale=scale, rating=as_stars(_value(review), scale))


def _value(review: Review) -> float:
    return float(review.mark or 0)
