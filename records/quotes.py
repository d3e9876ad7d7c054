"""How the front ends quote a sentence, and word a rating."""

from typing import NamedTuple

from oprank.records.frames import Record
from oprank.records.review import THUMBS

_LONGEST_QUOTE = 400


def quoted_part(opinion: Record) -> slice:
    """The whole sentence or, of a very long one, the part around the opinion."""
    length, offset = len(opinion["sentence"]), opinion["sentence_start"]
    places = [opinion["start"], *opinion["opinion_word_starts"], offset]
    middle = next(place for place in places if place is not None) - offset
    first = max(0, min(middle - _LONGEST_QUOTE // 2, length - _LONGEST_QUOTE))
    return slice(first, min(length, first + _LONGEST_QUOTE))


def rating_words(row: Record) -> str | None:
    if not row.get("rating"):
        return None
    if row.get("rating_scale") == THUMBS:
        return "thumbs up" if row["rating"] > 1 else "thumbs down"
    return f"{row['rating']:g}/5"


class GapUnit(NamedTuple):
    """How to show a gap, which the API gives in stars."""

    per_star: int
    digits: int
    meaning: str


def gap_unit(*, thumbs: bool) -> GapUnit:
    if thumbs:  # up and down are four stars apart
        return GapUnit(25, 0, "by how many points fewer of these reviews give a thumbs up")
    return GapUnit(1, 2, "how many stars lower these reviews rate")
