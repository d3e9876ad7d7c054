"""Removing a person, a subject or a domain, with all that was derived from it."""

import pandas as pd

from oprank.graph import forgetting
from oprank.graph.domains import begin_change
from oprank.graph.people import refresh_people
from oprank.graph.reviews import remove_reviews
from oprank.names import person_called, scope_of
from oprank.records.errors import InputError
from oprank.session import Session
from oprank.settle import settle
from oprank.writing import writing


def forget(
    session: Session, person: str | None, subject: str | None, domain: str | None, *, dry_run: bool
) -> pd.DataFrame:
    if (person is None) == (subject is None and domain is None):
        raise InputError(
            "Name what to forget: a person alone, or a subject or a domain.",
            "person",
            "subject",
            "domain",
        )
    session.require_store()
    with writing(session) as database:
        if person is not None:
            target = forgetting.Target(person=person_called(session, person))
        else:
            scope = scope_of(session, domain, subject, warn=False)
            target = forgetting.Target(domain=scope.domain.name, subject=scope.subject)
        reviews, counts = forgetting.survey(database, target)

        if not dry_run:
            if target.person:
                forgetting.keep_out(database, target.person)
            changed = [target.domain] if target.domain else list(reviews)
            for name in changed:
                begin_change(database, name)
                remove_reviews(database, name, reviews.get(name, []))
            forgetting.remove_rest(database, target)
            # Also those that an interrupted attempt left unsettled.
            for name, found in session.domains().items():
                if not found.settled and (name in changed or not found.loading):
                    settle(database, name, session.reporter, rules=True)
            refresh_people(database)
    return pd.DataFrame(list(counts.items()), columns=["what", "count"])
