"""A user's correction of one opinion, and what follows from it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from oprank.records.choices import Kind, Orientation
from oprank.records.judged import Place
from oprank.records.names import OVERALL, UNNAMED, term_of

NO_POINT_AT_ALL = ""

_USUAL_ORIENTATION: dict[Kind, Orientation] = {"problem": "negative", "praise": "positive"}
_KIND_OF: dict[Orientation, Kind] = {"negative": "problem", "positive": "praise"}


@dataclass(frozen=True, slots=True, kw_only=True)
class Correction:
    """It is tied to the words that were corrected, so it outlives loads and models."""

    id: str
    review: str  # its key
    in_title: bool
    place: Place  # as it was mined
    drop: bool = False
    # What is None stays as it was mined.
    orientation: Orientation | None = None
    feature: str | None = None  # as reviews spell it, which no renaming changes
    point: str | None = None  # as it was first called
    point_kind: Kind | None = None  # of a found point: a user's own takes any
    point_sentences: list[int] = field(default_factory=list)  # to find that again, as a rule does


class Revised(NamedTuple):
    """An opinion as its correction makes it."""

    id: str
    correction: Correction
    orientation: Orientation
    kind: Kind | None
    term: str


def agrees(kind: Kind | None, orientation: Orientation) -> bool:
    if kind == "request":
        return orientation != "positive"
    return kind is None or _USUAL_ORIENTATION.get(kind, orientation) == orientation


def revised(mined: Place, kind: Kind | None, correction: Correction) -> Revised:
    """A kind and an orientation that would contradict each other follow the one that was given."""
    orientation = correction.orientation or mined.orientation
    kind = correction.point_kind or kind
    if kind and not agrees(kind, orientation):
        if correction.point_kind:
            orientation = _USUAL_ORIENTATION.get(kind, "negative")
        else:
            kind = _KIND_OF.get(orientation, "other")
    term = mined.term if correction.feature is None else term_of(correction.feature)
    return Revised(mined.id, correction, orientation, kind, UNNAMED if term == OVERALL else term)
