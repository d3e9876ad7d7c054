"""The features that users see, counted and weighted."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator

import numpy as np
import pandas as pd

from oprank.mining.domain.tallying import count_orientations
from oprank.mining.domain.thesaurus import Thesaurus
from oprank.records.columns import Places, distinct_in, keys_of, places_among
from oprank.records.domain import Feature, feature_score
from oprank.records.mined import MinedOpinions
from oprank.records.names import OVERALL, UNNAMED, term_of

# More than this lifts common nouns that nobody judges.
_AUTHORITY_WEIGHT = 0.25
# Rival products and characters are named often, and are seldom features.
_PROPER_NAME_WEIGHT = 0.5


def catalogue(
    thesaurus: Thesaurus, mined: MinedOpinions, opinions: pd.DataFrame, only: Collection[str] | None
) -> Iterator[Feature]:
    """All features, or only some. `opinions` have a `feature, sign` and `weight`, as corrected."""
    terms: dict[str, list[str]] = defaultdict(list)
    for term, name in thesaurus.meanings.items():
        if only is None or name in only:
            terms[name].append(term)
    spellings: dict[str, list[str]] = {name: [] for name in terms}
    for term, spelling in thesaurus.names.items():
        if term != UNNAMED and (name := thesaurus.meanings[term]) in spellings:
            spellings[name].append(spelling)

    feature = places_among(opinions["feature"], terms)
    opinions, feature = opinions[feature >= 0], feature[feature >= 0]
    counts = count_orientations(feature, opinions["sign"].to_numpy(), len(terms)).tolist()
    confidences = (np.bincount(feature, opinions["weight"], len(terms)) / 1000).tolist()
    sentences = _sentences(thesaurus, mined, terms).tolist()
    vocabulary, proper = thesaurus.vocabulary, set(thesaurus.vocabulary.proper)
    for place, (name, its_terms) in enumerate(terms.items()):
        candidates = [one for term in its_terms for one in vocabulary.candidates.get(term, ())]
        authority = max((authority for _, authority, _ in candidates), default=0.0)
        weight = feature_weight(authority / vocabulary.greatest_authority, sentences[place])
        weight = round(weight * (_PROPER_NAME_WEIGHT if term_of(name) in proper else 1), 4)
        is_hidden, confidence = name in thesaurus.hidden, confidences[place]
        is_listed = name != OVERALL and not is_hidden and confidence > 0
        positive, negative, neutral = counts[place]
        yield Feature(
            name=name,
            terms=sorted(its_terms),
            names=spellings[name],
            positive=positive,
            negative=negative,
            neutral=neutral,
            confidence=confidence,
            sentences=sentences[place],
            hidden=is_hidden,
            frequency=sum(frequency for *_, frequency in candidates) or sum(counts[place]),
            authority=authority,
            weight=weight,
            score=feature_score(confidence, weight) if is_listed else None,
        )


def feature_weight(authority: float, sentences: int) -> float:
    """What the graph makes of a feature. `authority` is a share of the domain's greatest."""
    return (1 + _AUTHORITY_WEIGHT * authority) * math.log1p(sentences)


def _sentences(thesaurus: Thesaurus, mined: MinedOpinions, terms: dict[str, list[str]]) -> Places:
    """How many opinion sentences mention each of these features."""
    sought = {term for some in terms.values() for term in some}
    if OVERALL in terms:
        sought.update(*thesaurus.own.values())
    listed = pd.Index(list(sought), dtype=object)
    found = pd.Index(keys_of(listed)).get_indexer(pd.Index(mined.mentions))
    opinion = np.repeat(np.arange(len(mined.rows)), mined.rows["mentions"])
    counts = (found >= 0) & mined.rows["opens"].to_numpy()[opinion]
    subjects = mined.rows["subject"].take(opinion[counts])
    features = thesaurus.features_at(subjects, thesaurus.terms.get_indexer(listed)[found[counts]])
    return distinct_in(places_among(features, terms), opinion[counts], len(terms))
