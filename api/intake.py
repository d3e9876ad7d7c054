"""Taking in the reviews that were read: all is planned first, so that a refusal changes nothing."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from oprank.forgotten import Forgotten
from oprank.graph.database import Database
from oprank.graph.domains import begin_change
from oprank.graph.reviews import amend_reviews, rescale
from oprank.graph.store import read_overview
from oprank.mine import fetch_models, finish, is_current, mine
from oprank.names import same_name
from oprank.placing import Readings, adopt_subjects, choose_domain, note_guessed_subjects
from oprank.reading.sample import Sample
from oprank.reading.shelf import ReviewReading
from oprank.reconcile import Changes, Plan, reconcile, reconcile_with_nothing
from oprank.records.reporter import Reporter
from oprank.records.sources import Source
from oprank.session import Session
from oprank.writing import writing


def add_reviews(
    session: Session,
    files: Sequence[Source],
    groups: Sequence[Readings],
    domain: str | None,
    cluster: str | None,
    when_planned: Callable[[], None],
    *,
    sample: int | None,
    share: bool,
) -> list[str | None]:
    """Returns the domain of each file's group. The readings are left holding what was loaded."""
    reporter = session.reporter
    fetch_models(cluster, reporter)
    with writing(session, share=share) as database:
        chosen, planned = _place(database, files, groups, domain, reporter)
        plans = [reconcile(database, name, readings) for name, readings in planned.items()]
        changes = dict(zip(planned, _within(sample, plans), strict=True))
        note_guessed_subjects([reading for readings in groups for reading in readings])
        when_planned()

        known, begun = read_overview(database).domains, {}
        for name, change in changes.items():
            labels = [reading.file for reading in planned[name]]
            if any(change) or (name in known and not is_current(known[name], labels)):
                begin_change(database, name, labels)
                begun[name] = labels
        for name, labels in begun.items():
            for rescaling in changes[name].rescalings:
                rescale(database, name, rescaling)
            amend_reviews(database, name, changes[name].to_amend)
            mine(database, name, changes[name].to_mine, cluster, reporter)
            finish(database, name, labels, reporter)
    return chosen


def rehearse(groups: Sequence[Readings], sample: int | None) -> None:
    """Count each group's records as a load into an empty domain would."""
    _within(sample, list(map(reconcile_with_nothing, groups)))


def _within(size: int | None, plans: Sequence[Plan]) -> list[Changes]:
    """The sample is drawn last, so that all else is decided as for the whole."""
    sample = Sample(size, [ranks for plan in plans for ranks in plan.ranks])
    for plan in plans:
        for reading in plan.readings:
            sample.narrow(reading)
    return [
        Changes(
            plan.changes.rescalings,
            sample.of(plan.changes.to_amend),
            sample.of(plan.changes.to_mine).in_order_of_key(),
        )
        for plan in plans
    ]


def _place(
    database: Database,
    files: Sequence[Source],
    groups: Sequence[Readings],
    domain: str | None,
    reporter: Reporter,
) -> tuple[list[str | None], dict[str, list[ReviewReading]]]:
    """Each group's domain, and each domain's readings."""
    forgotten = Forgotten(database)
    if domain:
        domain = next(iter(same_name(domain, list(read_overview(database).domains))), domain)
    chosen: list[str | None] = []
    planned: dict[str, list[ReviewReading]] = defaultdict(list)
    for file, readings in zip(files, groups, strict=True):
        for reading in readings:
            forgotten.take_reviews_out_of(reading)
        if any(reading.items for reading in readings):
            name = domain or choose_domain(database, file, readings, planned, reporter)
            planned[name] += readings
            chosen.append(name)
        else:
            chosen.append(None)
    for name, readings in planned.items():
        adopt_subjects(database, name, readings)
    return chosen, planned
