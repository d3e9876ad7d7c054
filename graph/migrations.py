"""Bringing a store up from an older format.

The new format is recorded first, so that an older oprank refuses a half-migrated store. Steps only
add, in small transactions, and skip what is done: after a kill they simply run again.
"""

from collections.abc import Callable, Sequence
from itertools import batched

import numpy as np
import pandas as pd

from oprank.graph.database import Database
from oprank.graph.domains import subject_names
from oprank.graph.known import read_reviews
from oprank.graph.meanings import write_meanings
from oprank.graph.mentions import FIT_STEPS, write_mentions
from oprank.graph.packing import unpack
from oprank.graph.people import refresh_people
from oprank.graph.review_rows import lookup_keys
from oprank.graph.statements import read, write
from oprank.graph.store import FORMAT, create_schema, read_overview
from oprank.graph.tallies import state_of_counts, write_tallies
from oprank.records.meanings import opinion_id
from oprank.records.reporter import Reporter
from oprank.records.review import review_number

_REVIEWS_A_TRANSACTION = 5_000
_SUBJECTS_A_QUERY = 50
_MENTIONS_OF_FORMAT_4 = np.dtype(
    [("point", "<u8"), ("review", "<u4"), ("sign", "i1"), ("fit", "u1"), ("opinion", "<u8")]
)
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
    """Its tables are packed again with format 4's. Points need vectors, so they wait for mining."""


def _from_format_3(database: Database, reporter: Reporter) -> None:
    """For comparing people's ratings."""
    write(database, "migrate/stale_authors")
    refresh_people(database)


def _from_format_4(database: Database, reporter: Reporter) -> None:
    """Every packed table comes to know a review by its number, so that all can be filtered."""
    for row in read(database, "migrate/reviews_without_numbers"):
        for keys in batched(row["keys"], _REVIEWS_A_TRANSACTION):
            rows = [{"key": key, "number": review_number(key)} for key in keys]
            write(database, "migrate/add_numbers", domain=row["domain"], rows=rows)
    write(database, "migrate/uncount")
    for domain in read_overview(database).domains:
        for subjects in batched(subject_names(database, domain), _SUBJECTS_A_QUERY):
            _repack_mentions(database, domain, subjects)
        write_meanings(database, domain)
        write_tallies(database, domain)
        write(database, "migrate/counted", domain=domain, counted=state_of_counts(database, domain))


def _repack_mentions(database: Database, domain: str, subjects: Sequence[str]) -> None:
    """The older table had only each review's most typical opinion, so the others get no fit."""
    rows = read(database, "migrate/mentions", domain=domain, subjects=subjects)
    made = pd.DataFrame(
        [(place, *opinion) for place, row in enumerate(rows) for opinion in row["made"]],
        columns=["subject", "id", "review_number", "orientation", "point"],
    )
    older, _ = unpack([row["mentions"].partition(" ")[2] for row in rows], _MENTIONS_OF_FORMAT_4)
    fits = dict(zip(map(opinion_id, older["opinion"]), older["fit"] / FIT_STEPS, strict=True))
    made["fit"] = np.array([fits.get(opinion, 0) for opinion in made["id"]], float)
    write_mentions(database, domain, [row["subject"] for row in rows], made)


_STEPS: dict[int, Callable[[Database, Reporter], None]] = {
    1: _from_format_1,
    2: _from_format_2,
    3: _from_format_3,
    4: _from_format_4,
}
