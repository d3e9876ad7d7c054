"""Files of friends, interests, trust, hyponyms, points, judgements and seed words."""

import csv
import re
from collections.abc import Callable, Collection, Mapping
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from oprank.reading import limits
from oprank.reading.grid import Row, table_from_grid
from oprank.reading.names import is_known
from oprank.reading.roles import chosen_columns
from oprank.reading.sources import NothingToReadError, read_each
from oprank.reading.table import Table, listed
from oprank.records.errors import InputError
from oprank.records.identifiers import is_rounded
from oprank.records.links import (
    Friendship,
    Hyponym,
    Interest,
    Judgement,
    Link,
    PointExample,
    Seed,
    Trust,
    person_id,
)
from oprank.records.reading import Reading, ReadOptions
from oprank.records.sources import Source

type _Columns = Mapping[str, str] | None

_USER = (
    r"(user|person|member|reader|customer|steam)_?id[_ ]?[1a]?",
    r"(user|person|member|reader|customer)_?[1a]?|truste?or|truster|follower(_?id)?",
    r"(source|src|from)(_?(user|node))?(_?id)?|(node|id)_?[1a]?|(reviewer|author)_?id|uid",
    r"user_?name|name|reviewer|author|key",
)
# For each role, patterns over a column's name in lower case, best first.
_NAMES = {
    "user": _USER,
    "friend": (
        r"friends?_?(ids?|list|steam_?id)?",
        r"(user|person|member|node|id)_?(id)?_?[2b](_?id)?|(target|dst|to)(_?(user|node))?(_?id)?",
        r"follow(s|ing|ee|ed)(_?id)?|knows|contacts?|connections?|trustee|friend_?name|items",
    ),
    "interest": (r"interests?(_?name)?", r"hobby|hobbies|topics?|tags?|likes|categor(y|ies)|items"),
    "author": (r"(author|reviewer|trustee)_?id", r"author|reviewer|trustee|target|to"),
    "image": (r"image|trust(_?value)?", r"value|weight|score|rating"),
    "feature": (r"feature|hypernym|parent|broader", r"term|word|key"),
    "hyponym": (r"hyponyms?|child|children|narrower", r"synonyms?|items"),
    "point": (r"points?(_?name)?", r"theme|topic|category|label|tag|name|key"),
    "example": (r"examples?", r"phrases?|sentences?|text|keywords?|words?|items"),
    "query": (r"query", r"feature|topic|search"),
    "opinion": (r"opinion(_?id)?", r"doc(ument)?_?(id|no)?|id"),
    "relevance": (r"relevance|relevant", r"grade|judge?ment|label|useful|score|rating|value"),
    "word": (r"(seed|opinion)?_?word|seed", r"term|adjective|key"),
    "sign": (r"sign|polarity|orientation|sentiment", r"valence|score|value|label"),
}
_EMPTY_LIST = ("", "none", "null", "[]")


class _BadRowError(Exception):
    """The reason why a row is skipped."""


class _Kind(NamedTuple):
    roles: tuple[str, ...]
    build: Callable[..., Link]  # takes the site, then a value for each role
    has_lists: bool  # whether the last role's cell may hold several values
    identity: int  # how many of a link's fields identify it


def _person(name: str, site: str | None) -> str:
    if is_rounded(name):
        raise _BadRowError("id rounded by a spreadsheet")
    return person_id(name, site)


def _friendship(site: str | None, user: str, friend: str) -> Friendship:
    if user == friend:
        raise _BadRowError("a person's own friend")
    return Friendship(_person(user, site), _person(friend, site))


def _trust(site: str | None, user: str, author: str, image: str) -> Trust:
    value = _number(image)
    if value is None or value > 1:
        raise _BadRowError("image is not from 0 to 1")
    return Trust(_person(user, site), _person(author, site), value)


def _hyponym(_: str | None, feature: str, hyponym: str) -> Hyponym:
    if feature.casefold() == hyponym.casefold():
        raise _BadRowError("a feature's own hyponym")
    return Hyponym(feature, hyponym)


def _judgement(site: str | None, user: str, query: str, opinion: str, grade: str) -> Judgement:
    value = _number(grade)
    if value is None or not value.is_integer():
        raise _BadRowError("relevance is not a whole number of 0 or more")
    return Judgement(_person(user, site), query, opinion, int(value))


def _seed(_: str | None, word: str, sign: str) -> Seed:
    is_negative = sign.startswith(("-", "−"))
    if sign.lower() in ("negative", "neg", "-", "positive", "pos", "+"):
        return Seed(word.lower(), -1 if is_negative or sign[0] in "nN" else 1)
    if not _number(sign.lstrip("+-−")):
        raise _BadRowError("sign is not positive or negative")
    return Seed(word.lower(), -1 if is_negative else 1)


def _number(cell: str) -> float | None:
    if found := re.fullmatch(
        r"(\d{1,9}(?:[.,]\d*)?|[.,]\d+)(e[-+]\d\d)? ?(%?)", cell, re.IGNORECASE
    ):
        return float(found[1].replace(",", ".") + (found[2] or "")) / (100 if found[3] else 1)
    return {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}.get(cell.lower())


_KINDS = {
    "friends": _Kind(Friendship._fields, _friendship, True, 2),
    "interests": _Kind(
        Interest._fields, lambda s, user, it: Interest(_person(user, s), it), True, 2
    ),
    "trust": _Kind(Trust._fields, _trust, False, 2),
    "thesaurus": _Kind(Hyponym._fields, _hyponym, True, 2),
    "points": _Kind(PointExample._fields, lambda _, *cells: PointExample(*cells), False, 2),
    "judgements": _Kind(Judgement._fields, _judgement, False, 3),
    "seeds": _Kind(Seed._fields, _seed, False, 1),
}


