"""Bringing all that is derived from a domain's evidence up to date, writing only what changed.

Every step compares the graph with what it should be, so an interrupted one can simply run again.
"""

from collections.abc import Iterable
from typing import NamedTuple

from oprank.graph.database import Database
from oprank.graph.statements import read, read_one, write, write_until_done
from oprank.graph.tables import Edges, Nodes
from oprank.graph.tallies import state_of_counts
from oprank.records.domain import Catalogue, IndicatorGraph
from oprank.records.evidence import Evidence
from oprank.records.names import term_of
from oprank.records.opinion import ORIENTATION_OF_SIGN
from oprank.records.review import THUMBS

HITS_TOLERANCE = 1e-8
HITS_MOST_STEPS = 2_000
_OPINIONS_A_TRANSACTION = 10_000

_COUNTS = ("positive", "negative", "neutral", "confidence")
_INDICATORS = Nodes("Indicator", ("kind", "text"), ("orientation",))
_CANDIDATES = Nodes("Candidate", ("text",), ("frequency", "propagated"))
FEATURES = Nodes(
    "Feature",
    ("name",),
    ("terms", "names", *_COUNTS, "sentences", "hidden", "frequency"),
    in_domain=True,
)
# Apart from the rest of a feature, as any new review moves nearly all of them.
_SCORES = Nodes("Feature", ("name",), ("authority", "weight", "score"))
FEATURE_TOTALS = Nodes("Feature", ("name",), (*_COUNTS, "score"))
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
TALLIES = Edges(
    _SUBJECTS, "HAS_FEATURE", FEATURES, (*_COUNTS, "names", "changes", "steps", "support")
)


class Convergence(NamedTuple):
    steps: int
    converged: bool


def count_evidence(database: Database, domain: str) -> int:
    """Its parts: one, unless reviews have come or gone since it was summed."""
    return int(read_one(database, "settle/evidence_parts", domain=domain)["parts"])


def sum_evidence(database: Database, domain: str) -> Evidence:
    """The sum also takes the place of the stored parts."""
    parts = [row["counts"] for row in read(database, "settle/evidence", domain=domain)]
    parts.sort(key=len)
    evidence = Evidence.unpack(parts[-1]) if parts else Evidence()
    for part in parts[:-1]:
        evidence.add(Evidence.unpack(part))
    if len(parts) > 1:
        write(database, "settle/evidence_sum", domain=domain, counts=evidence.pack())
    return evidence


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


def write_catalogue(
    database: Database,
    domain: str,
    catalogue: Catalogue,
    candidates: Iterable[str],
    class_concept: str | None,
) -> None:
    features, meanings = catalogue.features, catalogue.terms.meanings
    place = database, domain
    # Features go last, once no opinion is on them.
    unwanted = FEATURES.write(*place, (FEATURES.row([name], f) for name, f in features.items()))
    _SCORES.write(*place, (_SCORES.row([name], f) for name, f in features.items()))
    _TERMS.replace(*place, map(list, meanings.items()))
    what, own = catalogue.what_each_is, catalogue.terms.own
    _SUBJECTS.replace(*place, ([name, sorted(own[name]), what.get(name)] for name in own))
    link_opinions(*place)
    FEATURES.delete(*place, unwanted)

    named = ((text, meanings.get(term_of(text))) for text in candidates)
    _NAMINGS.replace(*place, ([text, feature] for text, feature in named if feature))
    _HYPONYMS.replace(*place, map(list, catalogue.hyponyms))
    TALLIES.replace(*place, (TALLIES.row(*item) for item in catalogue.by_subject.items()))
    facts = {name: getattr(catalogue, name) for name in ("sentences", "period", "usual_change")}
    facts["class_concept"] = class_concept
    write(database, "settle/describe", domain=domain, properties=facts, thumbs=THUMBS)


def link_opinions(database: Database, domain: str) -> None:
    write_until_done(database, "settle/link_opinions", _OPINIONS_A_TRANSACTION, domain=domain)


def finish_settling(
    database: Database, domain: str, catalogued_by: str, grouped_by: str, corrections: Evidence
) -> None:
    digests = {
        "catalogued_by": catalogued_by,
        "grouped_by": grouped_by,
        "corrections": corrections.pack() if corrections.counts() else None,
        "counted": state_of_counts(database, domain),
    }
    write(database, "settle/finish", domain=domain, properties=digests)
