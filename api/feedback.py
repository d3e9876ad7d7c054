"""What readers tell oprank about each other and about opinions.

One trust or judgement takes no lock, so that it is saved at once during a load.
"""

from collections.abc import Sequence

import pandas as pd

from oprank.forgotten import Forgotten
from oprank.frames import frame
from oprank.graph import people
from oprank.graph.judgements import StoredJudgement, authors_of, read_judgements, read_marks
from oprank.names import domain_called, person_called
from oprank.records.advice import Advice
from oprank.records.errors import InputError
from oprank.records.links import Judgement, PersonalLink, Trust, people_in
from oprank.records.reading import Reading
from oprank.session import Session
from oprank.writing import writing


def trust(session: Session, user: str, author: str, image: float) -> None:
    session.require_store()
    user, author = person_called(session, user, may_be_new=True), person_called(session, author)
    if user == author:
        raise InputError("People cannot rate themselves. Name another author.")
    _record(session, Trust(user, author, image), [author])


def judge(session: Session, user: str, query: str, opinion: str, relevance: int) -> None:
    authors = authors_of(session.require_store(), opinion)
    if authors is None:
        raise InputError(f"No opinion has the id {opinion!r}. A query shows the ids.", "query()")
    user = person_called(session, user, may_be_new=True)
    _record(session, Judgement(user, query, opinion, relevance), authors)


def judgements(session: Session, domain: str | None) -> pd.DataFrame:
    database = session.require_store()
    name = domain_called(session, domain) if domain else None
    return frame(read_judgements(database, name), StoredJudgement._fields)


def marks(session: Session, user: str, query: str, opinions: Sequence[str]) -> dict[str, int]:
    database = session.require_store()
    return read_marks(database, person_called(session, user), query.strip(), opinions)


def add_links(session: Session, readings: Sequence[Reading[PersonalLink]], *, share: bool) -> None:
    with writing(session, share=share) as database:
        forgotten = Forgotten(database)
        for reading in readings:
            forgotten.take_links_out_of(reading)
        links = [link for reading in readings for link in reading.items]
        for reading in readings:
            reading.keep_only(people.unknown_links(database, reading.items))
            people.write_links(database, reading.items)
        people.refresh_people(database)
        ids = {person for link in links for person in people_in(link)}
        authors = people.count_authors(database, ids)
    session.reporter.notice(f"{authors:,} of the {len(ids):,} people match an author.")
    are_judgements = links and isinstance(links[0], Judgement)
    if are_judgements and (lost := sum(not j.matched for j in read_judgements(database, None))):
        session.reporter.warning(Advice(f"{lost:,} judgements match no opinion.", "judgements()"))


def _record(session: Session, link: Trust | Judgement, authors: Sequence[str]) -> None:
    database = session.database
    if any(map(Forgotten(database).has_person, people_in(link))):
        raise InputError("This person was forgotten, and stays out of the store.")
    people.write_feedback(database, link, authors)
