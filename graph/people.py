"""People, and who knows, likes, trusts and has judged what."""

from collections.abc import Iterable, Sequence
from itertools import batched

from oprank.cypher import statement
from oprank.graph.database import Database
from oprank.graph.judgements import match_judgements
from oprank.graph.statements import read, read_as, read_one, write, write_rows, write_until_done
from oprank.records.links import Friendship, Interest, Judgement, PersonalLink, Trust
from oprank.records.names import Suggestion

_QUERY_OF = {
    Friendship: "people/add_friends",
    Interest: "people/add_interests",
    Trust: "people/add_trust",
    Judgement: "people/add_judgements",
}
_PEOPLE_A_TRANSACTION = 500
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


def write_links(database: Database, links: Sequence[PersonalLink]) -> None:
    """Store links of one kind. Call `refresh_people` afterwards."""
    if links:
        ordered = (
            Friendship(*sorted(link)) if type(link) is Friendship else link for link in links
        )
        query = statement(_QUERY_OF[type(links[0])])
        write_rows(database, query, (link._asdict() for link in ordered))


def refresh_people(database: Database, only: Sequence[str] | None = None) -> None:
    """Work out again whatever earlier writes marked as out of date, for all or `only` some."""
    match_judgements(database)
    write(database, "people/learn_images")
    write_until_done(database, "people/refresh", _PEOPLE_A_TRANSACTION, only=only)
