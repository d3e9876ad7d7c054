"""Which column holds what. Names nominate columns; their contents confirm or refuse."""

import re
from collections.abc import Callable, Collection, Mapping

from oprank.reading import prose
from oprank.reading.authors import is_job_title
from oprank.reading.contents import Contents, is_label, is_name, is_words
from oprank.reading.dates import is_date, is_exact_date, needs_order
from oprank.reading.names import UNKNOWN, is_placeholder, meaning, mentions, nominees
from oprank.reading.ratings import parse_mark
from oprank.reading.table import Table, listed
from oprank.reading.votes import parse_votes
from oprank.records.advice import Advice
from oprank.records.errors import InputError

JOIN = " + "  # between the columns that together make the text

_VERDICT = re.compile(
    r"\b(stars?|great|good|love|nice|excellent|perfect|best|bad|poor|terrible|ok|not|very|works)\b",
    re.IGNORECASE,
)
_COUNTING = re.compile(
    r"\d.* (of|von|sur|de|su) \d|stars?\b|rated|helpful|useful|people|person|^\d+ ?[-–(]",
    re.IGNORECASE,
)
# What most of a column's values must be. Roles are filled in this order.
_FITS: dict[str, Callable[[str], object]] = {
    "title": is_words,
    "author": is_label,
    "author_name": lambda cell: is_name(cell) and not is_job_title(cell),
    "date": is_exact_date,
    "edited": is_date,
    "subject": is_label,
    "subject_id": is_label,
    "rating": lambda cell: parse_mark(cell) and not _is_prose_with_a_number(cell),
    "helpful": lambda cell: parse_votes(cell) is not None and not _is_prose_with_a_number(cell),
    "id": is_label,
    "url": lambda cell: cell.startswith(("http://", "https://", "www.", "/")),
}
ROLES = ("text", *(role for role in _FITS if role != "subject_id"))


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


def text_columns(table: Table, text: str) -> list[str]:
    return [text] if text in table.columns else text.split(JOIN)


def find_roles(table: Table, asked: Mapping[str, str] | None) -> tuple[dict[str, str], list[str]]:
    """Role to column, for the roles that the table has, and the filled columns that have none."""
    chosen = chosen_columns(table, asked, ROLES)
    if chosen.get("text") == "":
        raise InputError("A review needs its text. Name its column.", "columns.text")
    search = _Search(table, chosen)
    search.run()
    return {role: search.roles[role] for role in ROLES if search.roles.get(role)}, search.free()


