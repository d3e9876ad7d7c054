"""Setting the records of files against the reviews that are known, so that each counts once."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from oprank.reading import identity
from oprank.reading.filenames import series_of
from oprank.reading.versions import merged
from oprank.records.reading import Reading
from oprank.records.review import CHANCE_CHARACTERS, Review

# Under one clue. Finer clues are tried first, so this only bounds the search for a rewritten text.
_MOST_TRIED = 40
_OPENING_CHARACTERS = 16
_FEWEST_TWINS = 3
_SHARE_OF_TWINS = 0.8

type _Clue = tuple[object, ...]
type _Test = Callable[[Review, Review], bool]  # of a known review and a record


@dataclass(slots=True, eq=False)
class Entry:
    review: Review
    stored: Review | None = None


class _Index:
    """Finds the few entries that a record could be."""

    def __init__(self) -> None:
        self._under: dict[_Clue, dict[Entry, None]] = defaultdict(dict)

    def add(self, entry: Entry) -> None:
        for clue in _clues(entry.review):
            self._under[clue][entry] = None

    def take(self, review: Review, test: _Test) -> Entry | None:
        """The entry is not found again until it is added again."""
        tried = set()
        for clue in _clues(review):
            for entry in islice(self._under.get(clue, ()), _MOST_TRIED):
                if entry not in tried and test(entry.review, review):
                    for own in _clues(entry.review):
                        self._under[own].pop(entry, None)
                    return entry
                tried.add(entry)
        return None


def without_repeats(reviews: Sequence[Review]) -> list[Review]:
    """One file's records, with those that are versions of one review made one."""
    entries, index = [], _Index()
    sharing = Counter(clue for review in reviews for clue in _rough_clues(review))
    for review in reviews:
        if all(sharing[clue] == 1 for clue in _rough_clues(review)):
            entries.append(Entry(review))
            continue
        if entry := index.take(review, lambda a, b: identity.are_one(a, b, in_one_file=True)):
            entry.review = merged(entry.review, review)
        else:
            entries.append(entry := Entry(review))
        index.add(entry)
    return [entry.review for entry in entries]


class Ledger:
    """The stored reviews that a load may touch, and what its files make of them."""

    def __init__(self, stored: Iterable[Review] = ()) -> None:
        self.entries = [Entry(review, review) for review in stored]
        self._index = _Index()
        # Two records of one file are two reviews, so an entry waits here for the next file.
        self._waiting = list(self.entries)

    def add(self, reading: Reading[Review]) -> None:
        """Leaves in the reading only what is new or changed, and counts the rest."""
        while self._waiting:
            self._index.add(self._waiting.pop())
        loose = dict(enumerate(reading.items))
        paired: dict[int, Entry] = {}
        if self.entries:
            for test in (_is_unchanged, _has_the_same_text, identity.are_one):
                paired |= self._pair(loose, test)
        corrected = self._corrected(reading, loose) if self.entries else {}

        subject = _shared_subject([(e.review, reading.items[n]) for n, e in paired.items()])
        changed = []
        for place, review in enumerate(reading.items):
            entry = paired.get(place) or corrected.get(place)
            if entry is None:
                if subject and review.subject_guessed:
                    review = replace(review, subject=subject)
                self.entries.append(entry := Entry(review))
                changed.append(review)
            else:
                before = entry.review
                entry.review = merged(before, review, corrects=place in corrected)
                if _as_users_see(before) == _as_users_see(entry.review):
                    reading.duplicates += 1
                else:
                    reading.updated += 1
                    changed.append(entry.review)
            self._waiting.append(entry)
        reading.items = changed

    def _pair(self, loose: dict[int, Review], test: _Test) -> dict[int, Entry]:
        """Takes the records that find an entry out of `loose`."""
        found = {n: entry for n in list(loose) if (entry := self._index.take(loose[n], test))}
        for place in found:
            del loose[place]
        return found

    def _corrected(self, reading: Reading[Review], loose: dict[int, Review]) -> dict[int, Entry]:
        """One record cannot show that its subject or date was misread before, but many can."""
        corrected: dict[int, Entry] = {}
        for test in (_is_twin_elsewhere, _is_twin_on_another_day):
            twins = self._pair(dict(loose), test)
            sizes = Counter(review.subject for review in loose.values())
            twinned = Counter(loose[place].subject for place in twins)
            groups = defaultdict(list)
            for place, entry in twins.items():
                groups[entry.review.subject, loose[place].subject].append(place)
            for (_, subject), places in groups.items():
                known, records = twins[places[0]].review, [loose[place] for place in places]
                is_most = twinned[subject] >= _SHARE_OF_TWINS * sizes[subject]
                if _was_misread(reading, known, records, is_most=is_most):
                    corrected |= {place: twins[place] for place in places}
                else:
                    for place in places:
                        self._index.add(twins[place])
            loose = {place: review for place, review in loose.items() if place not in corrected}
        return corrected


def _shared_subject(pairs: Sequence[tuple[Review, Review]]) -> str | None:
    """A file that names no subject is about the one whose reviews it plainly continues."""
    sure = [
        known
        for known, record in pairs
        if record.subject_guessed and (record.lasting_id or (record.author and record.date))
    ]
    is_enough = len(sure) >= _FEWEST_TWINS or all(known.subject_guessed for known in sure)
    subjects = {known.subject for known in sure}
    return subjects.pop() if is_enough and len(subjects) == 1 else None


def _was_misread(
    reading: Reading[Review], known: Review, records: Sequence[Review], *, is_most: bool
) -> bool:
    """`known` is one of the twins of `records`. `is_most` of their subject's records have one."""
    first, texts = records[0], {review.text for review in records}
    is_telling = not all(map(identity.is_stock, texts)) or all(r.lasting_id for r in records)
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


def _is_unchanged(known: Review, record: Review) -> bool:
    return known.version == record.version


def _has_the_same_text(known: Review, record: Review) -> bool:
    return identity.same_text(known, record) and identity.are_one(known, record)


def _is_twin_elsewhere(known: Review, record: Review) -> bool:
    is_then = identity.same_day(known, record) is not False
    return known.subject != record.subject and is_then and identity.are_twins(known, record)


def _is_twin_on_another_day(known: Review, record: Review) -> bool:
    return known.subject == record.subject and identity.are_twins(known, record)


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


def _rough_clues(review: Review) -> Iterator[_Clue]:
    """Within one file, versions of a review share one of these. Most records share none."""
    if handle := review.handle:
        yield "id", handle
    if review.author:
        yield "by", review.author, review.subject
    if len(review.text) > CHANCE_CHARACTERS:
        yield "text", review.text_key


def _as_users_see(review: Review) -> Review:
    """Without the bookkeeping."""
    unmarked = replace(review, mark=None, rating_column=None, scale=None, scale_given=False)
    return replace(unmarked, parts=(), id_trusted=False, site=None)
