"""Keeping forgotten people out of the store, which holds only hashes of them and their reviews."""

from collections.abc import Callable, Sequence

from oprank.graph.database import Database
from oprank.graph.forgetting import forgotten_digests, keep_out
from oprank.records.digest import digest
from oprank.records.domain import Target
from oprank.records.links import PersonalLink, people_in
from oprank.records.reading import Reading, SkippedRow
from oprank.records.review import CHANCE_CHARACTERS, Review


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
        _skip(reading, lambda link: any(map(self.has_person, people_in(link))))

    def take_reviews_out_of(self, reading: Reading[Review]) -> None:
        if self._digests:
            _skip(reading, lambda review: self.has_person(review.author) or self._has(review))

    def _has(self, review: Review) -> bool:
        return not self._digests.isdisjoint(_digests_of(review))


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


def _skip[Item](reading: Reading[Item], is_forgotten: Callable[[Item], bool]) -> None:
    kept = [item for item in reading.items if not is_forgotten(item)]
    reading.skipped += [SkippedRow(None, "forgotten person")] * (len(reading.items) - len(kept))
    reading.items = kept
