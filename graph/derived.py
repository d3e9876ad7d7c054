"""Bringing all that is derived from a domain's evidence up to date, writing only what changed.

Every step compares the graph with what it should be, so an interrupted one can simply run again.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from oprank.graph.database import Database
from oprank.records.domain import Catalogue, Edit, Feature, IndicatorGraph
from oprank.records.evidence import Evidence
from oprank.records.names import OVERALL, term_of

HITS_TOLERANCE = 1e-8
HITS_MOST_STEPS = 2_000
_OPINIONS_A_TRANSACTION = 10_000
_ORIENTATION_OF_SIGN = {1: "positive", -1: "negative", 0: "neutral"}


@dataclass(frozen=True)
class _Table:
    """One kind of node or edge, with queries `settle/NAME_read`, `_write` and `_delete`."""

    name: str
    keys: tuple[str, ...]
    values: tuple[str, ...] = ()

    def write(self, database: Database, domain: str, rows: Iterable[list[Any]]) -> list[Any]:
        """Write the rows that differ from those stored. Returns the keys that are left over."""
        width, fields = len(self.keys), self.keys + self.values
        stored = database.read_one(f"settle/{self.name}_read", domain=domain)["rows"]
        unseen = {tuple(row[:width]): row for row in stored}
        changed = [row for row in rows if unseen.pop(tuple(row[:width]), None) != row]
        maps = (dict(zip(fields, row, strict=True)) for row in changed)
        database.write_rows(f"settle/{self.name}_write", maps, domain=domain)
        return list(unseen)

    def delete(self, database: Database, domain: str, keys: Iterable[Sequence[Any]]) -> None:
        maps = (dict(zip(self.keys, key, strict=True)) for key in keys)
        database.write_rows(f"settle/{self.name}_delete", maps, domain=domain)

    def replace(self, database: Database, domain: str, rows: Iterable[list[Any]]) -> None:
        self.delete(database, domain, self.write(database, domain, rows))


_COUNTS = ("positive", "negative", "neutral", "confidence")
_INDICATORS = _Table("indicators", ("kind", "text"), ("orientation",))
_CANDIDATES = _Table("candidates", ("text",), ("frequency", "propagated"))
_INDICATIONS = _Table("indications", ("kind", "text", "candidate"))
_FEATURES = _Table(
    "features", ("name",), ("terms", "names", *_COUNTS, "sentences", "hidden", "frequency")
)
_SCORES = _Table("scores", ("name",), ("authority", "weight", "score"))
_TERMS = _Table("terms", ("text",), ("feature",))
_SUBJECTS = _Table("subjects", ("name",), ("own_terms",))
_NAMINGS = _Table("namings", ("candidate", "feature"))
_HYPONYMS = _Table("hyponyms", ("narrower", "broader"))
_TALLIES = _Table("tallies", ("subject", "feature"), (*_COUNTS, "changes", "steps", "support"))


class Convergence(NamedTuple):
    steps: int
    converged: bool


def read_evidence(database: Database, domain: str) -> tuple[Evidence, int]:
    """The domain's evidence, and how many parts it is stored in."""
    parts = [row["counts"] for row in database.read("settle/evidence", domain=domain)]
    parts.sort(key=len)
    evidence = Evidence.unpack(parts[-1]) if parts else Evidence()
    for part in parts[:-1]:
        evidence.add(Evidence.unpack(part))
    return evidence, len(parts)


def read_edits(database: Database, domain: str) -> list[Edit]:
    return [Edit(**row) for row in database.read("edits/read", domain=domain)]


def write_edits(database: Database, domain: str, edits: Sequence[Edit]) -> None:
    # Hyponyms have no order, so that the order of loading their files leaves no trace.
    ordered = [edit for edit in edits if edit.kind != "hyponym"]
    rows = [edit._asdict() | {"place": place} for place, edit in enumerate(ordered)]
    rows += [edit._asdict() for edit in set(edits) if edit.kind == "hyponym"]
    database.write("edits/write", domain=domain, rows=rows)


def write_indicator_graph(database: Database, domain: str, graph: IndicatorGraph) -> None:
    indicators = (
        [kind, text, _ORIENTATION_OF_SIGN[graph.signs[text]] if kind == "opinion word" else None]
        for kind, text in {indicator for indicator, _ in graph.edges}
    )
    candidates = (
        [text, frequency, text in graph.propagated] for text, frequency in graph.frequencies.items()
    )
    _INDICATORS.replace(database, domain, indicators)
    _CANDIDATES.replace(database, domain, candidates)
    _INDICATIONS.replace(database, domain, ([*indicator, text] for indicator, text in graph.edges))


def run_hits(database: Database, domain: str) -> Convergence:
    [result] = database.write(
        "hits/iterate", domain=domain, tolerance=HITS_TOLERANCE, most_steps=HITS_MOST_STEPS
    )
    return Convergence(result["steps"], result["change"] < HITS_TOLERANCE)


def read_candidates(database: Database, domain: str) -> dict[str, tuple[float, int]]:
    """Each candidate's authority and frequency."""
    rows = database.read_one("hits/scores", domain=domain)["rows"]
    return {text: (authority, frequency) for text, authority, frequency in rows}


def write_catalogue(
    database: Database, domain: str, catalogue: Catalogue, candidates: Iterable[str]
) -> None:
    features, meanings = catalogue.features, catalogue.meanings
    place = database, domain
    # Features go last, once no opinion is on them.
    unwanted = _FEATURES.write(
        *place, ([name, *_values(_FEATURES, feature)] for name, feature in features.items())
    )
    _SCORES.write(
        *place,
        ([name, f.authority, f.weight, _score(name, f)] for name, f in features.items()),
    )
    _TERMS.replace(*place, map(list, meanings.items()))
    _SUBJECTS.replace(*place, map(list, catalogue.own_terms.items()))
    database.write_until_done("settle/link_opinions", _OPINIONS_A_TRANSACTION, domain=domain)
    _FEATURES.delete(*place, unwanted)

    named = ((text, meanings.get(term_of(text))) for text in candidates)
    _NAMINGS.replace(*place, ([text, feature] for text, feature in named if feature))
    _HYPONYMS.replace(*place, map(list, catalogue.hyponyms))
    _TALLIES.replace(
        *place, ([*key, *_values(_TALLIES, tally)] for key, tally in catalogue.by_subject.items())
    )


def finish_settling(
    database: Database,
    domain: str,
    catalogue: Catalogue,
    class_concept: str | None,
    evidence: Evidence | None,
) -> None:
    """With `evidence`, also replace the stored parts by this, their sum."""
    properties = {
        "sentences": catalogue.sentences,
        "period": catalogue.period,
        "usual_change": catalogue.usual_change,
        "class_concept": class_concept,
    }
    counts = evidence.pack() if evidence else None
    database.write("settle/finish", domain=domain, properties=properties, counts=counts)


def _values(table: _Table, record: object) -> list[object]:
    return [getattr(record, name) for name in table.values]


def _score(name: str, feature: Feature) -> float | None:
    listed = name != OVERALL and not feature.hidden and feature.confidence
    return round(feature.confidence * feature.weight, 4) if listed else None
