"""Mining reviews into a domain, and finishing the domain afterwards."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import batched

from oprank.graph import reviews as stored
from oprank.graph.database import Database
from oprank.graph.domains import expect_reviews, finish_load
from oprank.graph.known import outdated_keys, read_reviews
from oprank.graph.points import read_rules
from oprank.graph.store import read_domain
from oprank.records.domain import Domain
from oprank.records.reporter import Reporter
from oprank.records.review import Review
from oprank.settle import settle
from oprank.settle_points import needs_finding

FIRST_ANSWERS = 200  # reviews
_WIDENING = 4
_REVIEWS_A_QUERY = 1_000
_TASK = "Mining reviews"


def fetch_models(cluster: str | None, reporter: Reporter) -> None:
    """Call it before taking the lock, so that a slow download holds up nobody else."""
    from oprank.mining.review.miner import prepare_models

    if not cluster:
        prepare_models(reporter.notice)


def mine(
    database: Database, name: str, new: Collection[Review], cluster: str | None, reporter: Reporter
) -> None:
    """Mine and store any stored reviews that an older miner read, and then the new ones.

    These come in the order of their keys, which are hashes. So those that are stored at any moment
    are a fair sample, and the domain is settled now and then to give answers from it.
    """
    from oprank.mining.batches import mine_in_batches
    from oprank.mining.review.miner import miner_version

    domain = read_domain(database, name)
    miner = miner_version(domain.settings.seeds)
    outdated = outdated_keys(database, name, miner) if domain.miner != miner else []
    if outdated:
        reporter.notice(f"Mining {len(outdated):,} stored reviews again.")
    total, done, foreign = len(outdated) + len(new), 0, 0
    if not total:
        return

    def reviews() -> Iterator[Review]:
        for keys in batched(outdated, _REVIEWS_A_QUERY):
            yield from read_reviews(database, name, keys)
        yield from new

    before, settled = expect_reviews(database, name, len(new)) - len(outdated), domain.reviews
    reporter.progress(_TASK, done, total)
    with closing(mine_in_batches(reviews(), domain.settings.seeds, cluster)) as mined:
        for batch, findings in mined:
            stored.write_reviews(database, name, miner, batch, findings)
            done += len(batch)
            foreign += sum(not found.english for found in findings)
            reporter.progress(_TASK, done, total)
            # Two taggers' vectors do not compare, so none of an older one's may be left.
            if done >= len(outdated) and _is_time_to_settle(before + done, settled, total - done):
                settle(database, name, _Aside(reporter, done, total), is_new=True, is_final=False)
                if not settled:
                    reporter.first_answers(name, done, total)
                settled = before + done
    if foreign:
        reporter.notice(f"Kept but not mined, as they are not in English: {foreign:,}.")


def _is_time_to_settle(stored: int, settled: int, to_come: int) -> bool:
    """The intervals widen, so that all the early settling costs less than the last."""
    return max(FIRST_ANSWERS, _WIDENING * settled) <= stored <= to_come / 2


class _Aside(Reporter):
    """Keeps showing how far mining is, which also lets the job be cancelled."""

    def __init__(self, reporter: Reporter, done: int, total: int) -> None:
        self._show = partial(reporter.progress, _TASK, done, total)

    def progress(self, task: str, done: int, total: int) -> None:
        self._show()


def finish(database: Database, name: str, labels: Sequence[str], reporter: Reporter) -> None:
    from oprank.mining.review.miner import miner_version

    settle(database, name, reporter, is_new=True)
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
        settle(database, domain.name, reporter, is_new=not domain.settled)


def is_current(domain: Domain, labels: Iterable[str]) -> bool:
    from oprank.mining.review.miner import miner_version

    is_finished = domain.settled and set(domain.loading).isdisjoint(labels)
    return is_finished and domain.miner == miner_version(domain.settings.seeds)
