"""Which terms are one thing in other words: synonyms, turns of phrase and typos."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from oprank.records.names import term_of, words_of
from oprank.records.vocabulary import Usage

if TYPE_CHECKING:
    from spellchecker import SpellChecker

# "Battery life" is about the battery, so such a phrase goes under its first part.
ATTRIBUTES = frozenset(
    map(
        term_of,
        """
        capacity design layout length level life mechanics mode options quality range selection
        settings size speed style system time variety
        """.split(),  # noqa: SIM905
    )
)

# "Quality of the pictures" is "picture quality", where people write that too.
_OF = re.compile(r"(\w+) of (?:the )?(.+)")

# A typo is a rare non-word, one slip away from a common term.
_SHORTEST_TYPO = 5
_TIMES_RARER_THAN_A_WORD = 3
_TIMES_RARER_THAN_JARGON = 20


def group_variants(usages: Mapping[str, Usage]) -> dict[str, str]:
    """For each term, what it shares with its variants."""
    group_of = {term: synonym_group(usage.name) for term, usage in usages.items()}
    groups = set(group_of.values())
    for term, usage in usages.items():
        phrase = _OF.fullmatch(usage.name)
        if phrase and term_of(phrase[1]) in ATTRIBUTES:
            turned = synonym_group(f"{term_of(phrase[2])} {phrase[1]}")
            group_of[term] = turned if turned in groups else group_of[term]
    for typo, meant in _typos(usages).items():
        group_of[typo] = group_of[meant]
    return group_of


@cache
def synonym_table() -> dict[str, str]:
    lines = files(__package__).joinpath("synonyms.txt").read_text(encoding="utf-8").splitlines()
    groups = [line.split(", ") for line in lines if not line.startswith("#")]
    return {term_of(name): term_of(group[0]) for group in groups for name in group}


def synonym_group(name: str) -> str:
    """The same for "photo quality" and "picture quality"."""
    synonyms, term = synonym_table(), term_of(name)
    words = words_of(name)
    if term in synonyms or len(words) < 2:
        return synonyms.get(term, term)
    swapped = [synonyms.get(term_of(word), word) for word in words]
    return term_of(" ".join(swapped))


@cache
def _dictionary() -> SpellChecker:
    from spellchecker import SpellChecker

    return SpellChecker()


def _typos(usages: Mapping[str, Usage]) -> dict[str, str]:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    def in_dictionary(term: str) -> bool:
        return all(word in _dictionary() for word in words_of(usages[term].name))

    terms = [term for term in usages if len(term) >= _SHORTEST_TYPO and term.isalpha()]
    common: dict[str, list[str]] = defaultdict(list)
    for term in terms:
        if usages[term].opinions >= _TIMES_RARER_THAN_A_WORD:
            common[term[0]].append(term)

    typos = {}
    for term in terms:
        near = process.extract(term, common[term[0]], scorer=OSA.distance, score_cutoff=1, limit=3)
        others = [other for other, _, _ in near if other != term]
        if len(others) == 1 and not in_dictionary(term):
            [meant] = others
            rarer = _TIMES_RARER_THAN_A_WORD if in_dictionary(meant) else _TIMES_RARER_THAN_JARGON
            if 0 < usages[term].opinions * rarer <= usages[meant].opinions:
                typos[term] = meant
    return {typo: meant for typo, meant in typos.items() if meant not in typos}
