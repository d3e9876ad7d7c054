"""Mining reviews into a domain, and finishing the domain afterwards."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import closing

from oprank.graph import reviews as stored
from oprank.graph.database import Database
from oprank.graph.domains import finish_load
from oprank.graph.known import outdated_keys, read_reviews
from oprank.graph.points import read_rules
from oprank.graph.store import read_domain
from oprank.records.domain import Domain
from oprank.records.reporter import Reporter
from oprank.records.review import Review
from oprank.settle import settle
from oprank.settle_points import needs_finding


def fetch_models(cluster: str | None, reporter: Reporter) -> None:
    """Call it before taking the lock, so that a slow download holds up nobody else."""
    from oprank.mining.review.miner import prepare_models

    if not cluster:
        prepare_models(reporter.notice)


def mine(
    database: Database, name: str, new: Collection[Review], cluster: str | None, reporter: Reporter
) -> None:
    """Mine and store the new reviews, and any stored ones that an older miner read."""
    from oprank.mining.batches import mine_in_batches
    from oprank.mining.review.miner import miner_version

    domain = read_domain(database, name)
    miner = miner_version(domain.settings.seeds)
    reviews = {review.key: review for review in new}
    if domain.miner != miner:
        outdated = read_reviews(database, name, outdated_keys(database, name, miner))
        if outdated:
            reporter.notice(f"Mining {len(outdated):,} stored reviews again.")
        reviews = {review.key: review for review in outdated} | reviews
    if not reviews:
        return

    done = foreign = 0
    reporter.progress("Mining reviews", done, len(reviews))
    mined = mine_in_batches(list(reviews.values()), domain.settings.seeds, cluster)
    with closing(mined):
        for batch, findings in mined:
            stored.write_reviews(database, name, miner, batch, findings)
            done += len(batch)
            foreign += sum(not found.english for found in findings)
            reporter.progress("Mining reviews", done, len(reviews))
    if foreign:
        reporter.notice(f"Kept but not mined, as they are not in English: {foreign:,}.")


def finish(database: Database, name: str, labels: Sequence[str], reporter: Reporter) -> None:
    from oprank.mining.review.miner import miner_version

    settle(database, name, reporter, rules=True)
    seeds = read_domain(database, name).settings.seeds
    finish_load(database, name, labels, miner_version(seeds))


def settle_again(database: Database, domain: Domain, reporter: Reporter) -> None:
    """After an edit or a removal.

    Two taggers' vectors do not compare, so points are never found among an older one's.
    """
    from oprank.mining.review.miner import miner_version

    has_new_rules = needs_finding(database, domain, read_rules(database, domain.name))
    is_outdated = domain.miner != miner_version(domain.settings.seeds)
    if is_outdated and (has_new_rules or not domain.settled):
        mine(database, domain.name, [], None, reporter)
        finish(database, domain.name, [], reporter)
    else:
        settle(database, domain.name, reporter, rules=not domain.settled)


def is_current(domain: Domain, labels: Iterable[str]) -> bool:
    from oprank.mining.review.miner import miner_version

    is_finished = domain.settled and set(domain.loading).isdisjoint(labels)
    return is_finished and domain.miner == miner_version(domain.settings.seeds)
