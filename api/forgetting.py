"""Removing a person, a subject or a domain, with all that was derived from it."""

import pandas as pd

from oprank.graph import forgetting
from oprank.graph.people import refresh_people
from oprank.graph.reviews import begin_change, remove_reviews
from oprank.records.errors import InputError
from oprank.session import Session


class Forgetting(Session):
    def forget(
        self,
        *,
        person: str | None = None,
        subject: str | None = None,
        domain: str | None = None,
        dry_run: bool = False,
    ) -> pd.DataFrame:
        """Remove one person, subject or domain for good, and count what went (or would go).

        A person goes from every domain, and stays out of later loads. With a subject, `domain`
        only says where to look for it.
        """
        from oprank.settling import settle

        if (person is None) == (subject is None and domain is None):
            raise InputError("Name what to forget: --person alone, or --subject or --domain.")
        self._require_store()
        with self._writing() as database:
            if person is not None:
                target = forgetting.Target(person=self._person(person))
            else:
                scope = self._scope(domain, subject, warn=False)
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
                for name, found in self._domains().items():
                    if not found.settled and (name in changed or not found.loading):
                        settle(database, name, self._reporter, rules=True)
                refresh_people(database)
        return pd.DataFrame(list(counts.items()), columns=["what", "count"])
