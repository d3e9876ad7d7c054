"""Setting the records of files against the reviews that are known, so that each counts once."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from oprank.reading import identity
from oprank.reading.clues import Index, is_unchanged
from oprank.reading.filenames import series_of
from oprank.reading.shelf import Mask, ReviewReading, Reviews, Shelf, Trait
from oprank.reading.versions import merged
from oprank.records.review import Review

_FEWEST_TWINS = 3
_SHARE_OF_TWINS = 0.8
_NO_ENTRY = -1

type _Entries = NDArray[np.int64]  # for each record of a file, its entry
type _Take = Callable[[Review], int | None]


class Ledger:
    """The stored reviews that a load may touch, and what its files make of them.

    Each review is an entry, known by its place among `reviews`. The stored ones come first.
    """

    def __init__(self, stored: Reviews) -> None:
        self._stored, self._shelf = stored, stored.shelf
        self._numbers = array("I", stored.numbers.tobytes())  # of each entry's latest version
        self._review_of = partial(_latest, self._shelf, self._numbers)
        self._index = Index(self._review_of)
        # Two records of one file are two reviews, so an entry waits here for the next file.
        self._waiting = np.arange(len(stored))

    @property
    def reviews(self) -> Reviews:
        return Reviews(self._shelf, np.array(self._numbers))

    @property
    def new(self) -> Reviews:
        return self.reviews[len(self._stored) :]

    def changed(self) -> tuple[Reviews, Reviews]:
        """Stored reviews as they are, and as they are to be."""
        latest = self.reviews[: len(self._stored)]
        is_changed = latest.numbers != self._stored.numbers
        return self._stored[is_changed], latest[is_changed]

    def add(self, reading: ReviewReading) -> _Entries:
        """Leaves in the reading only what is new or changed. Returns each record's entry."""
        records = reading.items
        self._file(self._waiting[::-1])
        has_kin = np.zeros(len(records), np.bool_)
        if self._numbers:
            has_kin = records.passing(self._index.may_have)
        entries = self._paired(records, has_kin)
        is_guessed = (entries != _NO_ENTRY) & records.has(Trait.GUESSED_SUBJECT)
        subject = _shared_subject(
            zip(self.at(entries[is_guessed]), records[is_guessed], strict=True)
        )
        is_corrected = self._correct(reading, has_kin, entries)

        is_new = entries == _NO_ENTRY
        if subject:
            guessed = records[is_new].having(Trait.GUESSED_SUBJECT)
            guessed.revise(partial(replace, subject=subject))
        entries[is_new] = np.arange(is_new.sum()) + len(self._numbers)
        self._numbers.frombytes(records.numbers[is_new].tobytes())

        is_kept = is_new.copy()
        for place, record in zip(np.flatnonzero(~is_new), records[~is_new], strict=True):
            is_kept[place] = self._merge(entries[place], record, corrects=is_corrected[place])
        reading.keep_only(self.at(entries[is_kept]))
        reading.updates = self.at(entries[is_kept & ~is_new]).ranks
        reading.updated = len(reading.updates)
        self._waiting = entries
        return entries

    def at(self, entries: _Entries) -> Reviews:
        return Reviews(self._shelf, np.frombuffer(self._numbers, np.uint32)[entries])

    def _merge(self, entry: int, record: Review, *, corrects: bool) -> bool:
        """Whether users would see a change."""
        before = self._review_of(entry)
        after = merged(before, record, corrects=corrects)
        if after == before:
            return False
        [self._numbers[entry]] = self._shelf.add([after]).numbers
        return _as_users_see(before) != _as_users_see(after)

    def _file(self, entries: _Entries) -> None:
        for entry, review in zip(map(int, entries), self.at(entries), strict=True):
            self._index.add(entry, review)

    def _paired(self, records: Reviews, has_kin: Mask) -> _Entries:
        entries, loose = np.full(len(records), _NO_ENTRY), np.flatnonzero(has_kin)
        index = self._index
        tests = (is_unchanged, _has_the_same_text, identity.are_one)
        takes: list[_Take] = [partial(index.take, test=test) for test in tests]
        for take in [index.take_itself, *takes]:
            entries[loose] = _taken(take, records[loose])
            loose = loose[entries[loose] == _NO_ENTRY]
        return entries

    def _correct(self, reading: ReviewReading, has_kin: Mask, entries: _Entries) -> Mask:
        """One record cannot show that its subject or date was misread before, but many can.

        Gives those records their `entries`, and returns which they are.
        """
        records, was_loose = reading.items, entries == _NO_ENTRY
        for test in (_is_twin_elsewhere, _is_twin_on_another_day):
            twins = np.full(len(records), _NO_ENTRY)
            loose = np.flatnonzero(has_kin & (entries == _NO_ENTRY))
            twins[loose] = _taken(partial(self._index.take, test=test), records[loose])
            found = np.flatnonzero(twins != _NO_ENTRY)
            if not len(found):
                continue
            sizes = Counter(review.subject for review in records[entries == _NO_ENTRY])
            twinned = Counter(review.subject for review in records[found])
            groups = defaultdict(list)
            for place, known, record in zip(
                found, self.at(twins[found]), records[found], strict=True
            ):
                groups[known.subject, record.subject].append(place)
            for (_, subject), group in groups.items():
                places = np.array(group)
                known = self._review_of(twins[places[0]])
                is_most = twinned[subject] >= _SHARE_OF_TWINS * sizes[subject]
                if _was_misread(reading, known, records[places], is_most=is_most):
                    entries[places] = twins[places]
                else:
                    self._file(twins[places])
        return was_loose & (entries != _NO_ENTRY)


