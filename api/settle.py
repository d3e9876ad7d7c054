"""The domain-wide steps, which follow every change to a domain's reviews or to its users' edits."""

from collections.abc import Callable, Sequence

from oprank.graph import derived, points
from oprank.graph.corrections import revise_opinions
from oprank.graph.database import Database
from oprank.graph.edits import take_up_edits
from oprank.graph.meanings import write_meanings
from oprank.graph.people import refresh_people
from oprank.graph.retallying import applied_corrections
from oprank.graph.store import read_domain
from oprank.graph.tallies import write_tallies
from oprank.records.corrections import change_in_evidence
from oprank.records.digest import digest
from oprank.records.domain import Domain, Edit, Terms
from oprank.records.reporter import Reporter
from oprank.settle_points import find_points, needs_finding, place_corrected, what_is_grouped_by

_TASK = "Finding features and points"
_STEPS = 6


def settle(database: Database, name: str, reporter: Reporter, *, rules: bool = False) -> None:
    """Bring a domain's graph up to date with its evidence. The caller holds the write lock.

    Everything is worked out again if the evidence changed, or if `rules` says that settings did.
    Otherwise only what follows from the users' edits that are new.
    """
    from oprank.rejoining import rejoin
    from oprank.retallying import retally

    def step(done: int) -> None:
        reporter.progress(_TASK, done, _STEPS)

    domain = read_domain(database, name)
    step(0)
    is_new = rules or derived.count_evidence(database, name) > 1
    edits, point_rules = take_up_edits(database, name), points.read_rules(database, name)
    revised = revise_opinions(database, name)
    corrections, change = change_in_evidence(revised), change_in_evidence(revised)
    finds_points = is_new or needs_finding(database, domain, point_rules)

    if finds_points or digest(edits) != domain.catalogued_by:
        chosen = [one.correction.feature for one in revised if one.correction.feature]
        terms = _find_features(database, domain, edits, chosen, step, reporter, is_new=is_new)
    else:
        derived.link_opinions(database, name)
        change.subtract(applied_corrections(database, name))
    retally(database, name, read_domain(database, name).period or "year", change)
    step(4)
    if finds_points:
        find_points(database, name, point_rules, terms, revised)
    else:
        rejoin(database, name, point_rules)
    place_corrected(database, name, revised)
    points.link_to_features(database, name)
    step(5)
    refresh_people(database)
    write_meanings(database, name)
    write_tallies(database, name)
    derived.finish_settling(
        database, name, digest(edits), what_is_grouped_by(point_rules), corrections
    )
    step(_STEPS)


def _find_features(
    database: Database,
    domain: Domain,
    edits: Sequence[Edit],
    chosen: Sequence[str],
    step: Callable[[int], None],
    reporter: Reporter,
    *,
    is_new: bool,
) -> Terms:
    """Propagation and HITS run only if the evidence or their settings are new."""
    from oprank.mining.domain.candidates import indicator_graph
    from oprank.mining.domain.catalogue import build_catalogue

    name, class_concept = domain.name, domain.class_concept
    evidence = derived.sum_evidence(database, name)
    if is_new:
        graph = indicator_graph(evidence, domain.settings)
        class_concept = graph.class_concept
        derived.write_indicator_graph(database, name, graph)
        step(1)
        hits = derived.run_hits(database, name)
        if not hits.converged:
            reporter.warning(f"HITS had not converged after {hits.steps} steps; scores are rough.")
    step(2)
    candidates = derived.read_candidates(database, name)
    catalogue = build_catalogue(evidence, candidates, edits, domain.settings, chosen)
    step(3)
    derived.write_catalogue(database, name, catalogue, candidates, class_concept)
    return catalogue.terms
