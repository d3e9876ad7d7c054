"""Bringing a store up from an older format.

The new format is recorded first, so that an older oprank refuses a half-migrated store. Steps go
in small transactions, and skip what is done: after a kill they simply run again.
"""

from collections.abc import Callable
from itertools import batched

from oprank.graph.database import Database
from oprank.graph.format_5 import move_into_packs
from oprank.graph.known import read_reviews
from oprank.graph.review_rows import lookup_keys
from oprank.graph.statements import change_schema, read, write, write_until_done
from oprank.graph.store import FORMAT, create_schema, read_overview
from oprank.records.reporter import Reporter
from oprank.records.review import review_number

_REVIEWS_A_TRANSACTION = 5_000
_SUBJECTS_A_TRANSACTION = 50
_TASK = "Upgrading the store"


def migrate(database: Database, reporter: Reporter) -> None:
    """The caller holds the lock."""
    overview = read_overview(database)
    found = overview.format or FORMAT
    if found == FORMAT or overview.restoring:
        return
    reporter.notice(
        f"Upgrading the store from format {found} to {FORMAT}. "
        "Older versions of oprank will not open it."
    )
    for older in (older for older in _STEPS if older >= found):
        write(database, "migrate/mark", format=FORMAT, migrating_from=older)
        create_schema(database)
        _STEPS[older](database, reporter)
    write(database, "migrate/mark", format=FORMAT, migrating_from=None)


def _from_format_1(database: Database, reporter: Reporter) -> None:
    write(database, "migrate/place_judgements")
    domains = read(database, "migrate/reviews_without_keys")
    done, total = 0, sum(len(row["keys"]) for row in domains)
    for row in domains:
        for keys in batched(row["keys"], _REVIEWS_A_TRANSACTION):
            reporter.progress(_TASK, done, total)
            reviews = read_reviews(database, row["domain"], keys)
            rows = [lookup_keys(review) | {"key": review.key} for review in reviews]
            write(database, "migrate/add_keys", domain=row["domain"], rows=rows)
            done += len(keys)
    reporter.progress(_TASK, total, total)


def _from_format_4(database: Database, reporter: Reporter) -> None:
    for row in read(database, "migrate/reviews_without_numbers"):
        for keys in batched(row["keys"], _REVIEWS_A_TRANSACTION):
            rows = [{"key": key, "number": review_number(key)} for key in keys]
            write(database, "migrate/add_numbers", domain=row["domain"], rows=rows)


def _from_format_5(database: Database, reporter: Reporter) -> None:
    """Features and points stay as they are. The next edit or load makes the vocabulary."""
    change_schema(
        database, (f"DROP INDEX oprank_opinion_{n} IF EXISTS" for n in ("term", "subject"))
    )
    # One that has noted its reviews is done, and its older tables may be gone.
    for domain in (
        name for name, one in read_overview(database).domains.items() if not one.reviews
    ):
        move_into_packs(
            database, domain, lambda share: reporter.progress(_TASK, int(99 * share), 100)
        )
    write_until_done(database, "migrate/clear_subjects", _SUBJECTS_A_TRANSACTION)
    write_until_done(database, "migrate/clear_rest", _REVIEWS_A_TRANSACTION)
    reporter.progress(_TASK, 100, 100)


# What formats 3 and 4 added is now in packs. Points need vectors, so they wait for mining.
_STEPS: dict[int, Callable[[Database, Reporter], None]] = {
    1: _from_format_1,
    4: _from_format_4,
    5: _from_format_5,
}
