"""People, and who knows, likes, trusts and has judged what."""

from collections.abc import Callable, Iterable, Sequence
from itertools import batched

from oprank.cypher import statement
from oprank.graph.database import Database
from oprank.graph.judgements import match_judgements
from oprank.graph.statements import (
    Transaction,
    read,
    read_as,
    read_one,
    transact,
    write,
    write_rows,
    write_until_done,
)
from oprank.records.links import Friendship, Interest, Judgement, PersonalLink, Trust
from oprank.records.names import Suggestion

_QUERY_OF = {
    Friendship: "people/add_friends",
    Interest: "people/add_interests",
    Trust: "people/add_trust",
    Judgement: "people/add_judgements",
}
_PEOPLE_A_TRANSACTION = 2_000
_IDS_A_QUERY = 20_000


def find_people(database: Database, name: str) -> list[str]:
    """The ids of those with this id or name. One with that id comes first."""
    return [row["id"] for row in read(database, "people/find", name=name)]


def people_names(database: Database) -> list[str]:
    return list(read_one(database, "people/names")["names"])


def suggest_people(database: Database, text: str, top: int) -> list[Suggestion]:
    return read_as(Suggestion, database, "analysis/complete_person", text=text, top=top)


def count_authors(database: Database, ids: Iterable[str]) -> int:
    return sum(
        read_one(database, "people/count_authors", ids=batch)["authors"]
        for batch in batched(ids, _IDS_A_QUERY)
    )


def entered_trust(database: Database, user: str, authors: Sequence[str]) -> dict[str, float]:
    return dict(read_one(database, "people/entered_trust", user=user, authors=authors)["rows"])


def mark_reader(database: Database, user: str) -> None:
    write(database, "people/mark_reader", user=user)


def write_links(database: Database, links: Sequence[PersonalLink]) -> None:
    """Store links of one kind. Call `refresh_people` afterwards."""
    if links:
        ordered = (
            Friendship(*sorted(link)) if type(link) is Friendship else link for link in links
        )
        query = statement(_QUERY_OF[type(links[0])])
        write_rows(database, query, (link._asdict() for link in ordered))


def unknown_links(database: Database, links: Sequence[PersonalLink]) -> list[PersonalLink]:
    """Those of one kind that would change the store."""
    unknown: list[PersonalLink] = []
    for batch in batched(links, _IDS_A_QUERY):
        rows, kind = [link._asdict() for link in batch], type(batch[0]).__name__
        known = set(read_one(database, "people/known_links", rows=rows, kind=kind)["places"])
        unknown += [link for place, link in enumerate(batch) if place not in known]
    return unknown


def refresh_people(database: Database) -> None:
    """Work out again whatever earlier writes marked as out of date."""
    transact(database, _learn)
    write_until_done(database, "people/refresh", _PEOPLE_A_TRANSACTION, only=None)


def write_trust(database: Database, user: str, author: str, image: float | None) -> None:
    """None takes it back."""

    def change(transaction: Transaction) -> None:
        if image is None:
            transaction.run("people/remove_trust", user=user, author=author)
        else:
            transaction.run(_QUERY_OF[Trust], rows=[Trust(user, author, image)._asdict()])

    _write_feedback(database, change, [user, author])


def write_judgement(
    database: Database,
    user: str,
    opinion: str,
    authors: Sequence[str],
    *,
    new: Judgement | None,
    in_place_of: Sequence[str],
) -> None:
    """`in_place_of` names the queries whose judgements of this opinion go."""

    def change(transaction: Transaction) -> None:
        transaction.run("people/remove_judgements", user=user, opinion=opinion, queries=in_place_of)
        if new:
            transaction.run(_QUERY_OF[Judgement], rows=[new._asdict()])

    _write_feedback(database, change, [user, *authors])


def _write_feedback(
    database: Database, change: Callable[[Transaction], None], people: Sequence[str]
) -> None:
    """With all that follows for these people, in one turn between a load's."""

    def record(transaction: Transaction) -> None:
        change(transaction)
        _learn(transaction)
        transaction.run("people/refresh", limit=len(people), only=people)

    transact(database, record)


def _learn(transaction: Transaction) -> None:
    match_judgements(transaction)
    transaction.run("people/learn_images")
