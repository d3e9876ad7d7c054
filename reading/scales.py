"""What a column's bare numbers are out of, decided from all that a domain holds of that column."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from oprank.reading.names import mentions
from oprank.reading.ratings import as_stars
from oprank.records.errors import InputError
from oprank.records.review import THUMBS, Marks

if TYPE_CHECKING:
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

_SCALE_IN_NAME = re.compile(r"(?:\b[01] ?(?:-|–|to) ?|out.?of.?|/ ?)([3-7]|10|20|100)(?!\d)")
_GIVEN = re.compile(r"(?:(?:0|1|10) ?(?:-|–|to) ?)?([1-9]\d{0,2})")
_FEWEST_FOR_A_STRAY = 10
_MANY_TEXTS = 30
_CHARACTERS_READ = 600


class Decision(NamedTuple):
    scale: str
    replaces: str | None = None  # the scale of held marks that turn out to be on this one
    warning: str | None = None


class _Tone(NamedTuple):
    """Of some different texts, by a word list: rough, so it only ever breaks a tie or objects."""

    praising: int
    complaining: int


def given_scale(text: str) -> str:
    """From what a user may write: 10, 0-10, 1 to 5, or thumbs."""
    if text.strip().lower() == THUMBS:
        return THUMBS
    if found := _GIVEN.fullmatch(text.strip()):
        return found[1]
    raise InputError(
        f"A scale is the best rating, such as 5, 10 or 100, or {THUMBS}, not {text!r}.",
        "rating_scale",
    )


def decide(column: str, new: Sequence[Marks], held: Sequence[Marks] = ()) -> Decision:
    """The scale of a file's marks. `held` are those that the domain has from the same column."""
    near = [marks for marks in held if marks.shares_subject]
    scales = sorted({marks.scale for marks in near or held if marks.scale})
    if len(scales) > 1:
        raise _doubt(column, f"has been read both out of {' and out of '.join(scales)}")
    if not scales:
        return _infer(column, new)

    [old] = scales
    held = [marks for marks in held if marks.scale == old]
    is_given = any(marks.given for marks in held)
    keeps = _fits(new, old) or (is_given and _fits([*held, *new], old))
    scale = old if keeps else _infer(column, [*held, *new]).scale
    if scale != old and (is_given or not _fits(held, scale)):
        raise _doubt(column, f"has values that do not fit its scale so far, {_words(old)}")
    # Two sites may name their columns alike: then the best marks on the lesser scale are praise.
    lesser = held if scale != old else new
    if not near and scale not in ("5", THUMBS) and max(_values(lesser)) <= 5:
        tone = _tone(marks for marks in lesser if marks.value >= 4)
        if tone.praising > 4 * tone.complaining:
            raise _doubt(column, f"seems to be out of 5 for some subjects and {scale} for others")
    return Decision(scale, replaces=old if scale != old else None)


def _infer(column: str, marks: Sequence[Marks]) -> Decision:
    name, values = column.lower(), set(_values(marks))
    if stated := _SCALE_IN_NAME.search(name):
        return Decision(stated[1])
    if re.search(r"\bnps\b|nps_|how likely", name) and max(values) <= 10:
        return Decision("10")
    if values <= {-1, 0, 1}:
        return Decision(_of_ones(column, marks))
    if min(values) >= 0 and max(values) <= 1:
        return Decision("1")
    if values == {10}:
        tone = _tone(marks)
        if tone.praising <= 4 * tone.complaining:
            raise _doubt(column, "holds only 10, the best on some sites and the worst on others")
    for scale in ("5", "10", "50", "100"):
        if _fits(marks, scale) or _has_only_strays(marks, scale):
            return _checked(column, marks, scale)
    raise _doubt(column, f"runs from {min(values):g} to {max(values):g}, which is no usual scale")


def _of_ones(column: str, marks: Sequence[Marks]) -> str:
    """1 is a thumb up, or one star."""
    if -1 in _values(marks) or mentions(column, "recommend", "voted", "pros"):
        return THUMBS
    tone = _tone(one for one in marks if one.value == 1)
    has_zero, has_one = (value in _values(marks) for value in (0, 1))
    if tone.praising > 2 * tone.complaining:
        if has_zero:
            return THUMBS
    elif not has_one or tone.complaining or not has_zero:
        return "5"
    raise _doubt(column, "has nothing above 1, which may be one star or a thumb up")


def _checked(column: str, marks: Sequence[Marks], scale: str) -> Decision:
    """Objects where the best marks go with complaints, or the scale's top is never reached."""
    top, values = int(scale), _values(marks)
    fitting = [one for one in marks if one.value <= top]
    highest = max((one.value for one in fitting), default=0)
    if top == 100 and highest <= 20:
        raise _doubt(column, f"goes up to {highest:g}, which is no usual scale")
    if top == 10 and highest <= 7:
        tone = _tone(one for one in fitting if one.value > 5)
        if tone.praising >= max(_MANY_TEXTS, 4 * tone.complaining):
            raise _doubt(column, f"never passes {highest:g}, though such reviews are praise")
    if top not in (5, 50) or "star" in column.lower():
        return Decision(scale)
    tone = _tone(one for one in fitting if one.value >= 0.8 * top)
    if tone.complaining <= max(1, tone.praising):
        return Decision(scale)
    doubt = f"may hold only the low marks out of {2 * top}, as its best go with complaints"
    if max(values) > top or tone.complaining >= max(_MANY_TEXTS, 2 * tone.praising):
        raise _doubt(column, doubt)
    return Decision(scale, warning=f"Column {column!r} is read as out of {top}, but {doubt}.")


def _fits(marks: Sequence[Marks], scale: str) -> bool:
    # 0 and -1 stand for no rating.
    values = [value for value in _values(marks) if scale == THUMBS or value not in (0, -1)]
    in_steps = scale != "50" or all(value % 5 == 0 for value in values)
    return in_steps and all(as_stars(value, scale) for value in values)


def _has_only_strays(marks: Sequence[Marks], scale: str) -> bool:
    """A slip of the finger or a code such as 99, among many marks that fit."""
    counts = _values(marks)
    strays = [one for one in marks if not _fits([one], scale)]
    near = {one.value for one in strays if one.value <= 2 * int(scale)}
    is_few = _values(strays).total() <= max(1, counts.total() // 50)
    return counts.total() >= _FEWEST_FOR_A_STRAY and is_few and len(near) <= 1


def _values(marks: Iterable[Marks]) -> Counter[float]:
    counts: Counter[float] = Counter()
    for one in marks:
        counts[one.value] += one.reviews
    return counts


def _tone(marks: Iterable[Marks]) -> _Tone:
    texts = {text[:_CHARACTERS_READ] for one in marks for text in one.texts}
    scores = [_analyser().polarity_scores(text) for text in texts]
    return _Tone(
        praising=sum(
            score["compound"] > 0.2 and score["pos"] > 3 * score["neg"] for score in scores
        ),
        complaining=sum(score["compound"] < 0 for score in scores),
    )


@cache
def _analyser() -> SentimentIntensityAnalyzer:
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    return SentimentIntensityAnalyzer()


def _words(scale: str) -> str:
    return scale if scale == THUMBS else f"out of {scale}"


def _doubt(column: str, why: str) -> InputError:
    return InputError(f"Column {column!r} {why}. Say what its ratings are out of.", "rating_scale")
