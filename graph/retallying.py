"""The tallies of just those features and subjects that corrections touch."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from oprank.graph.database import Database
from oprank.graph.derived import FEATURE_TOTALS, TALLIES
from oprank.graph.statements import read, read_one
from oprank.records.choices import Orientation
from oprank.records.domain import Feature, SubjectFeature
from oprank.records.evidence import Evidence


class Touched(NamedTuple):
    """A feature in one subject."""

    subject: str
    name: str
    terms: list[str]  # those asked for that count under it
    opinions: list[tuple[str, Orientation, str, int]]  # by term, orientation and month, as now
    feature: Feature  # in the whole domain, as stored
    confidence: float  # in the subject, as stored
    spellings: list[str]  # of its opinions' terms, among others


def applied_corrections(database: Database, domain: str) -> Evidence:
    packed = read_one(database, "corrections/applied", domain=domain)["counts"]
    return Evidence.unpack(packed) if packed else Evidence()


def read_touched(
    database: Database, domain: str, terms: Iterable[tuple[str, str]]
) -> list[Touched]:
    """From subjects, each with a term."""
    rows = [{"subject": subject, "term": term} for subject, term in terms]
    found = read(database, "corrections/tallies", domain=domain, rows=rows)
    return [Touched(feature=Feature(**row.pop("feature")), **row) for row in found]


def write_touched(
    database: Database,
    domain: str,
    features: Mapping[str, Feature],
    tallies: Mapping[tuple[str, str], SubjectFeature],
) -> None:
    FEATURE_TOTALS.put(database, domain, (FEATURE_TOTALS.row([n], f) for n, f in features.items()))
    empty = [key for key, tally in tallies.items() if not (tally.opinions or tally.confidence)]
    TALLIES.put(database, domain, (TALLIES.row(*item) for item in tallies.items()))
    TALLIES.delete(database, domain, empty)
