"""Bringing all that is derived from a domain's evidence up to date, writing only what changed.

Every step compares the graph with what it should be, so an interrupted one can simply run again.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from oprank.graph.database import Database
from oprank.graph.statements import Row, read_one, write
from oprank.graph.tables import Edges, Nodes
from oprank.records.domain import Feature, IndicatorGraph, SubjectFeature
from oprank.records.opinion import ORIENTATION_OF_SIGN
from oprank.records.review import THUMBS

HITS_TOLERANCE = 1e-8
HITS_MOST_STEPS = 2_000

type Only = Collection[str] | None
"""The features that a write is confined to. None is all of them."""

_INDICATORS = Nodes("Indicator", ("kind", "text"), ("orientation",))
_CANDIDATES = Nodes("Candidate", ("text",), ("frequency", "propagated"))
# Apart from the rest of a feature, as any new review moves nearly all of them.
_SCORES = Nodes("Feature", ("name",), ("authority", "weight", "score"))
FEATURES = Nodes(
    "Feature",
    ("name",),
    tuple(name for name in Feature._fields[1:] if name not in _SCORES.values),
    in_domain=True,
)
_TERMS = Nodes(
    "Term", ("text",), ("feature",), read_with="settle/terms_read", write_with="settle/terms_write"
)
_SUBJECTS = Nodes(
    "Subject",
    ("name",),
    ("own_terms", "what"),
    write_with="settle/subjects_write",
    delete_with="settle/subjects_delete",
)
_INDICATIONS = Edges(_INDICATORS, "INDICATES", _CANDIDATES)
_NAMINGS = Edges(_CANDIDATES, "NAMES", FEATURES)
_HYPONYMS = Edges(FEATURES, "HYPONYM_OF", FEATURES)
_TALLIES = Edges(_SUBJECTS, "HAS_FEATURE", FEATURES, SubjectFeature._fields[2:])


class Convergence(NamedTuple):
    steps: int
    converged: bool


def write_indicator_graph(database: Database, domain: str, graph: IndicatorGraph) -> None:
    indicators = (
        [kind, text, ORIENTATION_OF_SIGN[graph.signs[text]] if kind == "opinion word" else None]
        for kind, text in {indicator for indicator, _ in graph.edges}
    )
    candidates = (
        [text, frequency, text in graph.propagated] for text, frequency in graph.frequencies.items()
    )
    _INDICATORS.replace(database, domain, indicators)
    _CANDIDATES.replace(database, domain, candidates)
    _INDICATIONS.replace(database, domain, ([*indicator, text] for indicator, text in graph.edges))
    write(
        database, "settle/describe", domain=domain, class_concept=graph.class_concept, thumbs=THUMBS
    )


def run_hits(database: Database, domain: str) -> Convergence:
    [result] = write(
        database,
        "hits/iterate",
        domain=domain,
        tolerance=HITS_TOLERANCE,
        most_steps=HITS_MOST_STEPS,
    )
    return Convergence(result["steps"], result["change"] < HITS_TOLERANCE)


def read_candidates(database: Database, domain: str) -> dict[str, tuple[float, int]]:
    """Each candidate's authority and frequency."""
    rows = read_one(database, "hits/scores", domain=domain)["rows"]
    return {text: (authority, frequency) for text, authority, frequency in rows}


def read_meanings(database: Database, domain: str) -> dict[str, str]:
    """The feature that each term means."""
    return dict(map(tuple, _TERMS.read(database, domain)))


def hidden_features(database: Database, domain: str) -> set[str]:
    return set(read_one(database, "settle/hidden", domain=domain)["names"])


def write_features(
    database: Database, domain: str, features: Iterable[Feature], only: Only
) -> list[str]:
    """Returns those that are left over, to be deleted once no opinion is on them."""
    features, place = list(features), (database, domain)
    unwanted = FEATURES.write(*place, (FEATURES.row([f.name], f) for f in features), name=only)
    _SCORES.write(*place, (_SCORES.row([f.name], f) for f in features), name=only)
    return [name for (name,) in unwanted]


def delete_features(database: Database, domain: str, names: Iterable[str]) -> None:
    FEATURES.delete(database, domain, ((name,) for name in names))


def replace_terms(
    database: Database,
    domain: str,
    meanings: Mapping[str, str],
    namings: Iterable[tuple[str, str]],
    only: Only,
) -> None:
    """`namings` are candidates with their features."""
    _TERMS.replace(database, domain, map(list, meanings.items()), feature=only)
    _NAMINGS.replace(database, domain, map(list, namings), end_name=only)


def replace_hyponyms(database: Database, domain: str, pairs: Iterable[tuple[str, str]]) -> None:
    _HYPONYMS.replace(database, domain, map(list, pairs))


def describe_subjects(
    database: Database, domain: str, own: Mapping[str, list[str]], what: Mapping[str, str]
) -> None:
    """One that has no opinions, and so no entry in `own`, goes if it has no reviews either."""
    _SUBJECTS.replace(database, domain, ([name, own[name], what.get(name)] for name in own))


def replace_tallies(
    database: Database,
    domain: str,
    tallies: Iterable[SubjectFeature],
    *,
    subjects: Collection[str] | None = None,
    features: Only = None,
) -> None:
    _TALLIES.replace(database, domain, map(list, tallies), start_name=subjects, end_name=features)


def finish_settling(database: Database, domain: str, facts: Row) -> None:
    write(database, "settle/finish", domain=domain, properties=facts)
