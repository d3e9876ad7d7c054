"""Bringing features' counts in line with corrections. The catalogue itself is as it was mined."""

from collections import Counter

from oprank.graph.database import Database
from oprank.graph.retallying import read_touched, write_touched
from oprank.mining.domain.tallying import SubjectTally, score_of
from oprank.records.choices import Period
from oprank.records.domain import Feature, SubjectFeature
from oprank.records.evidence import Evidence, Fact
from oprank.records.names import term_of


def retally(database: Database, domain: str, period: Period, change: Evidence) -> None:
    """`change` is what the stored tallies lack. The opinions must be linked to their features."""
    thousandths = Counter({(s, term): n for (s, term), n in change.facts(Fact.CONFIDENCE)})
    opinions = list(change.facts(Fact.OPINION))
    terms = {*thousandths, *((subject, term) for (subject, term, *_), _ in opinions)}
    features: dict[str, Feature] = {}
    tallies: dict[tuple[str, str], SubjectFeature] = {}
    feature_of: dict[tuple[str, str], str] = {}
    for one in read_touched(database, domain, terms) if terms else ():
        feature_of |= {(one.subject, term): one.name for term in one.terms}
        more = sum(thousandths[one.subject, term] for term in one.terms)
        feature = features.setdefault(one.name, one.feature)
        feature.confidence = round(feature.confidence + more / 1000, 3)
        tally = SubjectTally(period, thousandths=round(1000 * one.confidence) + more)
        for counted in one.opinions:
            tally.add(*counted)
        tallies[one.subject, one.name] = tally.result({term_of(s): s for s in one.spellings})
    for (subject, term, orientation, _), count in opinions:
        feature = features[feature_of[subject, term]]
        setattr(feature, orientation, getattr(feature, orientation) + count)
    for name, feature in features.items():
        feature.score = score_of(name, feature)
    write_touched(database, domain, features, tallies)
