"""Reading a query of a few words, such as "battery problems"."""

from collections.abc import Mapping
from typing import NamedTuple

from oprank.records.choices import Orientation
from oprank.records.names import term_of, words_of

_LONGEST_NAME = 5
_CUES: dict[Orientation, str] = {
    "negative": "bad broken complaint con criticism dislike fault flaw hate issue negative poor "
    "problem trouble worst wrong",
    "positive": "best good great like love positive praise pro",
}
_ORIENTATION_OF = {
    term_of(word): orientation for orientation, words in _CUES.items() for word in words.split()
}
_FILLERS = frozenset(
    """
    a about an and are do does for how in is it its of on opinion opinions or people say the think
    what with
    """.split()  # noqa: SIM905
)


class Wording(NamedTuple):
    features: list[str]
    orientation: Orientation | None
    ignored: list[str]


def possible_terms(query: str) -> list[str]:
    """The term of the whole query, then of each run of its words."""
    words = words_of(query)
    runs = (
        " ".join(words[start : start + length])
        for start in range(len(words))
        for length in range(1, _LONGEST_NAME + 1)
    )
    return list(dict.fromkeys(term_of(run) for run in (query, *runs) if words))


def read_wording(query: str, meanings: Mapping[str, str]) -> Wording:
    """`meanings` gives the feature of those `possible_terms` that have one."""
    words = words_of(query)
    whole = [meanings[term_of(query)]] if term_of(query) in meanings else []
    cues = {_ORIENTATION_OF[term] for term in map(term_of, words) if term in _ORIENTATION_OF}
    if whole and not cues:
        return Wording(whole, None, [])

    features, ignored = [], []
    rest = [word for word in words if term_of(word) not in _ORIENTATION_OF]
    while rest:
        lengths = range(min(len(rest), _LONGEST_NAME), 0, -1)
        length = next((n for n in lengths if term_of(" ".join(rest[:n])) in meanings), 1)
        name, rest = " ".join(rest[:length]), rest[length:]
        if name in _FILLERS:
            continue
        if term_of(name) in meanings:
            features.append(meanings[term_of(name)])
        else:
            ignored.append(name)
    if not features:
        return Wording(whole, None, [])
    return Wording(
        list(dict.fromkeys(features + whole)), cues.pop() if len(cues) == 1 else None, ignored
    )
