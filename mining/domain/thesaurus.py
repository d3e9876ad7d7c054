"""Which terms are one feature, what it is called, and which features are kinds of others."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from oprank.mining.domain.own_names import GENERIC_TERMS
from oprank.mining.domain.variants import ATTRIBUTES, synonym_group, synonym_table
from oprank.records.columns import Names, Places, codes_of, names_at, places_among
from oprank.records.domain import Edit
from oprank.records.names import OVERALL, UNNAMED, term_of
from oprank.records.vocabulary import Vocabulary

# Alone, these mean something else than at the end of a phrase.
_NEVER_BROADER = frozenset(map(term_of, ("life", "level", "time", "point", "line", "up", "out")))


class Thesaurus:
    """A vocabulary with its users' edits.

    Names that users have `chosen` for opinions stay features, even if no review has them any more.
    """

    def __init__(
        self, vocabulary: Vocabulary, edits: Sequence[Edit], chosen: Iterable[str] = ()
    ) -> None:
        self.vocabulary, self.edits = vocabulary, edits
        given = [*(name for edit in edits for name in (edit.name, edit.other) if name), *chosen]
        spare = {term_of(name): name for name in given} | {UNNAMED: OVERALL, OVERALL: OVERALL}
        self.unwritten = {t: spare[t] for t in sorted(spare) if t not in vocabulary.names}
        self.names = vocabulary.names | self.unwritten  # the commonest first

        group_of = self._groups()
        chosen_names, hidden = _apply_edits(group_of, edits)
        name_of = {group_of[term]: name for term, name in reversed(self.names.items())}
        name_of |= chosen_names | {OVERALL: OVERALL}
        meanings = {term: name_of[group] for term, group in group_of.items()}
        # A query may use a synonym that no review does.
        synonyms = synonym_table()
        used = {synonyms[term]: meanings[term] for term in sorted(synonyms) if term in meanings}
        unused = {term: used[group] for term, group in synonyms.items() if group in used}
        self.meanings = unused | meanings  # term to feature
        self.hidden = {name_of[group] for group in hidden - {OVERALL}}
        kept = {term_of(edit.name) for edit in edits if edit.kind in ("keep", "merge")}
        self.own = {
            subject: [term for term in terms if term not in kept]
            for subject, terms in vocabulary.own.items()
        }

    @cached_property
    def terms(self) -> pd.Index[Any]:
        return pd.Index(list(self.meanings), dtype=object)

    def features_of(self, subjects: Names, terms: Names) -> Names:
        """Of opinions."""
        return self.features_at(subjects, places_among(terms, self.terms), unknown=OVERALL)

    def features_at(self, subjects: Names, terms: Places, unknown: str = "") -> Names:
        """From places in `terms`, or -1. What means its subject itself is on `overall`."""
        codes, names = pd.factorize(
            np.array(["", OVERALL, *self.meanings.values(), unknown], object)
        )
        own = [self.own.get(subject, ()) for subject in subjects.cat.categories]
        own_terms = self.terms.get_indexer(
            pd.Index([t for some in own for t in some], dtype=object)
        )
        own_pairs = own_terms * len(own) + np.repeat(np.arange(len(own)), [*map(len, own)])
        is_own = pd.Index(terms * len(own) + codes_of(subjects)).isin(own_pairs)
        return names_at(np.where(is_own, codes[1], codes[2:][terms]), names)

    def hyponyms(self) -> set[tuple[str, str]]:
        """Each phrase goes under its longest ending that is a feature: narrower, then broader."""
        meanings = self.meanings
        pairs = {
            (meanings[term_of(edit.name)], meanings[term_of(edit.other)])
            for edit in self.edits
            if edit.kind == "hyponym"
        }
        for feature in set(meanings.values()):
            words = feature.split()
            endings = [term_of(" ".join(words[start:])) for start in range(1, len(words))]
            broader = [t for t in endings if t in meanings and t not in _NEVER_BROADER][:1]
            if endings and endings[-1] in ATTRIBUTES:
                broader.append(term_of(" ".join(words[:-1])))
            pairs.update((feature, meanings[term]) for term in broader if term in meanings)
        return {pair for pair in pairs if pair[0] != pair[1] and OVERALL not in pair}

    def _groups(self) -> dict[str, str]:
        group_of = {term: term for term in self.names} | self.vocabulary.groups
        group_of |= {term: synonym_group(name) for term, name in self.unwritten.items()}
        in_users_thesaurus = {
            term_of(name)
            for edit in self.edits
            if edit.kind == "hyponym"
            for name in (edit.name, edit.other)
        }
        group_of |= dict.fromkeys((group_of.keys() & GENERIC_TERMS) - in_users_thesaurus, OVERALL)
        return group_of | {term_of(e.name): f" {e.name}" for e in self.edits if e.kind == "keep"}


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
