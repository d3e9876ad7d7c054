"""What readers tell oprank about each other and about opinions."""

from collections.abc import Sequence

import pandas as pd

from oprank.graph import people
from oprank.graph.people import ForgottenPeople, Link, people_in
from oprank.records.errors import InputError
from oprank.records.links import Judgement, Trust
from oprank.records.review import Reading
from oprank.session import Session, frame

_LONGEST_NAME = 200
_HIGHEST_RELEVANCE = 100
_JUDGEMENT_COLUMNS = (
    "user", "query", "opinion", "relevance", "matched", "domain", "subject", "sentence",
)  # fmt: skip


class Feedback(Session):
    def trust(self, user: str, author: str, image: float) -> None:
        """Record how far a user trusts an author, from 0 (not at all) to 1. The user may be new."""
        if not 0 <= image <= 1:
            raise InputError(f"Trust must be from 0 to 1, not {image}.")
        self._require_store()
        link = Trust(self._user(user), self._person(author), float(image))
        if link.user == link.author:
            raise InputError("People cannot rate themselves. Name another author.")
        self._record(link)

    def judge(self, user: str, query: str, opinion: str, relevance: int) -> None:
        """Record how useful an opinion was for a query: 0 is not, 1 is, and more is more so.

        It moves the user's image of the opinion's author, and `tune` learns from it.
        """
        if relevance not in range(_HIGHEST_RELEVANCE + 1):
            raise InputError(f"Relevance must be a whole number from 0 to 100, not {relevance}.")
        if not 0 < len(query.strip()) <= _LONGEST_NAME:
            raise InputError(f"A query must have 1 to {_LONGEST_NAME} characters.")
        self._require_store()
        if not self._database.read_one("people/opinion_exists", id=opinion)["found"]:
            raise InputError(f"No opinion has the id {opinion!r}. `oprank query` shows the ids.")
        self._record(Judgement(self._user(user), query.strip(), opinion, int(relevance)))

    def judgements(self, *, domain: str | None = None) -> pd.DataFrame:
        """Every judgement. `matched` is false where its opinion is not, or no longer, stored."""
        self._require_store()
        name = self._scope(domain).domain.name if domain else None
        return frame(self._database.read("people/judgements", domain=name), _JUDGEMENT_COLUMNS)

    def _user(self, name: str) -> str:
        if len(name) > _LONGEST_NAME:
            raise InputError(f"A user's name may have {_LONGEST_NAME} characters at most.")
        return self._person(name, may_be_new=True)

    def _record(self, link: Link) -> None:
        with self._writing() as database:
            forgotten = ForgottenPeople(database)
            if any(person in forgotten for person in people_in(link)):
                raise InputError("This person was forgotten, and stays out of the store.")
            people.write_links(database, [link])
            people.refresh_people(database)

    def _load_links(self, readings: Sequence[Reading[Link]], *, share: bool) -> None:
        with self._writing(share=share) as database:
            forgotten = ForgottenPeople(database)
            for reading in readings:
                forgotten.take_out_of(reading, people_in)
            links = [link for reading in readings for link in reading.items]
            people.write_links(database, links)
            people.refresh_people(database)
            ids = {person for link in links for person in people_in(link)}
            authors = people.count_authors(database, ids)
        self._reporter.notice(f"{authors:,} of the {len(ids):,} people match an author.")
        if links and isinstance(links[0], Judgement):
            unmatched = sum(
                not row["matched"] for row in database.read("people/judgements", domain=None)
            )
            if unmatched:
                self._reporter.warning(
                    f"{unmatched:,} judgements match no opinion; `oprank judgements` lists them."
                )
