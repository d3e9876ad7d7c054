"""Loading files: reviews, and what is known about people and features."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, replace
from itertools import count
from pathlib import Path
from typing import Any, Literal, get_args

import pandas as pd

from oprank.feedback import Feedback
from oprank.graph import reviews as stored
from oprank.graph.database import Database
from oprank.graph.people import ForgottenPeople
from oprank.graph.store import Domain, read_domains
from oprank.records.domain import Period
from oprank.records.errors import InputError
from oprank.records.names import words_of
from oprank.records.review import Reading, Review
from oprank.session import one_of, same_name
from oprank.thesaurus import Thesaurus

type Source = str | os.PathLike[str] | pd.DataFrame
type Kind = Literal["reviews", "friends", "interests", "trust", "thesaurus", "judgements"]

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


class Loading(Feedback, Thesaurus):
    def load(
        self,
        *files: Source,
        kind: Kind = "reviews",
        domain: str | None = None,
        subject: str | None = None,
        columns: Mapping[str, str] | None = None,
        source: str | None = None,
        day_first: bool | None = None,
        dry_run: bool = False,
        cluster: str | None = None,
        share_database: bool = False,
    ) -> pd.DataFrame:
        """Load files, folders or frames, and account for every record: one row a file.

        A review that the store already has, in this version or a later one, is a duplicate. All
        files are read before anything is written. If a load is interrupted, repeat it to resume.
        """
        one_of("The kind", kind, get_args(Kind.__value__))
        if not files:
            raise InputError("Name at least one file to load.")
        if domain is not None and not 0 < len(domain.strip()) <= _LONGEST_DOMAIN:
            raise InputError(f"A domain's name must have 1 to {_LONGEST_DOMAIN} characters.")

        groups: list[list[Reading[Any]]]
        if kind == "reviews":
            from oprank.reading.reviews import read_reviews

            groups = [
                read_reviews(
                    file, subject=subject, columns=columns, site=source, day_first=day_first
                )
                for file in files
            ]
        else:
            from oprank.reading.links import read_links

            groups = [read_links(file, kind, columns=columns, site=source) for file in files]
        readings = [reading for group in groups for reading in group]
        for reading in readings:
            for notice in reading.notices:
                self._reporter.notice(f"{reading.file}: {notice}")

        domains: Sequence[str | None] = [domain] * len(groups)
        if dry_run:
            pass
        elif kind == "reviews":
            with self._writing(share=share_database) as database:
                domains = self._load_reviews(database, files, groups, domain, cluster)
        elif kind == "thesaurus":
            self._load_thesaurus([item for reading in readings for item in reading.items], domain)
        else:
            self._load_links(readings, share=share_database)
        accounts = [
            _account(reading, name)
            for group, name in zip(groups, domains, strict=True)
            for reading in group
        ]
        return pd.DataFrame(accounts, columns=_COLUMNS)

    def refresh(
        self,
        *,
        domain: str | None = None,
        class_word: str | None = None,
        period: Period | Literal["auto"] | None = None,
        seeds: Source | None = None,
        cluster: str | None = None,
    ) -> None:
        """Change a domain's settings, and bring it up to date from the reviews in the store.

        `auto` returns a setting to its default. This also gives up on any unfinished load,
        keeping the reviews that it had stored.
        """
        changes: dict[str, Any] = {}
        if class_word is not None:
            if not words_of(class_word):
                raise InputError(f"The class word must be a word, not {class_word!r}.")
            changes["class_word"] = class_word
        if period is not None:
            changes["period"] = one_of("The period", period, (*get_args(Period.__value__), "auto"))
        if isinstance(seeds, str) and seeds == "auto":
            changes["seeds"] = seeds
        elif seeds is not None:
            from oprank.reading.links import read_seeds

            changes["seeds"] = read_seeds(seeds)
        changes = {name: None if value == "auto" else value for name, value in changes.items()}

        name = self._scope(domain, warn=False).domain.name
        with self._writing() as database:
            found = read_domains(database)[name]
            stored.begin_change(database, name, settings=replace(found.settings, **changes))
            self._mine(database, name, [], cluster)
            self._settle(database, name, found.loading)

    def _load_reviews(
        self,
        database: Database,
        files: Sequence[Source],
        groups: Sequence[list[Reading[Review]]],
        domain: str | None,
        cluster: str | None,
    ) -> list[str | None]:
        """Returns each group's domain. The readings are left holding only what was loaded."""
        forgotten = ForgottenPeople(database)
        for group in groups:
            for reading in group:
                forgotten.take_out_of(reading, lambda review: (review.author,))

        chosen: list[str | None] = []
        begun: dict[str, list[str]] = {}
        # Into a named domain, all files are mined together.
        together = [[reading for group in groups for reading in group]] if domain else groups
        for file, readings in zip(files, together, strict=False):
            if not any(reading.items for reading in readings):
                chosen.append(None)
                continue
            domains = read_domains(database)
            if domain:
                name = next(iter(same_name(domain, list(domains))), domain.strip())
            else:
                name = self._choose_domain(database, domains, file, readings)
            chosen.append(name)
            new = _keep_newest(database, name, readings)
            labels = [reading.file for reading in readings]
            if new or not _is_current(domains[name], labels):
                stored.begin_change(database, name, labels)
                begun.setdefault(name, []).extend(labels)
                self._mine(database, name, new, cluster)
        for name, labels in begun.items():
            self._settle(database, name, labels)
        return chosen * len(groups) if domain else chosen

    def _choose_domain(
        self,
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
                f"{label} shares reviews or subjects with {' and '.join(sharing)}. "
                "Choose one with --domain."
            )
        if sharing:
            self._reporter.notice(f"Adding to {sharing[0]!r}, which shares reviews or subjects.")
            return sharing[0]

        base = _name_after(file)
        # A load that died before its first batch left an empty domain to go on with.
        taken = {row["domain"] for row in database.read("read/domains") if row["reviews"]}
        name = next(n for i in count(1) if (n := f"{base}-{i}" if i > 1 else base) not in taken)
        self._reporter.notice(f"Starting the domain {name!r}. To choose one, use --domain.")
        return name

    def _mine(self, database: Database, name: str, new: list[Review], cluster: str | None) -> None:
        """Mine and store the new reviews, and any stored ones that an older miner read."""
        from oprank.mining.batches import mine_in_batches
        from oprank.mining.miner import miner_version, prepare_models

        domain = read_domains(database)[name]
        miner = miner_version(domain.settings.seeds)
        reviews = {review.key: review for review in new}
        if domain.miner != miner:
            outdated = stored.outdated_reviews(database, name, miner)
            if outdated:
                self._reporter.notice(f"Mining {len(outdated):,} stored reviews again.")
            reviews = {review.key: review for review in outdated} | reviews
        if not reviews:
            return
        if not cluster:
            prepare_models(self._reporter.notice)

        done = foreign = 0
        self._reporter.progress("Mining reviews", done, len(reviews))
        mined = mine_in_batches(list(reviews.values()), domain.settings.seeds, cluster)
        with closing(mined):
            for batch, findings in mined:
                stored.write_reviews(database, name, miner, batch, findings)
                done += len(batch)
                foreign += sum(not found.english for found in findings)
                self._reporter.progress("Mining reviews", done, len(reviews))
        if foreign:
            self._reporter.notice(f"Kept but not mined, as they are not in English: {foreign:,}.")

    def _settle(self, database: Database, name: str, labels: Sequence[str]) -> None:
        from oprank.mining.miner import miner_version
        from oprank.settling import settle

        settle(database, name, self._reporter, rules=True)
        seeds = read_domains(database)[name].settings.seeds
        stored.finish_load(database, name, labels, miner_version(seeds))


def _is_current(domain: Domain, labels: Iterable[str]) -> bool:
    from oprank.mining.miner import miner_version

    is_finished = domain.settled and set(domain.loading).isdisjoint(labels)
    return is_finished and domain.miner == miner_version(domain.settings.seeds)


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