def _latest(shelf: Shelf, numbers: array[int], entry: int) -> Review:
    return shelf[numbers[entry]]


def _taken(take: _Take, records: Reviews) -> _Entries:
    found = (_NO_ENTRY if entry is None else entry for entry in map(take, records))
    return np.fromiter(found, np.int64, len(records))


def _shared_subject(pairs: Iterable[tuple[Review, Review]]) -> str | None:
    """A file that names no subject is about the one whose reviews it plainly continues."""
    sure = Counter(
        (known.subject, known.subject_guessed)
        for known, record in pairs
        if record.lasting_id or (record.author and record.date)
    )
    is_enough = sure.total() >= _FEWEST_TWINS or all(is_guessed for _, is_guessed in sure)
    subjects = {subject for subject, _ in sure}
    return subjects.pop() if is_enough and len(subjects) == 1 else None


def _was_misread(reading: ReviewReading, known: Review, records: Reviews, *, is_most: bool) -> bool:
    """`known` is one of the twins of `records`. `is_most` of their subject's records have one."""
    first, texts = records[0], {hash(review.text) for review in records}
    are_stock = all(identity.is_stock(review.text) for review in records)
    is_telling = not are_stock or all(review.lasting_id for review in records)
    are_many = len(texts) >= _FEWEST_TWINS
    if known.subject == first.subject:
        return is_most and are_many and is_telling
    if known.subject in reading.subjects:
        return False
    was_named, is_named = map(identity.has_named_subject, (known, first))
    if not was_named and known.subject in (reading.stem, series_of(reading.stem)):
        return True
    if was_named and is_named:
        return is_most and (
            identity.are_spellings(known.subject, first.subject) or (are_many and is_telling)
        )
    return is_most and (is_telling or are_many or bool(first.author and len(texts) > 1))


def _has_the_same_text(known: Review, record: Review) -> bool:
    return identity.same_text(known, record) and identity.are_one(known, record)


def _is_twin_elsewhere(known: Review, record: Review) -> bool:
    is_then = identity.same_day(known, record) is not False
    return known.subject != record.subject and is_then and identity.are_twins(known, record)


def _is_twin_on_another_day(known: Review, record: Review) -> bool:
    return known.subject == record.subject and identity.are_twins(known, record)


def _as_users_see(review: Review) -> Review:
    """Without the bookkeeping."""
    unmarked = replace(review, mark=None, rating_column=None, scale=None, scale_given=False)
    return replace(unmarked, parts=(), id_trusted=False, site=None)
