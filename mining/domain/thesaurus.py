"""Which terms are one feature, what it is called, and which features are kinds of others."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA
from spellchecker import SpellChecker

from oprank.records.domain import Edit
from oprank.records.names import OVERALL, UNNAMED, term_of, words_of

# "Battery life" is about the battery, so such a phrase goes under its first part.
_ATTRIBUTES = frozenset(
    map(
        term_of,
        """
        capacity design layout length level life mechanics mode options quality range selection
        settings size speed style system time variety
        """.split(),  # noqa: SIM905
    )
)
# Alone, these mean something else than at the end of a phrase.
_NEVER_BROADER = frozenset(map(term_of, ("life", "level", "time", "point", "line", "up", "out")))

# "Quality of the pictures" is "picture quality", where people write that too.
_OF = re.compile(r"(\w+) of (?:the )?(.+)")

# A typo is a rare non-word, one slip away from a common term.
_SHORTEST_TYPO = 5
_TIMES_RARER_THAN_A_WORD = 3
_TIMES_RARER_THAN_JARGON = 20


class Usage(NamedTuple):
    """How a term is most often written, and how often it is a target."""

    name: str
    opinions: int


class Thesaurus(NamedTuple):
    meanings: dict[str, str]  # term to feature
    names: dict[str, str]  # term to how it is written, the commonest first
    hyponyms: set[tuple[str, str]]
    hidden: set[str]


def build_thesaurus(
    usages: Mapping[str, Usage], edits: Sequence[Edit], overall_terms: Iterable[str]
) -> Thesaurus:
    usages = {
        term_of(name): Usage(name, 0) for edit in edits for name in (edit.name, edit.other) if name
    } | {**usages, UNNAMED: Usage(OVERALL, 0), OVERALL: Usage(OVERALL, 0)}
    group_of = {term: _synonym_group(usage.name) for term, usage in usages.items()}
    groups = set(group_of.values())
    for term, usage in usages.items():
        phrase = _OF.fullmatch(usage.name)
        if phrase and term_of(phrase[1]) in _ATTRIBUTES:
            turned = _synonym_group(f"{term_of(phrase[2])} {phrase[1]}")
            group_of[term] = turned if turned in groups else group_of[term]
    for typo, meant in _typos(usages).items():
        group_of[typo] = group_of[meant]
    in_users_thesaurus = {
        term_of(name)
        for edit in edits
        if edit.kind == "hyponym"
        for name in (edit.name, edit.other)
    }
    group_of.update(dict.fromkeys((usages.keys() & overall_terms) - in_users_thesaurus, OVERALL))
    group_of.update({term_of(edit.name): f" {edit.name}" for edit in edits if edit.kind == "keep"})

    chosen_names, hidden = _apply_edits(group_of, edits)
    name_of: dict[str, str] = {}
    commonest_first = sorted(usages, key=lambda term: (-usages[term].opinions, term))
    for term in commonest_first:
        name_of.setdefault(group_of[term], chosen_names.get(group_of[term], usages[term].name))
    name_of[OVERALL] = OVERALL
    meanings = {term: name_of[group] for term, group in group_of.items()}

    # A query may use a synonym that no review does.
    used = {_synonyms().get(term): meanings[term] for term in sorted(usages)}
    unused = {term: used[group] for term, group in _synonyms().items() if group in used}

    hyponyms = _hyponyms(meanings) | {
        (meanings[term_of(edit.name)], meanings[term_of(edit.other)])
        for edit in edits
        if edit.kind == "hyponym"
    }
    return Thesaurus(
        meanings=unused | meanings,
        names={term: usages[term].name for term in commonest_first},
        hyponyms={pair for pair in hyponyms if pair[0] != pair[1] and OVERALL not in pair},
        hidden={name_of[group] for group in hidden - {OVERALL}},
    )


def _apply_edits(
    group_of: dict[str, str], edits: Sequence[Edit]
) -> tuple[dict[str, str], set[str]]:
    """Join groups as the user asked, in order. Returns the groups that they named, and hid.

    What is merged takes after the feature that it joins, so a hidden one hides no other.
    """
    chosen_names, hidden = {}, set()
    for edit in edits:
        source = group_of[term_of(edit.name)]
        if edit.kind == "hide":
            hidden.add(source)
        elif edit.kind in ("merge", "rename"):
            joined = {source, group_of[term_of(edit.other)]}
            group = OVERALL if OVERALL in joined else group_of[term_of(edit.other)]
            group_of.update({term: group for term, old in group_of.items() if old in joined})
            chosen_names[group] = edit.other
            if edit.kind == "rename" and source in hidden:
                hidden.add(group)
            hidden -= joined - {group}
    return chosen_names, hidden


@cache
def _synonyms() -> dict[str, str]:
    lines = files(__package__).joinpath("synonyms.txt").read_text(encoding="utf-8").splitlines()
    groups = [line.split(", ") for line in lines if not line.startswith("#")]
    return {term_of(name): term_of(group[0]) for group in groups for name in group}


def _synonym_group(name: str) -> str:
    """The same for "photo quality" and "picture quality"."""
    synonyms, term = _synonyms(), term_of(name)
    words = words_of(name)
    if term in synonyms or len(words) < 2:
        return synonyms.get(term, term)
    swapped = [synonyms.get(term_of(word), word) for word in words]
    return term_of(" ".join(swapped))


@cache
def _dictionary() -> SpellChecker:
    return SpellChecker()


def _typos(usages: Mapping[str, Usage]) -> dict[str, str]:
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


def _hyponyms(meanings: Mapping[str, str]) -> set[tuple[str, str]]:
    """Each phrase goes under its longest ending that is a feature."""
    pairs: set[tuple[str, str]] = set()
    for feature in set(meanings.values()):
        words = feature.split()
        endings = [term_of(" ".join(words[start:])) for start in range(1, len(words))]
        broader = [term for term in endings if term in meanings and term not in _NEVER_BROADER][:1]
        if endings and endings[-1] in _ATTRIBUTES:
            broader.append(term_of(" ".join(words[:-1])))
        pairs.update((feature, meanings[term]) for term in broader if term in meanings)
    return pairs
