"""Writing who knows, likes, trusts and has judged what."""

from collections.abc import Callable, Iterable
from itertools import batched

from oprank.graph.database import Database
from oprank.records.digest import digest
from oprank.records.links import Friendship, Interest, Judgement, Trust
from oprank.records.review import Reading, SkippedRow

type Link = Friendship | Interest | Trust | Judgement

_QUERY_OF = {
    Friendship: "people/add_friends",
    Interest: "people/add_interests",
    Trust: "people/add_trust",
    Judgement: "people/add_judgements",
}
_PEOPLE_A_TRANSACTION = 500
_IDS_A_QUERY = 20_000


class ForgottenPeople:
    """The store keeps only a hash of a forgotten person's id."""

    def __init__(self, database: Database) -> None:
        self._digests = set(database.read_one("people/forgotten")["digests"])

    def __contains__(self, person: str | None) -> bool:
        return bool(self._digests) and digest(person) in self._digests

    def take_out_of[Item](
        self, reading: Reading[Item], people_of: Callable[[Item], Iterable[str | None]]
    ) -> None:
        """Count as skipped the items that name a forgotten person."""
        kept = [item for item in reading.items if not any(p in self for p in people_of(item))]
        reading.skipped += [SkippedRow(None, "forgotten person")] * (len(reading.items) - len(kept))
        reading.items = kept


def people_in(link: Link) -> tuple[str, ...]:
    if isinstance(link, Friendship | Trust):
        return link[:2]
    return (link.user,)


def write_links(database: Database, links: list[Link]) -> None:
    """Store links of one kind. Call `refresh_people` afterwards."""
    if links:
        ordered = (
            Friendship(*sorted(link)) if type(link) is Friendship else link for link in links
        )
        database.write_rows(_QUERY_OF[type(links[0])], (link._asdict() for link in ordered))


def refresh_people(database: Database) -> None:
    """Work out again whatever earlier writes marked as out of date."""
    database.write("people/match_judgements")
    database.write("people/learn_images")
    database.write_until_done("people/refresh", _PEOPLE_A_TRANSACTION)


def count_authors(database: Database, ids: Iterable[str]) -> int:
    return sum(
        database.read_one("people/count_authors", ids=batch)["authors"]
        for batch in batched(ids, _IDS_A_QUERY)
    )
