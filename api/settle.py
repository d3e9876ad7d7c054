"""The domain-wide steps, which follow every change to a domain's reviews or thesaurus."""

from oprank.graph import derived, points
from oprank.graph.corrections import revise_opinions
from oprank.graph.database import Database
from oprank.graph.edits import take_up_edits
from oprank.graph.meanings import write_meanings
from oprank.graph.people import refresh_people
from oprank.graph.store import read_domain
from oprank.graph.tallies import write_tallies
from oprank.records.corrections import change_in_evidence
from oprank.records.digest import digest
from oprank.records.names import OVERALL
from oprank.records.reporter import Reporter
from oprank.settle_points import find_points, place_corrected

_TASK = "Finding features and points"
_STEPS = 6


def settle(database: Database, name: str, reporter: Reporter, *, rules: bool = False) -> None:
    """Bring a domain's graph up to date with its evidence. The caller holds the write lock.

    Propagation and HITS run only if the evidence changed, or if `rules` says their settings did.
    So does the finding of points, and also when users have changed those.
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
    revised = revise_opinions(database, name)
    # What is stored stays as it was mined, so that each review's share can be taken out again.
    evidence.add(corrections := change_in_evidence(revised))
    catalogue = build_catalogue(evidence, candidates, edits, domain.settings)
    evidence.subtract(corrections)
    reporter.progress(_TASK, 3, _STEPS)
    derived.write_catalogue(database, name, catalogue, candidates)
    reporter.progress(_TASK, 4, _STEPS)
    point_rules = points.read_rules(database, name)
    grouped_by = digest(point_rules)
    if rules or parts > 1 or grouped_by != domain.grouped_by:
        find_points(database, name, point_rules, catalogue.terms, revised)
    place_corrected(database, name, revised)
    listed = {
        term: feature for term, feature in catalogue.terms.meanings.items() if feature != OVERALL
    }
    points.link_to_features(database, name, listed)
    reporter.progress(_TASK, 5, _STEPS)
    refresh_people(database)
    write_meanings(database, name)
    write_tallies(database, name)
    derived.finish_settling(
        database, name, catalogue, class_concept, grouped_by, evidence if parts > 1 else None
    )
    reporter.progress(_TASK, _STEPS, _STEPS)
