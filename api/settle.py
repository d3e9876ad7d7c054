"""The domain-wide steps, which follow every change to a domain's reviews or thesaurus."""

from oprank.graph import derived
from oprank.graph.database import Database
from oprank.graph.edits import take_up_edits
from oprank.graph.people import refresh_people
from oprank.graph.store import read_domain
from oprank.graph.verdicts import write_verdicts
from oprank.records.reporter import Reporter

_TASK = "Ranking features"
_STEPS = 5


def settle(database: Database, name: str, reporter: Reporter, *, rules: bool = False) -> None:
    """Bring a domain's graph up to date with its evidence. The caller holds the write lock.

    Propagation and HITS run only if the evidence changed, or if `rules` says their settings did.
    """
    from oprank.mining.domain.candidates import indicator_graph
    from oprank.mining.domain.catalogue import build_catalogue

    domain = read_domain(database, name)
    reporter.progress(_TASK, 0, _STEPS)
    evidence, parts = derived.read_evidence(database, name)
    class_concept = domain.class_concept
    if rules or parts > 1:
        graph = indicator_graph(evidence, domain.settings)
        class_concept = graph.class_concept
        derived.write_indicator_graph(database, name, graph)
        reporter.progress(_TASK, 1, _STEPS)
        hits = derived.run_hits(database, name)
        if not hits.converged:
            reporter.warning(f"HITS had not converged after {hits.steps} steps; scores are rough.")
    reporter.progress(_TASK, 2, _STEPS)

    candidates = derived.read_candidates(database, name)
    edits = take_up_edits(database, name)
    catalogue = build_catalogue(evidence, candidates, edits, domain.settings)
    reporter.progress(_TASK, 3, _STEPS)
    derived.write_catalogue(database, name, catalogue, candidates)
    reporter.progress(_TASK, 4, _STEPS)
    refresh_people(database)
    write_verdicts(database, name)
    derived.finish_settling(
        database, name, catalogue, class_concept, evidence if parts > 1 else None
    )
    reporter.progress(_TASK, _STEPS, _STEPS)
