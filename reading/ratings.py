"""Ratings as exports write them."""

import re
from functools import lru_cache
from typing import NamedTuple

from oprank.records.review import THUMBS

_NUMBER = r"(-?\d{1,3}(?:[.,]\d+)?(?:e[-+]\d\d)?)(?!\d)"
_OUT_OF = re.compile(rf"{_NUMBER}(?: stars?)? ?(?:/|out of|of|von|sur|de|su) ?(\d{{1,3}})\b")
_ALONE = re.compile(rf"(?:[a-z_ ]+[ _:])?{_NUMBER} ?(%|stars?\b)?\D*")


class Mark(NamedTuple):
    """A rating as it was written."""

    value: float  # for thumbs, 5 or 1
    scale: str | None  # its best mark, or THUMBS; None where only other marks can tell

    def __str__(self) -> str:
        """The same for "4", "4.0" and "4,0"."""
        if self.scale == THUMBS:
            return "thumbs up" if self.value > 1 else "thumbs down"
        return f"{self.value:g}/{self.scale}" if self.scale else f"{self.value:g}"


_WORDS = {
    word: mark
    for mark, words in {
        Mark(5, THUMBS): "true,yes,y,recommended,recommend,positive,pos,thumbs up,up,like,liked,"
        "fresh,👍",
        Mark(1, THUMBS): "false,no,n,not recommended,negative,neg,thumbs down,down,dislike,"
        "disliked,rotten,👎",
        Mark(5, "5"): "five,excellent,very satisfied",
        Mark(4, "5"): "four,good,very good,satisfied",
        Mark(3, "5"): "three,neutral,mixed,average",
        Mark(2, "5"): "two,poor,dissatisfied",
        Mark(1, "5"): "one,terrible,very dissatisfied",
    }.items()
    for word in words.split(",")
}


def is_rating_word(cell: str) -> bool:
    return cell.lower() in _WORDS


@lru_cache(maxsize=2_000)
def parse_mark(cell: str) -> Mark | None:
    text = cell.lower()
    if len(text) > 60:
        return None
    if (word := re.sub(r" stars?$", "", text.replace("_", " "))) in _WORDS:
        return _WORDS[word]
    if (stars := text.count("★") + text.count("⭐")) and not any(map(str.isdigit, text)):
        return Mark(stars, "5")
    if found := _OUT_OF.search(text):
        return Mark(float(found[1].replace(",", ".")), found[2].lstrip("0") or None)
    if found := _ALONE.fullmatch(text):
        return Mark(float(found[1].replace(",", ".")), "100" if found[2] == "%" else None)
    return None


def as_stars(value: float, scale: str) -> float | None:
    """On a scale of 1 to 5, in proportion: 8 out of 10 is 4. None if the scale has no such mark."""
    if scale == THUMBS:
        return {1.0: 5.0, 0.0: 1.0, -1.0: 1.0}.get(value)
    top = int(scale)
    # Sites with five stars write 0 for a review that gave none.
    if not 0 <= value <= top or (value == 0 and top in (5, 50)):
        return None
    return max(1.0, round(value * 5 / top, 2))


def stars_of(mark: Mark, scale: str | None) -> float | None:
    """`scale` is that of the column, for a mark that does not state its own."""
    if mark.scale == THUMBS or (mark.scale and mark.value == 0):
        return max(1.0, float(mark.value))
    scale = mark.scale or scale
    return as_stars(mark.value, scale) if scale else None
