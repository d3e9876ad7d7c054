"""Removing a person, a subject or a domain, with all that was derived from it."""

from collections.abc import Sequence

import pandas as pd

from oprank.frames import frame
from oprank.graph import forgetting
from oprank.graph.known import read_reviews
from oprank.names import person_called, scope_of
from oprank.records.advice import Advice
from oprank.records.domain import Target
from oprank.records.errors import InputError, UnknownNameError
from oprank.records.frames import Record
from oprank.records.review import Review
from oprank.removal import finish_forgetting, remove
from oprank.session import Session
from oprank.writing import writing

_DIGITS_IN_AN_ID = 4
_OPENING_CHARACTERS = 80


def forget(
    session: Session,
    person: str | None,
    subject: str | None,
    domain: str | None,
    keys: Sequence[str] | None,
    *,
    dry_run: bool,
) -> pd.DataFrame:
    if (person is None) == (subject is None and domain is None) or (keys and person is None):
        raise InputError(
            "Name what to forget: a person or some of their reviews, or a subject or a domain.",
            *("person", "subject", "domain"),
        )
    session.require_store()
    unfinished = session.overview().forgetting
    # What is half gone can no longer be found by its name.
    if unfinished and not unfinished.is_meant_by(person, subject, domain, keys):
        finish_forgetting(session)
        unfinished = None
    if unfinished:
        target = unfinished
    elif person is not None:
        target = _person(session, person, keys)
    else:
        scope = scope_of(session, domain, subject, warn=False, in_full=True)
        target = Target(domain=scope.domain.name, subject=scope.subject)

    found, counts = forgetting.survey(session.database, target)
    namesakes = _namesakes(session, target, found)
    if not dry_run:
        with writing(session) as database:
            if target != unfinished:
                forgetting.intend(database, target)
                remove(session, database, target)
        session.connect()  # which clears a local store's files
        if target.person and session.remote:
            session.reporter.notice("The server's own files and logs may keep deleted bytes.")
    return frame(list(counts.items()), ("what", "count"), namesakes=namesakes)


def _person(session: Session, name: str, keys: Sequence[str] | None) -> Target:
    person = person_called(session, name)
    if keys is None:
        return Target(person=person)
    found, _ = forgetting.survey(session.database, Target(person=person))
    theirs = [key for some in found.values() for key in some]
    for key in sorted(set(keys) - set(theirs)):
        raise UnknownNameError(f"review by {name!r}", key, theirs)
    return Target(person=person, keys=sorted(set(keys)))


def _namesakes(session: Session, target: Target, keys: dict[str, list[str]]) -> list[Record]:
    """The person's reviews, if nothing but a display name says that one person wrote them."""
    if not target.person or target.keys is not None:
        return []
    reviews = [one for name in keys for one in read_reviews(session.database, name, keys[name])]
    if len(reviews) < 2 or not all(map(_has_a_display_name, reviews)):
        return []
    message = (
        f"Only the display name {reviews[0].author_name!r} joins these {len(reviews):,} reviews, "
        "so several people may have written them. To forget only some, name their keys."
    )
    session.reporter.warning(Advice(message, "reviews"))
    return [
        {
            "key": review.key,
            "subject": review.subject,
            "date": review.date and review.date.date().isoformat(),
            "text": review.text[:_OPENING_CHARACTERS],
        }
        for review in sorted(reviews, key=lambda review: str(review.date))
    ]


def _has_a_display_name(review: Review) -> bool:
    digits = sum(map(str.isdigit, review.author_name or ""))
    return review.has_only_a_name and digits <= _DIGITS_IN_AN_ID
