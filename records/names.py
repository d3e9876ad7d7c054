"""How the names of features are compared, without loading a language model."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

OVERALL = "overall"
"""The feature of opinions on the product as a whole."""

UNNAMED = ""
"""The term of an opinion whose target is a pronoun, or is not in the text."""

_WORD = re.compile(r"[^\W_]+")
_NOT_PLURAL = frozenset(
    {"bias", "bonus", "bus", "canvas", "chorus", "gas", "lens", "news", "series", "status", "virus"}
)
_ODD_PLURALS = {"feet": "foot", "knives": "knife", "mice": "mouse", "shelves": "shelf"} | {
    f"{word}es": word for word in _NOT_PLURAL
}
# A singular and its plural need only agree, so "movie" may fold to "movy".
_ENDING = re.compile(r"(?<=..)(?:(ies?)|(?<=ss|ch|sh)es?|(?<=[xo])es?|(?<!s)s)$")


class Suggestion(NamedTuple):
    """A name that someone who is typing may mean."""

    value: str
    label: str


def words_of(name: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", name).casefold())


@lru_cache(maxsize=200_000)
def term_of(name: str) -> str:
    """What all spellings of a name share: no case, spaces, punctuation or plural ending."""
    *modifiers, head = words_of(name) or [UNNAMED]
    joined = "".join(modifiers)
    if head in _NOT_PLURAL or head in _ODD_PLURALS:
        return joined + _ODD_PLURALS.get(head, head)
    return _ENDING.sub(lambda ending: "y" if ending[1] else "", joined + head)
