"""What a load changes in one domain. Working that out writes nothing."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from oprank.graph import known
from oprank.graph.database import Database
from oprank.graph.reviews import can_amend
from oprank.reading.keys import with_free_keys
from oprank.reading.ledger import Ledger
from oprank.reading.rating_plan import rate
from oprank.records.reading import Reading
from oprank.records.review import Rescaling, Review


class Changes(NamedTuple):
    rescalings: list[Rescaling]
    to_amend: list[Review]
    to_mine: list[Review]


def reconcile(database: Database, domain: str, readings: Sequence[Reading[Review]]) -> Changes:
    """The readings are left holding only what is new or changed, with the rest counted."""
    versions = partial(known.stored_versions, database, domain)
    stored = {review.key: review for review in _set_aside_unchanged(database, domain, readings)}
    rescalings = rate(readings, partial(known.held_marks, database, domain), stored)
    for rescaling in rescalings:
        stored = {key: rescaling.of(review) for key, review in stored.items()}

    ledger = Ledger(stored.values())
    for reading in readings:
        ledger.add(reading)
    new = [entry.review for entry in ledger.entries if entry.stored is None]
    changes = Changes(rescalings, to_amend=[], to_mine=with_free_keys(new, versions))
    for entry in ledger.entries:
        if entry.stored and entry.stored != entry.review:
            is_slight = can_amend(entry.stored, entry.review)
            (changes.to_amend if is_slight else changes.to_mine).append(entry.review)
    return changes


def _set_aside_unchanged(
    database: Database, domain: str, readings: Sequence[Reading[Review]]
) -> list[Review]:
    """Counts the records that are stored just as they are. Returns what the rest may touch."""
    records = [review for reading in readings for review in reading.items]
    versions = known.stored_versions(database, domain, {review.key for review in records})
    changed = [review for review in records if versions.get(review.key) != review.version]
    related = known.related_keys(database, domain, changed)
    related |= versions.keys() & {review.key for review in changed}
    for reading in readings:
        rest = [r for r in reading.items if r.key in related or versions.get(r.key) != r.version]
        reading.keep_only(rest)
    return known.read_reviews(database, domain, related)
