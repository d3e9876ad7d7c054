"""The features that users see: grouped, counted and weighted from a domain's evidence."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from oprank.mining.domain import longevity
from oprank.mining.domain.own_names import GENERIC_TERMS, own_terms, proper_names, what_each_is
from oprank.mining.domain.tallying import SubjectTally, score_of
from oprank.mining.domain.thesaurus import Thesaurus, Usage, build_thesaurus
from oprank.records.choices import Period
from oprank.records.domain import (
    Catalogue,
    Edit,
    Feature,
    Settings,
    SubjectFeature,
    Terms,
)
from oprank.records.evidence import Evidence, Fact
from oprank.records.names import OVERALL, UNNAMED, term_of

type FeatureOf = Callable[[str, str], str | None]

# More than this lifts common nouns that nobody judges.
_AUTHORITY_WEIGHT = 0.25
# Rival products and characters are named often, and are seldom features.
_PROPER_NAME_WEIGHT = 0.5


def build_catalogue(
    evidence: Evidence,
    candidates: Mapping[str, tuple[float, int]],
    edits: Sequence[Edit],
    settings: Settings,
    chosen: Iterable[str] = (),
) -> Catalogue:
    """`candidates` gives each phrase's HITS authority and frequency.

    Names that users have `chosen` for opinions stay features, even if no review has them any more.
    """
    opinions: dict[str, Counter[str]] = defaultdict(Counter)
    months = set()
    for (subject, term, _, month), count in evidence.facts(Fact.OPINION):
        opinions[subject][term] += count
        months.add(month)
    usages = _usages(evidence)
    spare = {term_of(name): Usage(name, 0) for name in chosen}
    thesaurus = build_thesaurus(spare | usages, edits, GENERIC_TERMS)
    kept = {term_of(edit.name) for edit in edits if edit.kind in ("keep", "merge")}
    own = {
        subject: terms - kept
        for subject, terms in own_terms(evidence, opinions, usages, settings.class_word).items()
    }
    known = Terms(meanings=thesaurus.meanings, own=own)
    feature_of = known.feature_of

    period = settings.period or longevity.choose_period(months - {""})
    by_subject = _tally(evidence, feature_of, period, usages)
    features = _features(thesaurus, by_subject)

    sentences = 0
    for (subject, terms), count in evidence.facts(Fact.SENTENCE):
        sentences += count
        for name in {feature_of(subject, term) for term in terms.split(" ")}:
            if name:
                features[name].sentences += count
    _weigh(features, thesaurus, candidates, proper_names(evidence))

    return Catalogue(
        features=features,
        terms=known,
        hyponyms=thesaurus.hyponyms,
        by_subject=by_subject,
        what_each_is=what_each_is(evidence, usages),
        sentences=sentences,
        period=period,
        usual_change=_usual_change(by_subject),
    )


def feature_weight(authority: float, sentences: int) -> float:
    """What the graph makes of a feature. `authority` is a share of the domain's greatest."""
    return (1 + _AUTHORITY_WEIGHT * authority) * math.log1p(sentences)


def _usages(evidence: Evidence) -> dict[str, Usage]:
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for (term, spelling), count in evidence.facts(Fact.SPELLING):
        spellings[term][spelling] = count
    return {
        term: Usage(min(counts, key=lambda name: (-counts[name], name)), counts.total())
        for term, counts in spellings.items()
    }


def _tally(
    evidence: Evidence, feature_of: FeatureOf, period: Period, usages: Mapping[str, Usage]
) -> dict[tuple[str, str], SubjectFeature]:
    tallies: dict[tuple[str, str], SubjectTally] = defaultdict(lambda: SubjectTally(period))
    for (subject, term, orientation, month), count in evidence.facts(Fact.OPINION):
        tallies[subject, feature_of(subject, term) or OVERALL].add(term, orientation, month, count)
    for (subject, term), count in evidence.facts(Fact.CONFIDENCE):
        tallies[subject, feature_of(subject, term) or OVERALL].thousandths += count
    spellings = {term: usage.name for term, usage in usages.items()}
    return {key: tally.result(spellings) for key, tally in tallies.items()}


def _features(
    thesaurus: Thesaurus, by_subject: Mapping[tuple[str, str], SubjectFeature]
) -> dict[str, Feature]:
    features: dict[str, Feature] = {}
    for term, name in sorted(thesaurus.meanings.items()):
        feature = features.setdefault(name, Feature(hidden=name in thesaurus.hidden))
        feature.terms.append(term)
    for term, spelling in thesaurus.names.items():
        if term != UNNAMED:
            features[thesaurus.meanings[term]].names.append(spelling)
    for (_, name), tally in by_subject.items():
        feature = features[name]
        feature.positive += tally.positive
        feature.negative += tally.negative
        feature.neutral += tally.neutral
        feature.confidence = round(feature.confidence + tally.confidence, 3)
    return features


def _weigh(
    features: Mapping[str, Feature],
    thesaurus: Thesaurus,
    candidates: Mapping[str, tuple[float, int]],
    proper: set[str],
) -> None:
    for phrase, (authority, frequency) in candidates.items():
        if name := thesaurus.meanings.get(term_of(phrase)):
            features[name].authority = max(features[name].authority, authority)
            features[name].frequency += frequency
    greatest = max((authority for authority, _ in candidates.values()), default=0) or 1
    for name, feature in features.items():
        feature.frequency = feature.frequency or feature.opinions
        weight = feature_weight(feature.authority / greatest, feature.sentences)
        feature.weight = round(weight * (_PROPER_NAME_WEIGHT if term_of(name) in proper else 1), 4)
        feature.score = score_of(name, feature)


def _usual_change(by_subject: Mapping[tuple[str, str], SubjectFeature]) -> float:
    """The mean change a step in the positive share, weighted by the opinions behind it."""
    moving = [tally for tally in by_subject.values() if tally.steps]
    change = math.fsum(tally.support * tally.changes[0] / tally.steps for tally in moving)
    return round(change / (sum(tally.support for tally in moving) or 1), 6)
