"""Keeping forgotten people out of the store, which holds only hashes of them and their reviews."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from oprank.graph.database import Database
from oprank.graph.forgetting import forgotten_digests, keep_out
from oprank.records.digest import digest
from oprank.records.domain import Target
from oprank.records.links import PersonalLink, people_in
from oprank.records.reading import Reading
from oprank.records.review import CHANCE_CHARACTERS, Review

if TYPE_CHECKING:
    from oprank.reading.shelf import ReviewReading


def remember(database: Database, target: Target, reviews: Sequence[Review]) -> None:
    """Where only some of a name's reviews go, the name stays free for its other bearers."""
    whom = digest(target.person) if target.keys is None else digest(target.person, target.keys)
    keep_out(database, whom, sorted({one for review in reviews for one in _digests_of(review)}))


class Forgotten:
    def __init__(self, database: Database) -> None:
        self._digests = forgotten_digests(database)

    def has_person(self, person: str | None) -> bool:
        """Someone who was forgotten under no site stays out under every site."""
        if not self._digests or person is None:
            return False
        return any(digest(name) in self._digests for name in (person, person.partition(":")[2]))

    def take_links_out_of(self, reading: Reading[PersonalLink]) -> None:
        links = reading.items
        _keep(reading, [one for one in links if not any(map(self.has_person, people_in(one)))])

    def take_reviews_out_of(self, reading: ReviewReading) -> None:
        if self._digests:
            _keep(reading, reading.items[~reading.items.passing(self._has)])

    def _has(self, review: Review) -> bool:
        return self.has_person(review.author) or not self._digests.isdisjoint(_digests_of(review))


def _digests_of(review: Review) -> list[str]:
    """What the review is known by under another site, or in an export without its author."""
    day, text = review.date and review.date.date(), review.text_key
    names = {review.author_name, review.bare_author} if review.author else set()
    found = [digest("by", name, text, day) for name in names if name]
    if len(review.text) > CHANCE_CHARACTERS:
        found.append(digest("text", text, day))
    if review.lasting_id:
        found += [digest("id", review.lasting_id, text)]
        found += [digest("id by", review.lasting_id, name) for name in names if name]
    return found


def _keep[Item](reading: Reading[Item], kept: Sequence[Item]) -> None:
    for _ in range(len(reading.items) - len(kept)):
        reading.skipped.add(None, "forgotten person")
    reading.items = kept
