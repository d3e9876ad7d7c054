"""Loading files: reviews, and what is known about people and features."""

from collections import Counter
from collections.abc import Sequence
from importlib import resources
from itertools import islice
from typing import Any

import pandas as pd

from oprank import point_edits
from oprank.feature_edits import add_hyponyms
from oprank.feedback import add_links
from oprank.records.advice import about
from oprank.records.choices import FileKind
from oprank.records.errors import InputError, UnknownNameError
from oprank.records.fields import field_key
from oprank.records.frames import Record
from oprank.records.reading import Reading, ReadOptions
from oprank.records.reporter import Reporter
from oprank.records.sources import Source
from oprank.session import Session

_MOST_ROWS_LISTED = 1_000_000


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
    # The readers are slow to import, and no other operation needs them.
    from oprank.intake import add_reviews, rehearse
    from oprank.reading.links import read_links
    from oprank.reading.reviews import read_reviews
    from oprank.reading.shelf import Shelf

    if not files:
        raise InputError("Name at least one file to load.")
    if options.sample and kind != "reviews":
        raise InputError(f"Only reviews can be sampled. Load all of the {kind}.", "sample")
    shelf = Shelf()
    groups: list[list[Any]] = [
        read_reviews(file, options, shelf=shelf, reporter=session.reporter)
        if kind == "reviews"
        else read_links(file, kind, options)
        for file in files
    ]
    readings = [reading for group in groups for reading in group]

    _check_fields([*options.fields, *options.leave_out], readings)

    def pass_on_notices() -> None:
        for reading in readings:
            while reading.notices:
                session.reporter.notice(about(reading.file, reading.notices.pop(0)))

    pass_on_notices()
    domains: Sequence[str | None] = [domain] * len(groups)
    if kind == "reviews" and dry_run:
        rehearse([readings] if domain else groups, options.sample)
        pass_on_notices()
    elif kind == "reviews":
        domains = add_reviews(
            session,
            files,
            groups,
            domain,
            cluster,
            pass_on_notices,
            sample=options.sample,
            share=share,
        )
    elif kind == "thesaurus" and not dry_run:
        add_hyponyms(session, readings, domain)
    elif kind == "points" and not dry_run:
        point_edits.add_from(session, readings, domain)
    elif not dry_run:
        add_links(session, readings, share=share)
    if left := sum(reading.unsampled for reading in readings):
        session.reporter.notice(
            f"This is only a fair sample, which leaves out {left:,} reviews. To add them, load the "
            "same files again without a sample, or with a larger one."
        )
    placed = zip(groups, domains, strict=True)
    return pd.DataFrame([_account(reading, name) for group, name in placed for reading in group])


def demo(session: Session) -> pd.DataFrame:
    with resources.as_file(resources.files("oprank.examples")) as examples:
        files = [examples / "games.csv", examples / "patch.csv"]
        account = load(session, files, "reviews", "games", ReadOptions())
        with session.reporting_to(Reporter()):
            for kind in ("friends", "interests", "trust"):
                load(session, [examples / f"{kind}.csv"], kind, None, ReadOptions())
    return account


def _check_fields(asked: Sequence[str], readings: Sequence[Reading[Any]]) -> None:
    spare = {field_key(name): name for reading in readings for name in reading.unused}
    for name in asked:
        if field_key(name) not in spare:
            raise UnknownNameError("column without a role", name, spare.values())


def _account(reading: Reading[Any], domain: str | None) -> Record:
    skipped = Counter(reading.skipped.reasons) + Counter({"outside the sample": reading.unsampled})
    return {
        "file": reading.file,
        "columns": reading.columns,
        "unused": reading.unused,
        "fields": reading.fields,
        "records": reading.records,
        "loaded": len(reading.items),
        "updated": reading.updated,
        "duplicates": reading.duplicates,
        "skipped": dict(skipped),
        "skipped_rows": [
            {"line": row.line, "reason": row.reason}
            for row in islice(reading.skipped, _MOST_ROWS_LISTED)
        ],
        "domain": domain,
    }
