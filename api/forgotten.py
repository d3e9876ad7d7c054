"""Keeping forgotten people out of the store, which holds only hashes of them."""

from collections.abc import Callable

from oprank.graph.database import Database
from oprank.graph.forgetting import forgotten_digests
from oprank.records.digest import digest
from oprank.records.links import PersonalLink, people_in
from oprank.records.review import Reading, Review, SkippedRow


class Forgotten:
    def __init__(self, database: Database) -> None:
        self._digests = forgotten_digests(database)

    def has_person(self, person: str | None) -> bool:
        return bool(self._digests) and digest(person) in self._digests

    def take_links_out_of(self, reading: Reading[PersonalLink]) -> None:
        _skip(reading, lambda link: any(map(self.has_person, people_in(link))))

    def take_reviews_out_of(self, reading: Reading[Review]) -> None:
        _skip(reading, lambda review: self.has_person(review.author))


def _skip[Item](reading: Reading[Item], is_forgotten: Callable[[Item], bool]) -> None:
    kept = [item for item in reading.items if not is_forgotten(item)]
    reading.skipped += [SkippedRow(None, "forgotten person")] * (len(reading.items) - len(kept))
    reading.items = kept