def read_links(source: Source, kind: str, options: ReadOptions | None = None) -> list[Reading[Any]]:
    """One reading for each file in `source`. Each link of a row's list counts as a record."""
    options = options or ReadOptions()
    limits.check_name(options.site or "")
    return read_each(
        source, partial(_read, _KINDS[kind], options.columns, options.site), options.encoding
    )


def read_seeds(source: Source) -> dict[str, int]:
    """Each word's sign. Every row must be usable, as a missing seed would go unnoticed."""
    readings = read_links(source, "seeds")
    for reading in readings:
        for row in reading.skipped:
            raise InputError(f"{reading.file}, line {row.line}: {row.reason}. Correct that row.")
    return dict(seed for reading in readings for seed in reading.items)


def _read(
    kind: _Kind, asked: _Columns, site: str | None, table: Table, file: str, _: str
) -> Reading[Link]:
    table = _with_positions(table, kind)
    roles = _find_roles(table, kind, asked)
    reading = Reading[Link](file=file, columns=roles, skipped=table.skipped, notices=table.notices)
    links: dict[object, Link] = {}
    count = 0
    for line, *cells, last in zip(table.lines, *map(table.cells, roles.values()), strict=True):
        values = _values(last, roles[kind.roles[-1]]) if kind.has_lists else [last]
        for value in values or [""]:
            try:
                link = kind.build(site, *_checked(kind, [*cells, value]))
            except _BadRowError as error:
                reading.skipped.add(line, str(error))
                continue
            count += 1
            if isinstance(link, Friendship):
                links.setdefault(frozenset(link), link)
            else:
                links[link[: kind.identity]] = link  # a later row corrects an earlier one
        limits.check(count, limits.HELD_RECORDS, "records in a file")
    reading.items = list(links.values())
    reading.duplicates = count - len(links)
    reading.records = count + len(reading.skipped)
    reading.skipped.sort()
    return reading


def _checked(kind: _Kind, values: list[str]) -> list[str]:
    for role, value in zip(kind.roles, values, strict=True):
        if not value:
            raise _BadRowError(f"no {role}")
        if len(value) > limits.NAME_CHARACTERS:
            raise _BadRowError(f"{role} over {limits.NAME_CHARACTERS} characters")
    return values


def _values(cell: str, column: str) -> list[str]:
    """The members of a list. Under a singular name, "Smith, John" is one value."""
    is_bracketed = cell.startswith("[") and cell.endswith("]")
    is_plural = re.search(r"(s|list|children|following)$", column, re.IGNORECASE)
    if is_bracketed and (is_plural or cell[1] in "\"']0123456789"):
        quote = "'" if cell[1] == "'" else '"'
        members = next(
            csv.reader([" ".join(cell[1:-1].split())], quotechar=quote, skipinitialspace=True), []
        )
    elif is_plural and cell.lower() not in _EMPTY_LIST:
        members = re.split("[;|\n]" if re.search("[;|\n]", cell) else ",", cell)
    else:
        members = [] if is_plural else [cell]
    return [member.strip() for member in members if member.strip()]


def _named(table: Table, role: str, taken: Collection[str] = ()) -> str | None:
    for pattern in _NAMES[role]:
        for name in table.columns:
            if name not in taken and re.fullmatch(pattern, re.sub(r"[ .-]", "_", name.lower())):
                return name
    return None


def _with_positions(table: Table, kind: _Kind) -> Table:
    """Undoes what suits reviews: lines of prose, and a first row of names taken as a header."""
    if not table.has_header and list(table.columns) == ["text"]:
        rows = (
            Row(line + offset, re.split(r"\s*,\s*" if "," in text else r"\s+", text.strip()))
            for line, block in zip(table.lines, table.columns["text"], strict=True)
            for offset, text in enumerate(block.split("\n"))
            if not text.startswith(("#", "%"))
        )
        table = table_from_grid(rows, table.allowance)
    is_header = all(map(is_known, table.columns)) or any(_named(table, r) for r in kind.roles)
    if table.header_row and not is_header:
        line, cells = table.header_row
        columns = enumerate(zip(cells, table.columns.values(), strict=True), 1)
        whole = Table(table.allowance, has_header=False)
        whole.skipped = table.skipped
        whole.extend(
            [line, *table.lines],
            {f"column {n}": chain([first], rest) for n, (first, rest) in columns},
        )
        return whole
    return table


def _find_roles(table: Table, kind: _Kind, asked: _Columns) -> dict[str, str]:
    roles = chosen_columns(table, asked, kind.roles)
    # The user comes last, as its other names ("author", "id") are the other roles' first ones.
    for role in reversed(kind.roles):
        if role not in roles and (name := _named(table, role, roles.values())):
            roles[role] = name
    missing = [role for role in kind.roles if not roles.get(role)]
    free = [name for name in table.columns if name not in roles.values() and table.sample(name)]
    if len(free) == len(missing) or (not table.has_header and len(free) > len(missing)):
        roles |= zip(missing, free, strict=False)
    elif missing:
        raise NothingToReadError(
            f"No column holds the {missing[0]}. Its columns are {listed(table.columns)}. Name one.",
            f"columns.{missing[0]}",
        )
    return {role: roles[role] for role in kind.roles}
