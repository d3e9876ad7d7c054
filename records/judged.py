"""Finding a judged opinion again, after its review was edited or mined by another model."""

from collections.abc import Sequence
from typing import NamedTuple

from oprank.records.choices import Orientation
from oprank.records.names import UNNAMED

type _Span = tuple[int, int]


class Place(NamedTuple):
    """Where an opinion is in its review, and what it says there."""

    id: str
    sentence: str
    sentence_start: int
    start: int | None
    end: int | None
    term: str
    orientation: Orientation
    opinion_words: Sequence[str]
    opinion_word_starts: Sequence[int]


def successor(judged: Place, text: str, opinions: Sequence[Place]) -> str | None:
    """The id of the one opinion in today's `text` that is the judged one. In doubt, None."""
    for opinion in opinions:
        moved = opinion.sentence_start - judged.sentence_start
        if opinion.id == judged.id and _is_same(judged, moved, opinion):
            return opinion.id
    if text.startswith(judged.sentence, judged.sentence_start):
        moved = 0
    elif text.count(judged.sentence) == 1:
        moved = text.index(judged.sentence) - judged.sentence_start
    else:
        return None
    found = [opinion.id for opinion in opinions if _is_same(judged, moved, opinion)]
    return found[0] if len(found) == 1 else None


def _is_same(judged: Place, moved: int, opinion: Place) -> bool:
    target, other_target = _target(judged, moved), _target(opinion)
    if target and target == other_target:
        return True
    if judged.orientation != opinion.orientation:
        return False
    # With no target to go by, or one that is only "it", the opinion words tell.
    if not (target or other_target) or judged.term == opinion.term == UNNAMED:
        return _overlap(target + _words(judged, moved), other_target + _words(opinion))
    return _overlap(target, other_target)


def _target(place: Place, moved: int = 0) -> list[_Span]:
    if place.start is None or place.end is None:
        return []
    return [(place.start + moved, place.end + moved)]


def _words(place: Place, moved: int = 0) -> list[_Span]:
    words = zip(place.opinion_word_starts, place.opinion_words, strict=True)
    return [(start + moved, start + moved + len(word)) for start, word in words]


def _overlap(some: list[_Span], others: list[_Span]) -> bool:
    return any(a[0] < b[1] and b[0] < a[1] for a in some for b in others)
