"""Which columns hold what the reviewer wrote. Each is read, or the load stops and names it."""

import re
from collections.abc import Sequence
from itertools import islice

from oprank.reading.contents import Contents, is_words
from oprank.reading.dates import is_date
from oprank.reading.names import is_question, meaning, mentions, nominees, side_of
from oprank.reading.ratings import is_rating_word
from oprank.reading.sources import NothingToReadError
from oprank.reading.table import listed
from oprank.records.errors import InputError

_CODE = re.compile(r"\S*\d\S*")
# Sentences have such words, and addresses, lists and names do not.
_SENTENCE_WORD = re.compile(
    r"\b(the|i|it|is|are|was|were|to|and|but|not|no|very|too|my|we|they|for|with|more|of)\b"
)
_GREETING = re.compile(r"(thank you|thanks|dear|hi|hello|we('re| are) (so |very )?(sorry|glad))\b")
_FEWEST_WORDS = 3
_ORDER = ("general", "pros", "cons")


def find_text(contents: Contents, free: Sequence[str]) -> list[str]:
    """The columns that names, or else contents, show to be the review's text."""
    own = [name for name in free if not _is_someone_elses(name)]
    sides = [name for name in own if _is_side(contents, name)]
    worded = [name for name in own if name not in sides and _is_worded(contents, name)]
    named = [name for rank in nominees("text", worded) for name in rank]
    if any(contents.samples[name] for name in sides):
        return [name for name in named if _is_prose(contents, name)][:1] + sides
    if named:
        # A column of a button's label can have a better name than the reviews do.
        return [next((name for name in named if not _is_labels(contents, name)), named[0])]
    for name in next(filter(None, list(nominees("text", free))[:2]), []):
        if not contents.samples[name]:
            return [name]  # Ratings without text: no other column stands in for it.
    return [_only_prose(contents, free)]


def all_text(
    contents: Contents, text: Sequence[str], free: Sequence[str], subject: str | None
) -> list[str]:
    """`text` and the rest of the review's prose, among the columns that have no other role."""
    found, doubtful = list(text), []
    for name in free:
        if (
            _is_someone_elses(name)
            or not _is_prose(contents, name)
            or (subject and contents.repeats(subject) and contents.follows(name, subject))
            or _is_copy(contents, name, found)
        ):
            continue
        if _is_named_as_text(name):
            found.append(name)
        elif _is_sentences(contents, name) and not mentions(
            name, "product", "response", "name", "title", "url"
        ):
            doubtful.append(name)
    if doubtful:
        raise _choose_among([*found, *doubtful])
    in_file = list(contents.table.columns)
    return sorted(found, key=lambda name: (_ORDER.index(side_of(name)), in_file.index(name)))


def _only_prose(contents: Contents, free: Sequence[str]) -> str:
    filled = [name for name in free if contents.samples[name]]
    prose = [
        name
        for name in filled
        if (len(name.split()) > 3 or not _is_about_something_else(name))
        and _is_worded(contents, name)
        and (
            len(filled) == 1
            or contents.mean_words(name) >= _FEWEST_WORDS
            or meaning(name) == "description"
        )
    ]
    # A cleaned or translated text is better than none.
    prose = prose or [n for n in filled if mentions(n, "translated") and _is_prose(contents, n)][:1]
    longest = max(map(contents.mean_words, prose), default=0)
    prose = [name for name in prose if contents.mean_words(name) * 3 > longest]
    prose = [name for name in prose if meaning(name) not in ("title", "headline")] or prose
    prose = [name for name in prose if not contents.repeats(name)] or prose
    prose = [name for name in prose if not contents.mostly(name, _CODE.fullmatch)] or prose
    if not prose:
        raise NothingToReadError(
            f"No column holds review text. Its columns are {listed(contents.table.columns)}. "
            "Name one, or say what else the file holds.",
            "columns.text",
            "kind",
        )
    named = list(filter(_is_named_as_text, prose))
    if not named and not all(_is_copy(contents, name, prose[:1]) for name in prose[1:]):
        raise _choose_among(prose)
    return (named or prose)[0]


def _choose_among(names: Sequence[str]) -> InputError:
    return InputError(
        f"The review text could be in {listed(names)}. Name its column, or several joined by +.",
        "columns.text",
    )


def _is_someone_elses(name: str) -> bool:
    if is_question(name) or "advice" in name.lower():  # "advice to management"
        return False
    is_other = mentions(name, "other") and not mentions(name, "review", "pros", "cons")
    return is_other or mentions(name, "reply", "translated")


def _is_about_something_else(name: str) -> bool:
    about = r"^(product|author) (?!\*)|^(product|author|name|brand)$|response .*product"
    return _is_someone_elses(name) or bool(re.search(about, meaning(name)))


def _is_named_as_text(name: str) -> bool:
    if is_question(name):
        return True
    if mentions(name, "response", "title", "name") or _is_about_something_else(name):
        return meaning(name) in ("author review", "product review")
    return mentions(name, "review", "text", "description", "overall") or side_of(name) != "general"


def _is_side(contents: Contents, name: str) -> bool:
    """A column of pros or cons counts even if it is terse, or empty."""
    plain = {"review", "text", "product"}
    if set(meaning(name).split()) - plain not in ({"pros"}, {"cons"}):
        return False
    is_worded = _is_worded(contents, name) and not contents.mostly(name, is_rating_word)
    return is_worded or not contents.samples[name]


def _is_worded(contents: Contents, name: str) -> bool:
    return contents.mostly(name, lambda cell: is_words(cell) and not _is_only_a_date(cell))


def _is_only_a_date(cell: str) -> bool:
    return len(cell.split()) < 9 and cell[-1] not in ".!" and is_date(cell)


def _is_labels(contents: Contents, name: str) -> bool:
    """Codes, or a few short values over and over, or hardly any."""
    if contents.mostly(name, lambda cell: 2 * len(_CODE.findall(cell)) >= len(cell.split())):
        return True
    # "Review device" is a fact about the review, however many words a device's name has.
    if meaning(name).endswith(" other") and not (
        is_question(name) or _is_sentences(contents, name)
    ):
        return True
    is_rare = contents.filled(name) * 2 < len(contents.table.lines)
    return contents.mean_words(name) < 4 and (is_rare or contents.repeats(name))


def _is_prose(contents: Contents, name: str) -> bool:
    if not _is_worded(contents, name) or _is_labels(contents, name):
        return False
    # A fixed answer or a notice may be long, but there are only a few of them.
    is_fixed = contents.distinct(name) < 3 <= contents.filled(name) // 2
    is_long = contents.mean_words(name) >= _FEWEST_WORDS or side_of(name) != "general"
    return is_long and not is_fixed and not contents.mostly(name, is_rating_word)


def _is_sentences(contents: Contents, name: str) -> bool:
    return (
        contents.mean_words(name) >= 5
        and not contents.repeats(name)
        and contents.mostly(name, _SENTENCE_WORD.search)
        and not contents.mostly(name, lambda cell: _GREETING.match(cell.lower()))
    )


def _is_copy(contents: Contents, name: str, others: Sequence[str]) -> bool:
    """Whether its words are those of the other columns: the text cleaned, cut short or joined."""
    columns = (islice(contents.table.columns[column], 100) for column in (name, *others))
    shared = total = 0
    for cell, *rest in zip(*columns, strict=True):
        words, known = (set(re.findall(r"\w+", text.lower())) for text in (cell, " ".join(rest)))
        shared, total = shared + len(words & known), total + len(words)
    return shared > 0.75 * total
