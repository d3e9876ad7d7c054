"""Which column holds what. Names nominate columns; their contents confirm or refuse."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from oprank.reading.dates import is_date, needs_order
from oprank.reading.names import meaning
from oprank.reading.numbers import parse_mark, parse_votes
from oprank.reading.sources import NothingToReadError
from oprank.reading.table import Table
from oprank.records.errors import InputError

JOIN = " + "  # between the columns that together make the text

_NOT_WORDS = re.compile(
    r"[-+\d\s.,:/%TZ]+|https?://\S+|true|false|\[[\[{\"'\d].*\]|\{.*\}", re.IGNORECASE | re.DOTALL
)
_CODE = re.compile(r"\S*\d\S*")
_VERDICT = re.compile(
    r"\b(stars?|great|good|love|nice|excellent|perfect|best|bad|poor|terrible|ok|not|very|works)\b",
    re.IGNORECASE,
)


def _is_words(cell: str) -> bool:
    return not _NOT_WORDS.fullmatch(cell)


def _is_label(cell: str) -> bool:
    return not re.match(r"https?://|\[?\{|(true|false)$", cell, re.IGNORECASE)


def _is_name(cell: str) -> bool:
    # A number may be an id, even one that could be read as a time.
    return _is_label(cell) and (cell.isdigit() or not is_date(cell))


class _Rule(NamedTuple):
    fits: Callable[[str], object]  # must hold for most of the column's values
    names: tuple[str, ...]  # patterns over `names.meaning`, best first


_OF = r"(\? )?(review )?"
_RULES = {
    "text": _Rule(
        _is_words,
        (
            r"(thing |person )?review text",
            r"(thing |person |overall )?review|(person )?text|review remark",
            r"(\? )?(review text|text review|review|text)( \?| text)?",
            r"(\? )?review .*text|(.* )?review( .*)? text",
        ),
    ),
    "title": _Rule(
        _is_words,
        (r"(\? )?review (title|headline)|title review", r"(\? )?title( text)?", r"(\? )?headline"),
    ),
    "author": _Rule(
        _is_label, (rf"{_OF}person id", rf"{_OF}person (\? id|key|count id)|id person")
    ),
    "author_name": _Rule(
        _is_name,
        (
            rf"{_OF}person name",
            r"(review )?person|name person|review name",
            rf"{_OF}person \? name|\? person|created person",
        ),
    ),
    "date": _Rule(
        is_date,
        (
            r"(review )?(created( date)?|date created( date)?)|review date|date review|"
            r"(review )?response date",
            r"date",
            r"(review )?(\? |date )?created( date)?( \?)?|(\? )?review (\? )?date( \?)?",
            r"(review )?(added date|date added)",
            r"(review )?(\? date|date \?|date remark|remark date|date remark date)( \?)?",
        ),
    ),
    "edited": _Rule(is_date, (r"(review )?(date )?edited( date)?",)),
    "subject": _Rule(
        _is_label,
        (
            r"(review )?thing (name|title)|(name|title) thing",
            r"(review )?thing",
            r"\? thing (name|title)|thing (\?|group) (name|title)|(thing )?group name",
        ),
    ),
    "subject_id": _Rule(
        _is_label,
        (r"code", r"(review )?thing (id|code|key|count)|id thing", r"\? thing id|group id"),
    ),
    "rating": _Rule(
        parse_mark,
        (
            r"(review |person )?(overall )?(rating|score)( overall| score| rating)?|overall",
            r"(count )?(review )?(rating|score)( \?| review| count)?|thing rating",
            r"(review )?(\? )?(rating|score)( \?)?( overall)?|review",
            r"(.* )?recommend( .*)?|voted up|pros",
            r"\? (.* )?(rating|score)( .*)?",
        ),
    ),
    "helpful": _Rule(
        lambda cell: parse_votes(cell) is not None,
        (
            r"(review )?(count )?(\? )?(up )?(helpful|votes)( helpful| votes)? up( count)?",
            r"(review )?(count )?(up )?(votes )?helpful( votes)?( count)?|up( votes)?( count)?",
            r"(review )?(count )?(\? )?(up )?(review )?helpful( votes| \?)?( count)?|votes count",
            r"(review )?(count )?votes",
        ),
    ),
    "id": _Rule(
        _is_label,
        (r"(\? )?(review|recommend|response) (id|key)|id review", r"id", r"key", r"document id"),
    ),
    "url": _Rule(
        lambda cell: cell.startswith(("http://", "https://", "www.", "/")),
        (r"(\? )?review url|url review", r"url"),
    ),
}
ROLES = tuple(role for role in _RULES if role != "subject_id")
_SIDES = [
    re.compile(rf"(review |thing )?{side}( review| text| remark)*") for side in ("pros", "cons")
]


def chosen_columns(
    table: Table, asked: Mapping[str, str] | None, roles: Collection[str]
) -> dict[str, str]:
    """The user's choices with each name as the file spells it. "" switches a role off."""
    chosen = {}
    for role, name in (asked or {}).items():
        if role not in roles:
            raise InputError(f"There is no role {role!r}. The roles are {', '.join(roles)}.")
        parts = name.split("+") if role == "text" and name not in table.columns else [name]
        chosen[role] = JOIN.join(_column_called(table, part) for part in parts) if name else ""
    return chosen


