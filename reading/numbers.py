"""Ratings and helpful votes as exports write them."""

import re
from typing import NamedTuple

from oprank.reading.names import meaning

_NUMBER = r"(-?\d{1,3}(?:[.,]\d+)?(?:e[-+]\d\d)?)(?!\d)"
_OUT_OF = re.compile(rf"{_NUMBER}(?: stars?)? ?(?:/|out of|of|von|sur|de|su) ?(\d{{1,3}})\b")
_ALONE = re.compile(rf"(?:[a-z_ ]+[ _:])?{_NUMBER} ?(%|stars?\b)?\D*")
_SCALE_IN_NAME = re.compile(r"(?:\b[01] ?(?:-|–|to) ?|out.?of.?|/ ?)(5|7|10|100)(?!\d)")
_WORDS = {
    word: stars
    for stars, words in {
        5: "true,yes,y,recommended,recommend,positive,pos,thumbs up,up,like,liked,fresh,five,"
        "excellent,very satisfied",
        4: "four,good,very good,satisfied",
        3: "three,neutral,mixed,average",
        2: "two,poor,dissatisfied",
        1: "false,no,n,not recommended,negative,neg,thumbs down,down,dislike,disliked,rotten,one,"
        "terrible,very dissatisfied",
    }.items()
    for word in words.split(",")
}
_VOTES = re.compile(r"(?<![-\d.,])(\d{1,3}(?:[,. '’\xa0\u202f]\d{3})+(?!\d)|\d+)([.,]\d+)?(k\b)?")


class Mark(NamedTuple):
    """A rating as it was written."""

    value: float
    out_of: int | None  # None where only the rest of the column can tell


def parse_mark(cell: str) -> Mark | None:
    text = cell.lower()
    if len(text) > 60:
        return None
    if (word := re.sub(r" stars?$", "", text.replace("_", " "))) in _WORDS:
        return Mark(_WORDS[word], 5)
    if (stars := text.count("★") + text.count("⭐")) and not any(map(str.isdigit, text)):
        return Mark(stars, 5)
    if found := _OUT_OF.search(text):
        return Mark(float(found[1].replace(",", ".")), int(found[2]) or None)
    if found := _ALONE.fullmatch(text):
        return Mark(float(found[1].replace(",", ".")), 100 if found[2] == "%" else None)
    return None


def rating_scale(marks: list[Mark | None], column: str) -> int:
    """The best possible mark: what the column's name says, else the least that fits its values."""
    values = sorted(mark.value for mark in marks if mark and mark.out_of is None)
    if stated := _SCALE_IN_NAME.search(column.lower()):
        return int(stated[1])
    if re.search(r"\bnps\b|nps_|how likely", column.lower()):
        return 10
    if not values:
        return 5
    is_verdict = re.search("recommend|voted|pros", meaning(column))
    if set(values) <= {-1, 0, 1} and (values[0] < 1 or is_verdict):
        return 1
    high = values[len(values) * 49 // 50]  # a stray 99 does not set the scale
    if high <= 5:
        return 5
    if sum(value < 10 for value in values) * 2 > len(values) or values[-1] < 10:
        return 10
    if high <= 50 and all(value % 5 == 0 for value in values) and values[-1] > 10:
        return 50
    return 10 if high <= 10 else 100


def as_stars(mark: Mark | None, scale: int) -> float | None:
    """On a scale of 1 to 5, in proportion: 8 out of 10 is 4."""
    if mark is None:
        return None
    top = mark.out_of or scale
    if top == 1:
        return 5.0 if mark.value > 0 else 1.0
    # Sites with five stars write 0 for a review that gave none.
    if not 0 <= mark.value <= top or (mark.value == 0 and mark.out_of is None and top in (5, 50)):
        return None
    return max(1.0, round(mark.value * 5 / top, 2))


def parse_votes(cell: str) -> int | None:
    """How many found a review helpful: the first number of `[13, 14]` or "13 of 14"."""
    if len(cell) > 100:
        return None
    text = cell.lower()
    if text.startswith(("[", "(")):
        text = text.split(",")[0]
    found = _VOTES.search(text)
    if found is None:
        return 1 if text.startswith("one person") else None
    whole = re.sub(r"\D", "", found[1])
    votes = float(whole + (found[2] or "").replace(",", ".")) * (1000 if found[3] else 1)
    return round(votes) if votes < 1e9 and (found[3] or votes.is_integer()) else None
