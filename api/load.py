"""Loading files: reviews, and what is known about people and features."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from importlib.resources import as_file
from importlib.resources import files as package_files
from itertools import count
from pathlib import Path
from typing import Any

import pandas as pd

from oprank.edits import add_hyponyms
from oprank.feedback import add_links
from oprank.forgotten import Forgotten
from oprank.graph import reviews as stored
from oprank.graph.database import Database
from oprank.graph.domains import begin_change, domain_sizes
from oprank.graph.store import read_overview
from oprank.mine import finish, is_current, mine
from oprank.names import same_name
from oprank.records.advice import Advice, about
from oprank.records.choices import FileKind
from oprank.records.domain import Domain
from oprank.records.errors import InputError
from oprank.records.reporter import Reporter
from oprank.records.review import Reading, ReadOptions, Review
from oprank.records.sources import Source
from oprank.session import Session
from oprank.writing import writing

_LONGEST_DOMAIN = 100
_COLUMNS = (
    "file",
    "columns",
    "records",
    "loaded",
    "duplicates",
    "skipped",
    "skipped_rows",
    "domain",
)


def load(
    session: Session,
    files: Sequence[Source],
    kind: FileKind,
    domain: str | None,
    options: ReadOptions,
    *,
    dry_run: bool = False,
    cluster: str | None = None,
    share: bool = False,
) -> pd.DataFrame:
    from oprank.reading.links import read_links
    from oprank.reading.reviews import read_reviews

    if not files:
        raise InputError("Name at least one file to load.")
    groups: list[list[Reading[Any]]] = [
        read_reviews(file, options) if kind == "reviews" else read_links(file, kind, options)
        for file in files
    ]
    readings = [reading for group in groups for reading in group]
    for reading in readings:
        for notice in reading.notices:
            session.reporter.notice(about(reading.file, notice))

    domains: Sequence[str | None] = [domain] * len(groups)
    if dry_run:
        pass
    elif kind == "reviews":
        with writing(session, share=share) as database:
            domains = _load_reviews(session, database, files, groups, domain, cluster)
    elif kind == "thesaurus":
        add_hyponyms(session, [item for reading in readings for item in reading.items], domain)
    else:
        add_links(session, readings, share=share)
    accounts = [
        _account(reading, name)
        for group, name in zip(groups, domains, strict=True)
        for reading in group
    ]
    return pd.DataFrame(accounts, columns=_COLUMNS)


def demo(session: Session) -> pd.DataFrame:
    with as_file(package_files("oprank.examples")) as examples:
        account = load(session, [examples / "games.csv"], "reviews", "games", ReadOptions())
        with session.reporting_to(Reporter()):
            for kind in ("friends", "interests", "trust"):
                load(session, [examples / f"{kind}.csv"], kind, None, ReadOptions())
    return account


def _load_reviews(
    session: Session,
    database: Database,
    files: Sequence[Source],
    groups: Sequence[list[Reading[Review]]],
    domain: str | None,
    cluster: str | None,
) -> list[str | None]:
    """Returns each group's domain. The readings are left holding only what was loaded."""
    forgotten = Forgotten(database)
    for group in groups:
        for reading in group:
            forgotten.take_reviews_out_of(reading)

    chosen: list[str | None] = []
    begun: dict[str, list[str]] = {}
    # Into a named domain, all files are mined together.
    together = [[reading for group in groups for reading in group]] if domain else groups
    for file, readings in zip(files, together, strict=False):
        if not any(reading.items for reading in readings):
            chosen.append(None)
            continue
        domains = read_overview(database).domains
        if domain:
            name = next(iter(same_name(domain, list(domains))), domain.strip())
        else:
            name = _choose_domain(session, database, domains, file, readings)
        chosen.append(name)
        new = _keep_newest(database, name, readings)
        labels = [reading.file for reading in readings]
        if new or not is_current(domains[name], labels):
            begin_change(database, name, labels)
            begun.setdefault(name, []).extend(labels)
            mine(database, name, new, cluster, session.reporter)
    for name, labels in begun.items():
        finish(database, name, labels, session.reporter)
    return chosen * len(groups) if domain else chosen


def _choose_domain(
    session: Session,
    database: Database,
    domains: Mapping[str, Domain],
    file: Source,
    readings: Sequence[Reading[Review]],
) -> str:
    label = readings[0].file
    reviews = [review for reading in readings for review in reading.items]
    sharing = stored.domains_sharing(database, reviews) if domains else []
    if len(sharing) > 1:
        raise InputError(
            f"{label} shares reviews or subjects with {' and '.join(sharing)}. Choose one.",
            "domain",
        )
    if sharing:
        session.reporter.notice(f"Adding to {sharing[0]!r}, which shares reviews or subjects.")
        return sharing[0]

    base = _name_after(file)
    # A load that died before its first batch left an empty domain to go on with.
    taken = {size.domain for size in domain_sizes(database) if size.reviews}
    name = next(n for i in count(1) if (n := f"{base}-{i}" if i > 1 else base) not in taken)
    session.reporter.notice(Advice(f"Starting the domain {name!r}, as none was named.", "domain"))
    return name


def _keep_newest(
    database: Database, domain: str, readings: Sequence[Reading[Review]]
) -> list[Review]:
    """Count as duplicates all but the newest version of each review, here or in the store."""
    keys = {review.key for reading in readings for review in reading.items}
    versions = stored.stored_versions(database, domain, keys)
    newest: dict[str, Review] = {}
    for reading in readings:
        for review in reading.items:
            if (version := review.version) > versions.get(review.key, ""):
                versions[review.key], newest[review.key] = version, review
    for reading in readings:
        kept = [review for review in reading.items if newest.get(review.key) is review]
        reading.duplicates += len(reading.items) - len(kept)
        reading.items = kept
    return list(newest.values())


def _name_after(file: Source) -> str:
    if isinstance(file, pd.DataFrame) or file == "-":
        return "reviews"
    return Path(file).resolve().name.lstrip(".").partition(".")[0][:_LONGEST_DOMAIN] or "reviews"


def _account(reading: Reading[Any], domain: str | None) -> dict[str, object]:
    return {
        "file": reading.file,
        "columns": reading.columns,
        "records": reading.records,
        "loaded": len(reading.items),
        "duplicates": reading.duplicates,
        "skipped": dict(Counter(row.reason for row in reading.skipped)),
        "skipped_rows": [asdict(row) for row in reading.skipped],
        "domain": domain,
    }
