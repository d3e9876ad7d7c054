"""From a domain's evidence to its vocabulary."""

from collections import Counter, defaultdict
from collections.abc import Mapping

import numpy as np

from oprank.mining.domain.own_names import own_terms, proper_names, what_each_is
from oprank.mining.domain.variants import group_variants
from oprank.records.columns import Names, codes_of
from oprank.records.evidence import Evidence, Fact
from oprank.records.names import OVERALL, UNNAMED, term_of
from oprank.records.vocabulary import Usage, Vocabulary


def learn_vocabulary(
    evidence: Evidence,
    candidates: Mapping[str, tuple[float, int]],
    subjects: Names,
    terms: Names,
    class_word: str | None,
) -> Vocabulary:
    """`candidates` gives each phrase's authority and frequency. The columns are the opinions'.

    All is sorted, so that the order of loading leaves no trace.
    """
    usages = _usages(evidence)
    named = {term: usage for term, usage in usages.items() if term not in (UNNAMED, OVERALL)}
    commonest_first = sorted(named, key=lambda term: (-named[term].opinions, term))
    by_term = defaultdict(list)
    for text, scores in sorted(candidates.items()):
        by_term[term_of(text)].append((text, *scores))
    return Vocabulary(
        names={term: named[term].name for term in commonest_first},
        groups={t: group for t, group in sorted(group_variants(named).items()) if group != t},
        candidates=dict(by_term),
        greatest_authority=max((authority for authority, _ in candidates.values()), default=0) or 1,
        proper=sorted(proper_names(evidence)),
        own=own_terms(evidence, _terms_by_subject(subjects, terms), usages, class_word),
        what_each_is=dict(sorted(what_each_is(evidence, usages).items())),
    )


def _usages(evidence: Evidence) -> dict[str, Usage]:
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for (term, spelling), count in evidence.facts(Fact.SPELLING):
        spellings[term][spelling] = count
    return {
        term: Usage(min(counts, key=lambda name: (-counts[name], name)), counts.total())
        for term, counts in spellings.items()
    }


def _terms_by_subject(subjects: Names, terms: Names) -> dict[str, list[str]]:
    names = terms.cat.categories.to_numpy()
    subject, term = np.divmod(
        np.unique(codes_of(subjects) * len(names) + codes_of(terms)), len(names)
    )
    present, firsts = np.unique(subject, return_index=True)
    parts = np.split(names[term], firsts)[1:]
    return dict(zip(subjects.cat.categories[present], map(list, parts), strict=True))
