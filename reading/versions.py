"""Making one review of two versions of it."""

from dataclasses import replace
from datetime import datetime

from oprank.reading.identity import author_of, has_named_subject, is_part_of, same_text, same_time
from oprank.records.fields import with_fields_of
from oprank.records.review import Review

_KEPT_IF_MISSING = ("id", "title", "site", "date", "edited", "helpful", "url")
_RATING = ("rating", "mark", "rating_column", "scale", "scale_given")
_AUTHOR = ("author", "author_name")
_SUBJECT = ("subject", "subject_guessed")


def merged(known: Review, loaded: Review, *, corrects: bool = False) -> Review:
    """The later version under the known key, with what it lacks taken from the other.

    Where the data does not say which is later, or `loaded` `corrects` a misreading, that is it.
    """
    order = 0 if corrects else _order(known, loaded)
    later, earlier = (known, loaded) if order > 0 else (loaded, known)
    kept = [name for name in _KEPT_IF_MISSING if getattr(later, name) is None]
    if earlier.lasting_id and not later.lasting_id:
        kept += ("id", "id_trusted")
    if _has_the_better_rating(earlier, later, is_known=earlier is known):
        kept += _RATING
    if _author_rank(earlier) > _author_rank(later):
        kept += _AUTHOR
    if not has_named_subject(later) and (has_named_subject(earlier) or earlier is known):
        kept += _SUBJECT
    if not order and is_part_of(later, earlier):
        kept += ("text", "parts")
    elif same_text(later, earlier) and not later.parts and later.text == earlier.text:
        kept.append("parts")
    kept += [
        n for n in ("date", "edited") if _is_more_exact(getattr(earlier, n), getattr(later, n))
    ]
    # Votes only grow.
    if not order and same_text(later, earlier) and (earlier.helpful or 0) > (later.helpful or 0):
        kept.append("helpful")
    review = replace(later, key=known.key, **{name: getattr(earlier, name) for name in kept})
    if earlier.fields and earlier.fields != later.fields:
        review = replace(review, fields=with_fields_of(later.fields, earlier.fields))
    return review if author_of(review) else replace(review, author=None)


def _order(a: Review, b: Review) -> int:
    """1 if the data shows `a` to be the later, -1 if `b`, else 0."""
    first, second = a.edited or a.date, b.edited or b.date
    # A file without the dates of edits does not show that its texts are the older ones.
    if bool(a.edited) != bool(b.edited) and same_text(a, b):
        first, second = a.date, b.date
    if not first or not second or same_time(first, second):
        return 0
    return 1 if first > second else -1


def _has_the_better_rating(earlier: Review, later: Review, *, is_known: bool) -> bool:
    """The same mark keeps the scale that it was given, unless the user now names another."""
    if later.mark is None:
        return earlier.mark is not None or later.rating is None
    return earlier.mark == later.mark and (earlier.scale_given or is_known) > later.scale_given


def _author_rank(review: Review) -> tuple[bool, bool, bool, bool]:
    is_somebody = author_of(review) is not None
    has_both = is_somebody and review.author_name != review.bare_author
    return is_somebody, has_both, bool(review.site), bool(review.author_name)


def _is_more_exact(a: datetime | None, b: datetime | None) -> bool:
    if not a or not b or not same_time(a, b):
        return False
    return (bool(a.second), bool(a.hour or a.minute)) > (bool(b.second), bool(b.hour or b.minute))
