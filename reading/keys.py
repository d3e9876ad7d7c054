"""The key by which a domain knows a review. It is chosen once, and outlasts every later version."""

from collections.abc import Callable, Collection
from dataclasses import replace
from datetime import datetime, time

from oprank.reading.shelf import Reviews, is_among, is_repeated
from oprank.reading.spool import Spool
from oprank.records.digest import digest
from oprank.records.review import CHANCE_CHARACTERS

_SHORT_ID = 8


class Keys:
    """The first choice of key for each review of a file: made from its own row.

    So the same file gives the same keys, and the same ids of opinions, in any store.
    """

    def __init__(self, site: str | None) -> None:
        self._site = site or None
        self._occurrences = Spool(
            "seen (key TEXT PRIMARY KEY, times) WITHOUT ROWID", page_bytes=4096
        )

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
        [(times,)] = self._occurrences.run(
            "INSERT INTO seen VALUES (?, 1) ON CONFLICT DO UPDATE SET times = times + 1 "
            "RETURNING times",
            key,
        )
        return digest(key, times)


def free_keys(
    new: Reviews, related: Reviews, stored_among: Callable[[list[str]], Collection[str]]
) -> None:
    """Gives another key to each review whose first choice is taken.

    `related` are stored reviews, among them all that have one of those first choices.
    """
    shelf, ranks, used = new.shelf, new.ranks, set[str]()
    contested = new[is_repeated(ranks) | is_among(ranks, related.ranks)]
    # Sorted, so that the order of the rows does not decide which keeps its first choice.
    claims = sorted((review.key, review.version, n) for n, review in contested.numbered())
    while claims:
        used.update(stored_among([key for key, _, _ in claims]))
        refused: list[tuple[str, str, int]] = []
        last_text = None
        for key, version, number in claims:
            if key in used:
                review = shelf[number]
                # Identical reviews would otherwise be refused together, round after round.
                twin = len(refused) if review.text == last_text else 0
                shelf[number] = review = replace(review, key=digest(key, version, twin))
                refused.append((review.key, version, number))
                last_text = review.text
            used.add(key)
        claims = refused
