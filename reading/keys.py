"""The key by which a domain knows a review. It is chosen once, and outlasts every later version."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from datetime import datetime, time

from oprank.records.digest import digest
from oprank.records.review import CHANCE_CHARACTERS, Review

_SHORT_ID = 8


class Keys:
    """The first choice of key for each review of a file: made from its own row.

    So the same file gives the same keys, and the same ids of opinions, in any store.
    """

    def __init__(self, site: str | None) -> None:
        self._site = site or None
        self._occurrences: Counter[str] = Counter()

    def by_id(self, identifier: str, author: str | None, subject_cell: str) -> str:
        if len(identifier) < _SHORT_ID:
            # The likes of "r1" are made up afresh for each file.
            return digest("id", self._site, identifier, author, subject_cell)
        return digest("id", self._site, identifier)

    def by_circumstances(
        self, author: str | None, subject: str | None, date: datetime | None
    ) -> str | None:
        # People review several things in a day, so a day tells nothing without the subject.
        if not author or not date or (not subject and date.time() == time()):
            return None
        return digest("written", author, subject, date)

    def by_content(self, text: str, author: str | None, *others: object) -> str:
        key = digest("text", self._site, "".join(text.split()), author, *others)
        if author or len(text) > CHANCE_CHARACTERS:
            return key
        self._occurrences[key] += 1
        return digest(key, self._occurrences[key])


def with_free_keys(
    reviews: Sequence[Review], stored_among: Callable[[list[str]], Collection[str]]
) -> list[Review]:
    """The same reviews, each with another key if its first choice is taken."""
    done, used = list(reviews), set[str]()
    # Sorted, so that the order of the rows does not decide which keeps its first choice.
    waiting = sorted(range(len(done)), key=lambda n: (done[n].key, done[n].version))
    while waiting:
        used.update(stored_among([done[place].key for place in waiting]))
        refused: list[int] = []
        for place in waiting:
            review = done[place]
            if review.key in used:
                # Identical reviews would otherwise be refused together, round after round.
                twin = len(refused) if refused and done[refused[-1]].text == review.text else 0
                done[place] = replace(review, key=digest(review.key, review.version, twin))
                refused.append(place)
            used.add(review.key)
        waiting = refused
    return done
