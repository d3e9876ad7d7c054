"""Bringing a store up from an older format.

The new format is recorded first, so that an older oprank refuses a half-migrated store. Steps only
add, in small transactions, and skip what is done: after a kill they simply run again.
"""

from collections.abc import Callable
from itertools import batched

from oprank.graph.database import Database
from oprank.graph.known import read_reviews
from oprank.graph.meanings import write_meanings
from oprank.graph.people import refresh_people
from oprank.graph.review_rows import lookup_keys
from oprank.graph.reviews import review_number
from oprank.graph.statements import read, write
from oprank.graph.store import FORMAT, create_schema, read_overview
from oprank.graph.verdicts import write_verdicts
from oprank.records.reporter import Reporter

_REVIEWS_A_TRANSACTION = 5_000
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
    for older in range(found, FORMAT):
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


def _from_format_2(database: Database, reporter: Reporter) -> None:
    """Verdicts come to name their reviews. Points need vectors, so they wait for mining."""
    write(database, "migrate/drop_verdicts")
    for domain in read_overview(database).domains:
        write_verdicts(database, domain)


def _from_format_3(database: Database, reporter: Reporter) -> None:
    """For searches in any words, and for comparing people's ratings."""
    for row in read(database, "migrate/opinions_without_numbers"):
        for keys in batched(row["keys"], _REVIEWS_A_TRANSACTION):
            rows = [{"key": key, "number": review_number(key)} for key in keys]
            write(database, "migrate/add_numbers", domain=row["domain"], rows=rows)
    write(database, "migrate/stale_authors")
    refresh_people(database)
    for domain in read_overview(database).domains:
        write_meanings(database, domain)


_STEPS: dict[int, Callable[[Database, Reporter], None]] = {
    1: _from_format_1,
    2: _from_format_2,
    3: _from_format_3,
}
