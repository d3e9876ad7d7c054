"""What a load changes in one domain. Working that out writes nothing."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import batched, compress
from typing import NamedTuple

import numpy as np

from oprank.graph import known
from oprank.graph.database import Database
from oprank.graph.domains import domain_sizes
from oprank.graph.reviews import can_amend
from oprank.reading.keys import free_keys
from oprank.reading.ledger import Ledger
from oprank.reading.rating_plan import HeldMarks, rate
from oprank.reading.shelf import Ranks, ReviewReading, Reviews, is_among, joined
from oprank.records.review import Rescaling

_REVIEWS_AT_A_TIME = 5_000


class Changes(NamedTuple):
    rescalings: list[Rescaling]
    to_amend: Reviews
    to_mine: Reviews


class Plan(NamedTuple):
    readings: Sequence[ReviewReading]  # left holding what is new or changed, with the rest counted
    changes: Changes
    ranks: list[Ranks]  # of the keys that all their records will have in the store


def reconcile(database: Database, domain: str, readings: Sequence[ReviewReading]) -> Plan:
    if not any(size.reviews for size in domain_sizes(database) if size.domain == domain):
        return reconcile_with_nothing(readings)
    related, unchanged = _set_aside_unchanged(database, domain, readings)
    held_marks = partial(known.held_marks, database, domain)
    plan = _plan(readings, related, held_marks, partial(known.stored_versions, database, domain))
    return plan._replace(ranks=plan.ranks + unchanged)


def reconcile_with_nothing(readings: Sequence[ReviewReading]) -> Plan:
    return _plan(readings, readings[0].items[:0], lambda *_: [], lambda _: ())


def _plan(
    readings: Sequence[ReviewReading],
    related: Reviews,
    held_marks: HeldMarks,
    stored_among: Callable[[list[str]], Collection[str]],
) -> Plan:
    rescalings = rate(readings, held_marks, related)
    for rescaling in rescalings:
        related.revise(rescaling.of)

    ledger = Ledger(related)
    entries = [ledger.add(reading) for reading in readings]
    free_keys(ledger.new, related, stored_among)
    before, after = ledger.changed()
    is_slight = np.fromiter(map(can_amend, before, after, strict=True), np.bool_)
    changes = Changes(rescalings, after[is_slight], joined([ledger.new, after[~is_slight]]))
    return Plan(readings, changes, [ledger.at(some).ranks for some in entries])


def _set_aside_unchanged(
    database: Database, domain: str, readings: Sequence[ReviewReading]
) -> tuple[Reviews, list[Ranks]]:
    """Counts the records that are stored just as they are.

    Returns the stored reviews that the rest may touch, and the ranks of what was set aside.
    """
    keys: set[str] = set()
    are_changed: list[bool] = []
    records = joined([reading.items for reading in readings])
    for batch in batched(records, _REVIEWS_AT_A_TIME):
        versions = known.stored_versions(database, domain, {review.key for review in batch})
        differ = [r.key not in versions or versions[r.key] != r.version for r in batch]
        changed = list(compress(batch, differ))
        keys |= known.related_keys(database, domain, changed)
        keys |= versions.keys() & {review.key for review in changed}
        are_changed += differ
    related = records.shelf.add(
        review
        for batch in batched(sorted(keys), _REVIEWS_AT_A_TIME)
        for review in known.read_reviews(database, domain, batch)
    )
    is_kept = np.array(are_changed, np.bool_) | is_among(records.ranks, related.ranks)
    unchanged = []
    for reading in readings:
        its, is_kept = np.split(is_kept, [len(reading.items)])
        unchanged.append(reading.items[~its].ranks)
        reading.keep_only(reading.items[its])
    return related, unchanged
