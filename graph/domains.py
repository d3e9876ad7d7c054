"""Domains and their subjects."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import NamedTuple

from oprank.graph.database import Database
from oprank.graph.statements import read_as, read_one, write
from oprank.records.choices import Period
from oprank.records.domain import Settings
from oprank.records.names import Suggestion


class DomainSize(NamedTuple):
    domain: str
    subjects: int
    reviews: int
    opinions: int
    features: int
    class_word: str | None
    period: Period | None


class SubjectSize(NamedTuple):
    domain: str
    subject: str
    reviews: int


def domain_sizes(database: Database) -> list[DomainSize]:
    return read_as(DomainSize, database, "read/domains")


def subject_sizes(database: Database, domain: str | None) -> list[SubjectSize]:
    """Of one domain or of all, the most reviewed first."""
    return read_as(SubjectSize, database, "read/subjects", domain=domain)


def what_subjects_are(database: Database, domain: str) -> dict[str, str]:
    return dict(read_one(database, "read/subject_kinds", domain=domain)["rows"])


def subjects_called(database: Database, name: str) -> list[SubjectSize]:
    return read_as(SubjectSize, database, "read/subject_domains", name=name)


def suggest_subjects(database: Database, domain: str, text: str, top: int) -> list[Suggestion]:
    query = "analysis/complete_subject"
    return read_as(Suggestion, database, query, domain=domain, text=text, top=top)


def begin_change(
    database: Database, domain: str, files: Sequence[str] = (), settings: Settings | None = None
) -> None:
    """From here until it is settled, readers are told that the domain is being changed."""
    chosen = settings and {name: value for name, value in asdict(settings).items() if value}
    encoded = json.dumps(chosen, sort_keys=True) if settings else None
    write(database, "load/begin", domain=domain, files=list(files), settings=encoded)


def expect_reviews(database: Database, domain: str, more: int) -> int:
    """Tell readers how many are still to come. Returns how many are stored."""
    return int(write(database, "load/expect", domain=domain, more=more)[0]["stored"])


def finish_load(database: Database, domain: str, files: Sequence[str], miner: str) -> None:
    write(database, "load/finish", domain=domain, files=list(files), miner=miner)


def write_ranking(database: Database, domain: str, functions: Sequence[str]) -> None:
    write(database, "rank/set_function", domain=domain, ranking=functions)


def guessed_subjects(database: Database) -> list[SubjectSize]:
    """Those that were named after a file, in every domain."""
    return read_as(SubjectSize, database, "read/guessed_subjects")


def subject_names(database: Database, domain: str) -> list[str]:
    return list(read_one(database, "search/subjects", domain=domain)["names"])
