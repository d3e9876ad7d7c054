"""What a domain's reviews say of its terms, before any user's edit."""

from dataclasses import dataclass
from typing import NamedTuple


class Usage(NamedTuple):
    """How a term is most often written, and how often it is a target."""

    name: str
    opinions: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Vocabulary:
    """It is stored, so that an edit need not read the evidence."""

    names: dict[str, str]  # term to how it is written, the commonest first
    groups: dict[str, str]  # term to what it shares with its variants, where that is not itself
    candidates: dict[str, list[tuple[str, float, int]]]  # by term: text, authority, frequency
    greatest_authority: float
    proper: list[str]  # the terms that people capitalise
    own: dict[str, list[str]]  # subject to the terms that mean the subject itself
    what_each_is: dict[str, str]  # subject to a noun, such as "tuner"
