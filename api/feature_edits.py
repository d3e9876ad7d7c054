"""Users' changes to the features. They are kept apart from the reviews, so they outlive reloads."""

from collections.abc import Callable, Sequence
from functools import reduce

from oprank.graph.edits import change_edits, read_edits
from oprank.names import checked_name, domain_called, feature_called, meaning_of
from oprank.records.advice import Advice
from oprank.records.domain import Edit
from oprank.records.edits import with_edit, without
from oprank.records.errors import InputError
from oprank.records.links import Hyponym
from oprank.records.names import OVERALL, term_of
from oprank.records.reading import Reading
from oprank.session import Session
from oprank.writing import apply_or_leave


def merge(session: Session, names: Sequence[str], into: str, domain: str | None) -> None:
    domain = domain_called(session, domain)
    target = feature_called(session, domain, into)
    if not names or term_of(into) in map(term_of, names):
        raise InputError(f"Name one or more features other than {target!r} to merge into it.")
    # One that is part of it already needs nothing.
    parts = [name for name in names if feature_called(session, domain, name) != target]
    _add(session, domain, [Edit("merge", _editable(session, domain, n), target) for n in parts])


def rename(session: Session, name: str, new_name: str, domain: str | None) -> None:
    domain = domain_called(session, domain)
    feature, new_name = _editable(session, domain, name), checked_name(new_name)
    holder = meaning_of(session, domain, new_name)
    if holder not in (None, feature):
        raise InputError(f"{new_name!r} already names {holder!r}. To join them, use merge.")
    _add(session, domain, [Edit("rename", feature, new_name)] * (feature != new_name))


def hide(session: Session, names: Sequence[str], domain: str | None) -> None:
    domain = domain_called(session, domain)
    _add(session, domain, [Edit("hide", _editable(session, domain, name)) for name in names])


def restore(session: Session, names: Sequence[str], domain: str | None) -> None:
    domain = domain_called(session, domain)
    features = {name: feature_called(session, domain, name) for name in names}

    def without_them(edits: list[Edit]) -> list[Edit]:
        for name, feature in features.items():
            if undone := _done_to(edits, name):
                edits = without(edits, undone)
            elif term_of(name) != term_of(feature):
                edits = with_edit(edits, Edit("keep", checked_name(name).lower()))
            else:
                session.reporter.notice(Advice(f"{name!r} has nothing to restore.", "edits()"))
        return edits

    _edit(session, domain, without_them)


def add_hyponyms(
    session: Session, readings: Sequence[Reading[Hyponym]], domain: str | None
) -> None:
    def as_edit(link: Hyponym) -> Edit:
        return Edit(
            "hyponym", checked_name(link.hyponym).lower(), checked_name(link.feature).lower()
        )

    domain = domain_called(session, domain)
    known, added = set(read_edits(session.database, domain)), list[Edit]()
    for reading in readings:
        reading.keep_only([link for link in reading.items if as_edit(link) not in known])
        added += map(as_edit, reading.items)
        known.update(added)
    if added:
        _edit(session, domain, lambda edits: edits + added)


def _edit(session: Session, domain: str, change: Callable[[list[Edit]], list[Edit]]) -> None:
    change_edits(session.database, domain, change)
    apply_or_leave(session)


def _add(session: Session, domain: str, new: Sequence[Edit]) -> None:
    _edit(session, domain, lambda edits: reduce(with_edit, new, edits))


def _done_to(edits: Sequence[Edit], name: str) -> list[int]:
    """The places of the edits to what has, or once had, this name: not of merges into it."""
    terms = {term_of(name)}
    for edit in (*edits, *reversed(edits)):
        if edit.kind == "rename" and terms & (both := {term_of(edit.name), term_of(edit.other)}):
            terms |= both
    return [
        place
        for place, edit in enumerate(edits)
        if edit.kind in ("merge", "rename", "hide") and term_of(edit.name) in terms
    ]


def _editable(session: Session, domain: str, name: str) -> str:
    feature = feature_called(session, domain, name)
    if feature == OVERALL:
        raise InputError(f"{name!r} is the product as a whole, which cannot be changed.")
    return feature
