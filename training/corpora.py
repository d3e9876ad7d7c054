"""The corpora that labels are drawn from, and the subjects that training never sees."""

from collections.abc import Iterator
from pathlib import Path

from oprank.reading.rating_plan import rate
from oprank.reading.reviews import read_reviews
from oprank.records.digest import digest
from oprank.records.review import Review

FILES = {
    "games": ("steam_games.jsonl.gz", "steam_2026.csv.gz"),
    "apps": ("eight_apps.csv.gz",),
    "insurance": ("pet_insurance.csv.gz",),
    "instruments": ("musical_instruments.csv.gz",),
}
_ONE_SUBJECT_IN = 5


def read_corpus(folder: Path, corpus: str) -> list[Review]:
    readings = [reading for name in FILES[corpus] for reading in read_reviews(folder / name)]
    rate(readings)
    return [review for reading in readings for review in reading.items]


def held_out_subjects(reviews: list[Review]) -> set[str]:
    """A fifth of them, by a hash of their names. The measure is drawn from these alone."""
    subjects = sorted({review.subject for review in reviews}, key=digest)
    return set(subjects[::_ONE_SUBJECT_IN])


def texts_of(review: Review) -> Iterator[tuple[str, str]]:
    yield "text", review.text
    if review.title:
        yield "title", review.title