def listed(names: Collection[str]) -> str:
    shown = ", ".join(repr(name[:60]) for name in list(names)[:30])
    return f"{shown} and more" if len(names) > 30 else shown


def text_columns(table: Table, text: str) -> list[str]:
    return [text] if text in table.columns else text.split(JOIN)


def find_roles(table: Table, asked: Mapping[str, str] | None) -> dict[str, str]:
    """Role to column, for the roles that the table has."""
    chosen = chosen_columns(table, asked, ROLES)
    if chosen.get("text") == "":
        raise InputError("A review needs its text. Name its column.", "columns.text")
    roles = _Search(table, chosen).run()
    return {role: roles[role] for role in ROLES if roles.get(role)}


def _column_called(table: Table, name: str) -> str:
    if name in table.columns:
        return name
    for column in table.columns:
        if column.casefold() == name.strip().casefold():
            return column
    raise InputError(f"It has no column {name!r}. Its columns are {listed(table.columns)}.")


class _Search:
    def __init__(self, table: Table, chosen: dict[str, str]) -> None:
        self.table = table
        self.chosen = chosen
        self.roles = dict(chosen)
        self.samples = {name: table.sample(name) for name in table.columns}

    def run(self) -> dict[str, str]:
        if "text" not in self.roles:
            self.roles["text"] = self._text()
        for role in _RULES:
            if role not in self.roles and (names := self._nominees(role)):
                self.roles[role] = self._one_of(role, names)
        self._place_bare_title()
        self._place_bare_name()
        self._fall_back()
        if "id" not in self.chosen and self.roles.get("id") and self._id_is_shared():
            shared = self.roles.pop("id")
            self.table.notices.append(
                f"Column {shared!r} is shared by different reviews: not an id."
            )
        return self.roles

    def _free(self) -> list[str]:
        taken = {*self.roles.values(), *text_columns(self.table, self.roles.get("text", ""))}
        return [name for name in self.table.columns if name not in taken and self.samples[name]]

    def _share(self, name: str, fits: Callable[[str], object]) -> float:
        sample = self.samples[name][:100]
        return sum(bool(fits(cell)) for cell in sample) / max(1, len(sample))

    def _nominees(self, role: str) -> list[str]:
        """The free columns with the best name for a role, among those whose contents fit it."""
        fits, patterns = _RULES[role]
        free = self._free()
        for pattern in patterns:
            named = [name for name in free if re.fullmatch(pattern, meaning(name))]
            if role == "text":
                named = [name for name in named if "other" not in meaning(name)]
            if fitting := [name for name in named if self._share(name, fits) >= 0.5]:
                return fitting
        return []

    def _one_of(self, role: str, names: list[str]) -> str:
        if role in ("date", "edited"):
            return min(names, key=lambda name: self._share(name, needs_order) > 0)
        if role == "rating":
            return min(names, key=lambda name: "score" in meaning(name))
        if role == "text":
            names = [name for name in names if self._share(name, _CODE.fullmatch) < 0.5] or names
            if any(self.samples[name] != self.samples[names[0]] for name in names):
                raise InputError(
                    f"The review text could be in {listed(names)}. Name its column, or several "
                    "joined by +.",
                    "columns.text",
                )
        return names[0]

    def _text(self) -> str:
        free = self._free()
        sides = [
            name
            for side in _SIDES
            for name in self.table.columns
            if side.fullmatch(meaning(name))
            and (not self.samples[name] or self._share(name, _is_words) >= 0.5)
        ]
        named = [name for name in self._nominees("text") if name not in sides]
        if named or any(map(self.samples.get, sides)):
            return JOIN.join(([self._one_of("text", named)] if named else []) + sides)
        for name, sample in self.samples.items():
            if not sample and re.fullmatch("|".join(_RULES["text"].names[:2]), meaning(name)):
                return name  # Ratings without text: no other column stands in for it.
        foreign = re.compile(
            r"other|^(thing|person) (?!\?)|^(thing|person|name|group)$|response .*thing"
        )
        prose = [
            name
            for name in free
            if (len(name.split()) > 3 or not foreign.search(meaning(name)))
            and self._share(name, lambda cell: _is_words(cell) and not is_date(cell[:101])) >= 0.5
            and (len(free) == 1 or self._mean_words(name) >= 3 or meaning(name) == "remark")
        ]
        longest = max(map(self._mean_words, prose), default=0)
        prose = [name for name in prose if self._mean_words(name) * 3 > longest]
        prose = [name for name in prose if meaning(name) not in ("title", "headline")] or prose
        prose = [name for name in prose if not self._repeats(name)] or prose
        if not prose:
            raise NothingToReadError(
                f"No column holds review text. Its columns are {listed(self.table.columns)}. "
                "Name one, or say what else the file holds.",
                "columns.text",
                "kind",
            )
        return self._one_of("text", prose)

    def _mean_words(self, name: str) -> float:
        return sum(len(cell.split()) for cell in self.samples[name]) / len(self.samples[name])

    def _distinct(self, *names: str) -> int:
        rows = zip(*(self.table.columns[name] for name in names), strict=True)
        return len({row for row in rows if row[0]})

    def _repeats(self, name: str) -> bool:
        """Whether different reviews usually share this column's value."""
        text = self.roles.get("text")
        reviews = (
            self._distinct(name, *text_columns(self.table, text))
            if text
            else sum(map(bool, self.table.columns[name]))
        )
        return self._distinct(name) * 3 <= reviews * 2

    def _follows(self, name: str, role: str) -> bool:
        """Whether a role's column decides this one, as an id decides a name."""
        owner = self.roles.get(role)
        return bool(owner and self._distinct(owner, name) <= 1.1 * self._distinct(owner))

    def _bare(self, word: str) -> str | None:
        names = [*self._free(), *([] if "title" in self.chosen else [self.roles.get("title", "")])]
        return next((name for name in names if meaning(name) == word), None)

    def _place_bare_title(self) -> None:
        """A column called just "title" is the review's or the product's."""
        name = self._bare("title")
        if name is None or "subject" in self.roles:
            return
        titles = set(self.samples[name])
        if name == self.roles.get("title") and (
            not self._repeats(name)
            or sum(bool(_VERDICT.search(title)) for title in titles) * 2 >= len(titles)
            or ("subject_id" in self.roles and not self._follows(name, "subject_id"))
        ):
            return
        self.roles["subject"] = name
        if name == self.roles.get("title"):
            self.roles["title"] = next(iter(self._nominees("title")), "")

    def _place_bare_name(self) -> None:
        """A column called just "name" is the author's or the product's."""
        name = self._bare("name")
        if name is None or not self._share(name, _is_words):
            return
        if "subject" in self.roles or "author_name" in self.roles:
            is_subject = "subject" not in self.roles
        elif "subject_id" in self.roles and not self._follows(name, "subject_id"):
            is_subject = False
        elif "author" in self.roles and not self._follows(name, "author"):
            is_subject = True
        else:
            is_subject = self._repeats(name) and self._distinct(name) * 2 <= len(self.table.lines)
        self.roles.setdefault("subject" if is_subject else "author_name", name)

    def _fall_back(self) -> None:
        roles = self.roles
        if "subject" not in roles and "subject_id" in roles:
            roles["subject"] = roles["subject_id"]
        if roles.get("author") == "":
            roles["author_name"] = self.chosen.get("author_name", "")
        elif "author" not in roles and "author_name" in roles:
            roles["author"] = roles.pop("author_name")
        # Where reviews are a part of each record, the record's own id and dates are not theirs.
        part = re.match(r"reviews\.", roles["text"], re.IGNORECASE)
        for role in ("id", "edited", "url"):
            if part and role not in self.chosen and "review" not in meaning(roles.get(role, "")):
                roles.pop(role, None)
        if "date" not in roles and "edited" not in self.chosen and "edited" in roles:
            roles["date"] = roles.pop("edited")
        unknown = [name for name in self._free() if meaning(name) in ("?", "")]
        dated = [
            name
            for name in unknown
            if self._share(name, lambda cell: is_date(cell) and not cell.isdigit()) > 0.9
            and self._mean_words(name) < 8
        ]
        if "date" not in roles and len(dated) == 1:
            roles["date"] = dated[0]

    def _id_is_shared(self) -> bool:
        """Versions of one review share an id too, but they are few and have one author."""
        name, author = self.roles["id"], self.roles.get("author")
        if author and self._distinct(name, author) > 1.2 * self._distinct(name):
            return True
        texts = self._distinct(name, *text_columns(self.table, self.roles["text"]))
        return not author and texts > (1.5 if meaning(name) == "id" else 3) * self._distinct(name)
