"""Whether two records are one review. In doubt they are two: a double can be removed later."""

import re
from datetime import datetime, time

from rapidfuzz.distance import OSA, Indel

from oprank.reading.authors import is_nobody
from oprank.reading.names import is_placeholder
from oprank.records.review import CHANCE_CHARACTERS, Review

_STOCK_CHARACTERS = 32
_RANDOM_ID_CHARACTERS = 16
_MUCH_THE_SAME = 0.85
_MANY_WORDS = 20
_WORDS_COMPARED = 2_000
_WORD = re.compile(r"\w+")

type Agreement = bool | None
"""None where either record does not say."""


def is_stock(text: str) -> bool:
    """Whether many people might write just this."""
    return len(text.strip()) < _STOCK_CHARACTERS


def are_one(a: Review, b: Review, *, in_one_file: bool = False) -> bool:
    if _agree(a.site, b.site) is False:
        return False
    subjects = same_subject(a, b)
    if a.lasting_id and a.lasting_id == b.lasting_id:
        return _are_one_with_one_id(a, b, subjects, in_one_file)
    if a.handle and a.handle == b.handle and a.edited != b.edited:
        return subjects is not False and same_author(a, b) is not False
    return subjects is not False and _are_one_by_circumstances(a, b, in_one_file)


def _are_one_with_one_id(a: Review, b: Review, subjects: Agreement, in_one_file: bool) -> bool:
    """An id may be reused by another shop, or be that of an order of several things."""
    authors, is_telling = same_author(a, b), not (is_stock(a.text) or is_stock(b.text))
    is_random = len(a.id or "") >= _RANDOM_ID_CHARACTERS
    if authors and subjects is not False:
        return True
    if authors is False:  # someone has changed their name
        is_proof = is_random or len(a.text) > CHANCE_CHARACTERS
        return same_text(a, b) and (is_proof or (is_telling and bool(same_day(a, b) and subjects)))
    if subjects is False:
        is_corrected = authors and not in_one_file and are_spellings(a.subject, b.subject)
        return bool(is_corrected or ((is_telling or is_random) and same_text(a, b)))
    is_alike = much_the_same(a, b, is_likely=is_random or bool(same_time(a.date, b.date)))
    return is_alike and (is_telling or is_random or same_day(a, b) is not False)


def _are_one_by_circumstances(a: Review, b: Review, in_one_file: bool) -> bool:
    authors, days = same_author(a, b), same_day(a, b)
    if authors is False:
        return False
    if a.lasting_id and b.lasting_id:  # and they differ: posted twice, or fetched by two programs
        return bool(authors and days and same_text(a, b) and not is_stock(a.text))
    if same_text(a, b) or _has_as_part(a, b) or _has_as_part(b, a):
        return _is_repeat(a, b, in_one_file)
    if not authors:
        return False
    if _is_extended(a, b) or _is_extended(b, a):
        return bool(days or a.subject == b.subject)
    return bool(days) and not in_one_file and much_the_same(a, b)


def _is_repeat(a: Review, b: Review, in_one_file: bool) -> bool:
    """Whether the same words, with no id to go by, were written only once."""
    is_theirs, is_telling = bool(same_author(a, b)), not is_stock(a.text)
    if same_day(a, b) is False:  # a site moves the date when the rating is changed
        return is_theirs and is_telling and a.subject == b.subject and not in_one_file
    if len(a.text) > CHANCE_CHARACTERS or (is_theirs and is_telling):
        return True
    # A few words, so all else must agree too.
    if same_time(a.date, b.date) is False:
        return False
    if is_theirs and not in_one_file:
        return a.subject == b.subject or has_named_subject(a) != has_named_subject(b)
    is_alike = False not in (_agree(a.title, b.title), _agree(a.mark, b.mark))
    return is_alike and (a.subject == b.subject or is_telling) and (is_theirs or not in_one_file)


def are_twins(a: Review, b: Review) -> bool:
    """The same words and rating by the same person, whatever their subjects and dates."""
    agreements = (
        same_author(a, b),
        _agree(a.lasting_id, b.lasting_id),
        _agree(a.site, b.site),
        _agree(a.mark, b.mark),
    )
    return (same_text(a, b) or _has_as_part(b, a)) and False not in agreements


def author_of(review: Review) -> str | None:
    """Earlier versions took some placeholders for people."""
    return None if review.author is None or is_nobody(review.author) else review.author


