"""Bringing a store up from an older format.

The new format is recorded first, so that an older oprank refuses a half-migrated store. Steps only
add, in small transactions, and skip what is done: after a kill they simply run again.
"""

from collections.abc import Callable

from oprank.graph.database import Database
from oprank.graph.statements import write
from oprank.graph.store import FORMAT, create_schema, read_overview
from oprank.records.reporter import Reporter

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
    reporter.progress(_TASK, 0, 1)
    write(database, "migrate/place_judgements")
    reporter.progress(_TASK, 1, 1)


_STEPS: dict[int, Callable[[Database, Reporter], None]] = {1: _from_format_1}
