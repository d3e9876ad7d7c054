"""What readers tell oprank about each other and about opinions.

One trust or judgement takes no lock, so that it is saved at once during a load.
"""

from collections.abc import Sequence

import pandas as pd

from oprank.asking import meaning_in
from oprank.forgotten import Forgotten
from oprank.frames import frame
from oprank.graph import people
from oprank.graph.judgements import StoredJudgement, authored, judged_queries, read_judgements
from oprank.graph.readers import read_judged
from oprank.names import Scope, domain_called, person_called, scope_of
from oprank.records.advice import Advice
from oprank.records.errors import InputError
from oprank.records.links import Judgement, PersonalLink, people_in
from oprank.records.reading import Reading
from oprank.session import Session
from oprank.writing import writing


def trust(session: Session, user: str, author: str, image: float | None) -> None:
    database = session.require_store()
    user = person_called(session, user, may_be_new=image is not None)
    author = person_called(session, author)
    if user == author:
        raise InputError("People cannot rate themselves. Name another author.")
    _refuse_the_forgotten(session, user, author)
    people.write_trust(database, user, author, image)


def judge(session: Session, user: str, query: str, opinion: str, relevance: int | None) -> None:
    """It replaces their judgement for any other spelling of the query. None only takes it back."""
    database = session.require_store()
    found = authored(database, opinion)
    user = person_called(session, user, may_be_new=relevance is not None)
    earlier = judged_queries(database, user, opinion)
    if found is None and (relevance is not None or not earlier):
        raise InputError(f"No opinion has the id {opinion!r}. A query shows the ids.", "query()")
    _refuse_the_forgotten(session, user)
    if found and earlier:
        meaning = meaning_in(session, scope_of(session, found.domain, warn=False))
        earlier = [typed for typed in earlier if meaning(typed) == meaning(query)]
    new = None if relevance is None else Judgement(user, query, opinion, relevance)
    authors = found.authors if found else []
    people.write_judgement(database, user, opinion, authors, new=new, in_place_of=earlier)


def judged_for(session: Session, scope: Scope, user: str, meant: object) -> dict[str, int]:
    """The relevance that they gave to opinions, by id, for any query with this meaning."""
    meaning = meaning_in(session, scope)
    judged = sorted(read_judged(session.database, scope.domain.name, user))
    return {opinion: relevance for opinion, query, relevance in judged if meaning(query) == meant}


def judgements(session: Session, domain: str | None) -> pd.DataFrame:
    database = session.require_store()
    name = domain_called(session, domain) if domain else None
    return frame(read_judgements(database, name), StoredJudgement._fields)


def marks(session: Session, user: str, query: str, opinions: Sequence[str]) -> dict[str, int]:
    database, user = session.require_store(), person_called(session, user)
    found = next(filter(None, (authored(database, opinion) for opinion in opinions)), None)
    if found is None:
        return {}
    scope = scope_of(session, found.domain, warn=False)
    judged = judged_for(session, scope, user, meaning_in(session, scope)(query))
    return {opinion: judged[opinion] for opinion in opinions if opinion in judged}


def trusted(session: Session, user: str, authors: Sequence[str]) -> dict[str, float]:
    return people.entered_trust(session.require_store(), person_called(session, user), authors)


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


def _refuse_the_forgotten(session: Session, *ids: str) -> None:
    if any(map(Forgotten(session.database).has_person, ids)):
        raise InputError("This person was forgotten, and stays out of the store.")