def has_named_subject(review: Review) -> bool:
    return not review.subject_guessed and not is_placeholder(review.subject)


def same_author(a: Review, b: Review) -> Agreement:
    first, second = author_of(a), author_of(b)
    if not first or not second:
        return None
    if first == second or first.endswith(f":{second}") or second.endswith(f":{first}"):
        return True
    # One of the files may have only the names.
    return a.author_name == b.author_name and (a.has_only_a_name or b.has_only_a_name)


def same_subject(a: Review, b: Review) -> Agreement:
    if a.subject == b.subject:
        return True
    return False if has_named_subject(a) and has_named_subject(b) else None


def are_spellings(a: str, b: str) -> bool:
    """Whether two names differ as a slip does. Another number is another model."""
    first, second = ("".join(_WORD.findall(name.casefold())) for name in (a, b))
    # A letter on its own also names a model: "Kettle A" is no slip for "Kettle B".
    marks = [re.findall(r"\d+|\b\w\b", name.casefold()) for name in (a, b)]
    return first == second or (
        len(first) > 4 and marks[0] == marks[1] and OSA.distance(first, second) == 1
    )


def same_day(a: Review, b: Review) -> Agreement:
    if not a.date or not b.date:
        return None
    return a.date.date() == b.date.date() or _are_swapped(a.date, b.date)


def same_time(a: datetime | None, b: datetime | None) -> Agreement:
    """As far as the less exact of the two goes: spreadsheets drop seconds, or the whole time."""
    if not a or not b:
        return None
    if _are_swapped(a, b):
        return True
    if time() in (a.time(), b.time()):
        return a.date() == b.date()
    return a == b or (0 in (a.second, b.second) and abs(a - b).total_seconds() < 60)


def same_text(a: Review, b: Review) -> bool:
    return a.text_key == b.text_key


def much_the_same(a: Review, b: Review, *, is_likely: bool = False) -> bool:
    """The same text, but for slips or something added.

    One other word can make a short text another opinion, so that counts only if it `is_likely`.
    """
    if same_text(a, b):
        return True
    shorter, longer = sorted((_WORD.findall(r.text.casefold()) for r in (a, b)), key=len)
    if len(shorter) < 3:
        return bool(shorter) and shorter == longer
    if f" {' '.join(shorter)} " in f" {' '.join(longer)} " or is_part_of(a, b) or is_part_of(b, a):
        return True
    if _numbers(a.text) != _numbers(b.text):
        return False
    likeness = Indel.normalized_similarity(shorter[:_WORDS_COMPARED], longer[:_WORDS_COMPARED])
    is_near = likeness >= _MUCH_THE_SAME and (is_likely or len(shorter) >= _MANY_WORDS)
    return is_near or _is_typo(shorter, longer)


def is_part_of(a: Review, b: Review) -> bool:
    """Whether `a` is plainly less than all of `b`: cut short by a site, or with fewer columns."""
    return _is_start_of(a, b) or _has_as_part(b, a)


def _is_extended(a: Review, b: Review) -> bool:
    """Whether `b` is `a` with something added before or after it."""
    shorter, longer = (" ".join(_WORD.findall(r.text.casefold())) for r in (a, b))
    is_at_an_end = longer.startswith(f"{shorter} ") or longer.endswith(f" {shorter}")
    return (is_at_an_end and shorter.count(" ") >= 3) or _is_start_of(a, b)


def _numbers(text: str) -> list[str]:
    return re.findall(r"\d+", text)


def _is_start_of(a: Review, b: Review) -> bool:
    cut = re.search(r"(\.\.\.|…)\s*((read |show |see )?more)?\s*$", a.text[-20:], re.IGNORECASE)
    return bool(cut and len(a.text) < len(b.text) and b.text.startswith(a.text[: -len(cut[0])]))


def _has_as_part(whole: Review, part: Review) -> bool:
    return part.text_key != whole.text_key and part.text_key in whole.part_keys


def _is_typo(first: list[str], second: list[str]) -> bool:
    changed = [(a, b) for a, b in zip(first, second, strict=False) if a != b]
    return len(first) == len(second) and len(changed) == 1 and are_spellings(*changed[0])


def _are_swapped(a: datetime, b: datetime) -> bool:
    """One date, read with the day first and with the month first."""
    return a != b and (a.year, a.month, a.day, a.time()) == (b.year, b.day, b.month, b.time())


def _agree(a: str | None, b: str | None) -> Agreement:
    return a == b if a and b else None
