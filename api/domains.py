"""Domains with their subjects and settings."""

from dataclasses import replace
from typing import Any

import pandas as pd

from oprank.filters import ReviewFilters
from oprank.frames import finished, frame
from oprank.graph.domains import DomainSize, begin_change, domain_sizes, what_subjects_are
from oprank.graph.store import read_domain
from oprank.mine import fetch_models, finish, mine
from oprank.names import scope_of, warn_if_unfinished
from oprank.records.choices import PeriodSetting
from oprank.records.errors import InputError
from oprank.records.frames import Record
from oprank.records.names import words_of
from oprank.records.sources import Source
from oprank.removal import finish_forgetting
from oprank.selection import Selection
from oprank.session import Session
from oprank.writing import writing


def domains(session: Session) -> pd.DataFrame:
    known = session.domains()
    for domain in known.values():
        warn_if_unfinished(session, domain)
    unfinished = [name for name, domain in known.items() if domain.loading or not domain.settled]
    sizes = domain_sizes(session.database) if known else []
    return frame(sizes, DomainSize._fields, unfinished=unfinished)


def scope(session: Session, domain: str | None, subject: str | None) -> Record:
    found = scope_of(session, domain, subject)
    facts = {"thumbs": found.domain.thumbs, "extent": found.domain.extent}
    return {"domain": found.domain.name, "subject": found.subject} | facts


def subjects(session: Session, domain: str | None, filters: ReviewFilters) -> pd.DataFrame:
    scope = scope_of(session, domain)
    reviews = Selection.of(session, scope, filters).reviews
    table = reviews.groupby("subject")["rating"].agg(reviews="size", rating="mean").reset_index()
    table = finished(table).sort_values(["reviews", "subject"], ascending=[False, True])
    table.insert(0, "domain", scope.domain.name)
    what = table["subject"].map(what_subjects_are(session.database, scope.domain.name))
    return finished(table.assign(what=what), thumbs=scope.domain.thumbs)


def refresh(
    session: Session,
    domain: str | None,
    class_word: str | None,
    period: PeriodSetting | None,
    seeds: Source | None,
    cluster: str | None,
) -> None:
    changes: dict[str, Any] = {}
    if class_word is not None:
        if not words_of(class_word):
            raise InputError(f"The class word must be a word, not {class_word!r}.")
        changes["class_word"] = class_word
    if period is not None:
        changes["period"] = period
    if isinstance(seeds, str) and seeds == "auto":
        changes["seeds"] = seeds
    elif seeds is not None:
        from oprank.reading.links import read_seeds

        changes["seeds"] = read_seeds(seeds)
    changes = {name: None if value == "auto" else value for name, value in changes.items()}

    was_forgetting = session.overview().forgetting
    finish_forgetting(session)
    left = list(session.domains())
    if was_forgetting and not changes and (domain not in left if domain else len(left) != 1):
        return
    name = scope_of(session, domain, warn=False).domain.name
    fetch_models(cluster, session.reporter)
    with writing(session) as database:
        found = read_domain(database, name)
        begin_change(database, name, settings=replace(found.settings, **changes))
        mine(database, name, [], cluster, session.reporter)
        finish(database, name, found.loading, session.reporter)