def _is_prose_with_a_number(cell: str) -> bool:
    return len(cell.split()) > 3 and not _COUNTING.search(cell)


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
        self.contents = Contents(table)
        self.chosen = chosen
        self.roles = dict(chosen)

    def run(self) -> None:
        roles = self.roles
        if "text" not in roles:
            others = [name for name in self.table.columns if name not in roles.values()]
            roles["text"] = JOIN.join(prose.find_text(self.contents, others))
        for role, fits in _FITS.items():
            if role == "rating":  # which depends on the subject
                self._place_bare_title()
                self._place_bare_name()
                self._settle_subject()
            if role not in roles and (names := self._nominees(role, fits)):
                roles[role] = min(names, key=lambda name: self._drawbacks(role, name))
        self._settle_author()
        self._drop_what_is_not_the_reviews()
        self._settle_date()
        if "text" not in self.chosen:
            found = prose.all_text(self.contents, self._texts, self.free(), roles.get("subject"))
            roles["text"] = JOIN.join(found)
        self._point_out_lookalikes()

    def free(self) -> list[str]:
        taken = {*self.roles.values(), *self._texts}
        return [
            name for name, cells in self.contents.samples.items() if cells and name not in taken
        ]

    @property
    def _texts(self) -> list[str]:
        return text_columns(self.table, self.roles["text"])

    def _repeats(self, name: str) -> bool:
        return self.contents.repeats(name, *self._texts)

    def _follows(self, name: str, role: str) -> bool:
        return self.contents.follows(name, self.roles.get(role))

    def _nominees(self, role: str, fits: Callable[[str], object]) -> list[str]:
        """The free columns with the best name for a role, among those whose contents fit it."""
        # Fields that are nested beside the text are the review's, whatever holds them.
        holder = self._texts[0].rpartition(".")[0]
        read_as = {
            f"review {name.removeprefix(holder)}"
            if "." in holder and holder in name
            else name: name
            for name in self.free()
        }
        for rank in nominees(role, read_as):
            names = [read_as[name] for name in rank if self.contents.mostly(read_as[name], fits)]
            if fitting := [name for name in names if not self._is_refused(role, name)]:
                return fitting
        return []

    def _is_refused(self, role: str, name: str) -> bool:
        if role == "rating":
            return self._is_an_average(name)
        is_identity = role.startswith(("subject", "author"))
        return is_identity and all(map(is_placeholder, filter(None, self.table.columns[name])))

    def _drawbacks(self, role: str, name: str) -> tuple[bool, ...]:
        """Among columns with equally good names, the one with the least is taken."""
        if role in ("date", "edited"):
            return (self.contents.share(name, needs_order) > 0,)
        if role == "rating":
            is_own = mentions(name, "review", "author")
            return self._is_the_subjects(name), not is_own, mentions(name, "score")
        return (role in ("url", "id") and self._repeats(name),)

    def _is_the_subjects(self, name: str) -> bool:
        """A review's own rating varies within a product."""
        subject = self.roles.get("subject")
        if subject:
            return self._repeats(subject) and self.contents.follows(name, subject)
        return self.contents.distinct(name) == 1 and self.contents.filled(name) > 2

    def _is_an_average(self, name: str) -> bool:
        marks = filter(None, map(parse_mark, self.contents.samples[name]))
        is_fine = any(mark.value > 1 and mark.value * 2 % 1 for mark in marks)
        return is_fine and self._is_the_subjects(name)

    def _bare(self, word: str) -> str | None:
        names = [*self.free(), *([] if "title" in self.chosen else [self.roles.get("title", "")])]
        fitting = (name for name in names if meaning(name) == word)
        return next((name for name in fitting if not self._is_refused("subject", name)), None)

    def _place_bare_title(self) -> None:
        """A column called just "title" is the review's or the product's."""
        name = self._bare("title")
        if name is None or "subject" in self.roles:
            return
        titles = set(self.contents.samples[name])
        if name == self.roles.get("title") and (
            not self._repeats(name)
            or sum(bool(_VERDICT.search(title)) for title in titles) * 2 >= len(titles)
            or ("subject_id" in self.roles and not self._follows(name, "subject_id"))
        ):
            return
        self.roles["subject"] = name
        if name == self.roles.get("title"):
            self.roles["title"] = next(iter(self._nominees("title", is_words)), "")

    def _place_bare_name(self) -> None:
        """A column called just "name" is the author's or the product's."""
        name = self._bare("name")
        if name is None or not self.contents.share(name, is_words):
            return
        if "subject" in self.roles or "author_name" in self.roles:
            is_subject = "subject" not in self.roles
        elif "subject_id" in self.roles and not self._follows(name, "subject_id"):
            is_subject = False
        elif "author" in self.roles and not self._follows(name, "author"):
            is_subject = True
        else:
            is_subject = self._repeats(name) and self._groups_reviews(name)
        self.roles.setdefault("subject" if is_subject else "author_name", name)

    def _groups_reviews(self, name: str) -> bool:
        return self.contents.distinct(name) * 2 <= len(self.table.lines)

    def _settle_subject(self) -> None:
        """Failing a known name: the finest grouping that is named or numbered as things are."""
        if subject_id := self.roles.pop("subject_id", None):
            self.roles.setdefault("subject", subject_id)
        things = [
            name
            for name in self._groupings()
            if re.fullmatch(r"(url |review )?(\*|document) (name|id|title|sku)", meaning(name))
        ]
        if things:
            self.roles.setdefault("subject", max(things, key=self.contents.distinct))

    def _groupings(self) -> list[str]:
        """The free columns that nearly every review has, and that many reviews share."""
        return [
            name
            for name in self.free()
            if self.contents.mostly(name, is_name)
            and self.contents.mean_words(name) < 12
            and self.contents.filled(name) >= 0.9 * len(self.table.lines)
            and self.contents.distinct(name) > 1
            and self._groups_reviews(name)
            and self._repeats(name)
        ]

    def _settle_author(self) -> None:
        roles = self.roles
        if roles.get("author") == "":
            roles["author_name"] = self.chosen.get("author_name", "")
        elif "author" not in roles and "author_name" in roles:
            roles["author"] = roles.pop("author_name")

    def _drop_what_is_not_the_reviews(self) -> None:
        # Where reviews are a part of each record, the record's own id and dates are not theirs.
        if re.match(r"reviews\.", self.roles["text"], re.IGNORECASE):
            for role in {"id", "edited", "url"} - self.chosen.keys():
                if not mentions(self.roles.get(role, ""), "review"):
                    self.roles.pop(role, None)
        if "id" not in self.chosen and self.roles.get("id") and self._id_is_shared():
            shared = self.roles.pop("id")
            self.table.notices.append(
                f"Column {shared!r} is shared by different reviews: not an id."
            )

    def _id_is_shared(self) -> bool:
        """Versions of one review share an id too, but they are few and have one author."""
        name, author, distinct = self.roles["id"], self.roles.get("author"), self.contents.distinct
        if author and distinct(name, author) > 1.2 * distinct(name):
            return True
        texts = distinct(name, *self._texts)
        return not author and texts > (1.5 if meaning(name) == "id" else 3) * distinct(name)

    def _settle_date(self) -> None:
        """Failing a known name: when it was edited, the one column of dates, or "a month ago"."""
        if "date" in self.roles:
            return
        unknown = [name for name in self._dated() if meaning(name) in (UNKNOWN, "")]
        if "edited" in self.roles and "edited" not in self.chosen:
            self.roles["date"] = self.roles.pop("edited")
        elif found := unknown if len(unknown) == 1 else self._nominees("date", is_date):
            self.roles["date"] = found[0]

    def _dated(self) -> list[str]:
        return [
            name
            for name in self.free()
            if self.contents.share(name, lambda c: is_exact_date(c) and not c.isdigit()) > 0.9
            and self.contents.mean_words(name) < 8
        ]

    def _point_out_lookalikes(self) -> None:
        if "date" not in self.roles:
            self._point_out("date", [n for n in self._dated() if not mentions(n, "reply")])
        if "subject" not in self.roles:
            plain = {UNKNOWN, "brand", "product", "name"}
            named = [name for name in self._groupings() if set(meaning(name).split()) <= plain]
            self._point_out("subject", [n for n in named if self.contents.mostly(n, is_words)])

    def _point_out(self, role: str, names: list[str]) -> None:
        if names:
            message = f"Found no {role}, but it may be in {listed(names)}. If so, name it."
            self.table.notices.append(Advice(message, f"columns.{role}"))
