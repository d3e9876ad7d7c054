"""Finding the few known reviews that a record could be a version of."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import count

from oprank.reading.spool import Spool
from oprank.records.review import Review

# Under one clue. Finer clues are tried first, so this only bounds the search for a rewritten text.
_MOST_TRIED = 40
_OPENING_CHARACTERS = 16
_REVIEWS_REMEMBERED = 1_000

type _Clue = tuple[object, ...]
type Test = Callable[[Review, Review], bool]  # of a known review and a record


class Index:
    """Spooled. An entry is a number, whose review must not change while it is here."""

    def __init__(self, review_of: Callable[[int], Review]) -> None:
        self._spool = Spool(
            "filed (clue INTEGER, turn INTEGER, entry INTEGER, PRIMARY KEY (clue, turn)) "
            "WITHOUT ROWID",
            page_bytes=4096,
        )
        self._turns = count()
        self._review_at = lru_cache(_REVIEWS_REMEMBERED)(lambda entry, _turn: review_of(entry))

    def add(self, entry: int, review: Review) -> None:
        statement = "INSERT OR IGNORE INTO filed SELECT value, ?, ? FROM json_each(?)"
        self._spool.run(statement, next(self._turns), entry, _hashed(_filed_under(review)))

    def may_have(self, record: Review) -> bool:
        statement = "SELECT 1 FROM json_each(?) CROSS JOIN filed ON clue = value LIMIT 1"
        return bool(self._spool.run(statement, _hashed(_clues(record))))

    def take(self, record: Review, test: Test) -> int | None:
        """The entry is not found again until it is added again."""
        return self._take(record, test, _clues(record))

    def take_itself(self, record: Review) -> int | None:
        """Its very key and version. Look-alikes are told apart by nothing else."""
        return self._take(record, is_unchanged, [("key", record.key)])

    def _take(self, record: Review, test: Test, clues: Iterable[_Clue]) -> int | None:
        tried = set()
        under = f"SELECT entry, turn FROM filed WHERE clue = ? ORDER BY turn LIMIT {_MOST_TRIED}"
        for clue in clues:
            for entry, turn in self._spool.run(under, hash(clue)):
                if entry not in tried and test(known := self._review_at(entry, turn), record):
                    self._spool.run(
                        "DELETE FROM filed "
                        "WHERE turn = ? AND clue IN (SELECT value FROM json_each(?))",
                        turn,
                        _hashed(_filed_under(known)),
                    )
                    return int(entry)
                tried.add(entry)
        return None


def is_unchanged(known: Review, record: Review) -> bool:
    return known.version == record.version


def _hashed(clues: Iterable[_Clue]) -> str:
    return json.dumps(list(map(hash, clues)))


def _filed_under(review: Review) -> list[_Clue]:
    return [("key", review.key), *_clues(review)]


def _clues(review: Review) -> Iterator[_Clue]:
    text, day = review.text_key, review.date and review.date.date()
    if handle := review.handle:
        yield "id", handle, text
        yield "id", handle
    yield "all", text, review.author_name, review.subject, review.date, review.mark, review.title
    if review.author:
        opening = review.text[:_OPENING_CHARACTERS].casefold()
        for name in dict.fromkeys((review.bare_author, review.author_name)):
            yield from (("by", name, text), ("by", name, day), ("by", name, opening))
    yield from (("text", text, day), ("text", text, review.subject), ("text", text))
    yield from (("text", key) for key in sorted(review.part_keys))
