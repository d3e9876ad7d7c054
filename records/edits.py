"""Users' edits as a list, in which each can be undone by itself."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from oprank.records.digest import digest
from oprank.records.domain import Edit
from oprank.records.names import term_of

type Action = Literal["merge", "rename", "hide", "split", "hyponym", "add", "correct"]


class ListedEdit(NamedTuple):
    id: str
    domain: str
    of: Literal["feature", "point", "opinion"]
    action: Action
    name: str
    other: str | None
    description: str
    applies: bool = True  # false for a correction whose opinion is gone


def edit_id(*parts: object) -> str:
    """The same edit has the same id, so one that is sent twice is made, or undone, once."""
    return digest(*parts, size=5)


def ids_of(domain: str, edits: Sequence[Edit]) -> list[str]:
    """Features count by their first names, so that undoing a renaming changes no other id."""
    first_term: dict[str, str] = {}
    ids = []
    for kind, name, other in edits:
        names = [term_of(name), term_of(other)]
        if kind in ("merge", "rename", "hide"):
            names = [first_term.get(term, term) for term in names]
        if kind == "rename":
            first_term[term_of(other)], names[1] = names[0], other
        ids.append(edit_id(domain, kind, *((name, other) if kind == "hyponym" else names)))
    return ids


def without(edits: Sequence[Edit], places: Collection[int]) -> list[Edit]:
    """Where a renaming goes, later edits call the feature what it was called before."""
    earlier_name: dict[str, str] = {}
    kept = []
    for place, edit in enumerate(edits):
        name, other = (earlier_name.get(term_of(word), word) for word in edit[1:])
        if edit.kind == "rename":
            earlier_name.pop(term_of(other := edit.other), None)
            if place in places:
                earlier_name[term_of(other)] = name
        if place not in places:
            kept.append(edit if edit.kind in ("keep", "hyponym") else Edit(edit.kind, name, other))
    return kept


def with_edit(edits: Sequence[Edit], new: Edit) -> list[Edit]:
    """It replaces the same one made earlier, which a later renaming may have overruled."""
    *earlier, its_id = ids_of("", [*edits, new])
    if its_id in earlier and new.kind != "rename":
        return list(edits)
    return without([*edits, new], [place for place, one in enumerate(earlier) if one == its_id])
