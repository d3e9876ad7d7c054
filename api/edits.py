"""Users' changes to the features. They are kept apart from the reviews, so they outlive reloads."""

from collections.abc import Callable, Sequence

from oprank.graph.edits import change_edits, read_edits
from oprank.names import domain_called, feature_called, meaning_of
from oprank.records.domain import Edit
from oprank.records.errors import InputError
from oprank.records.links import Hyponym
from oprank.records.names import OVERALL, term_of
from oprank.records.reading import Reading
from oprank.session import Session
from oprank.writing import apply_edits

_LONGEST_NAME = 100


def merge(session: Session, names: Sequence[str], into: str, domain: str | None) -> None:
    domain = domain_called(session, domain)
    target = feature_called(session, domain, into)
    merges = [Edit("merge", _editable(session, domain, name), target) for name in names]
    if not merges or any(merge.name == target for merge in merges):
        raise InputError(f"Name one or more features other than {target!r} to merge into it.")
    _edit(session, domain, lambda edits: edits + merges)


def rename(session: Session, name: str, new_name: str, domain: str | None) -> None:
    domain = domain_called(session, domain)
    feature, new_name = _editable(session, domain, name), checked_name(new_name)
    holder = meaning_of(session, domain, new_name)
    if holder not in (None, feature):
        raise InputError(f"{new_name!r} already names {holder!r}. To join them, use merge.")
    _edit(session, domain, lambda edits: [*edits, Edit("rename", feature, new_name)])


def hide(session: Session, names: Sequence[str], domain: str | None) -> None:
    domain = domain_called(session, domain)
    hides = [Edit("hide", _editable(session, domain, name)) for name in names]
    _edit(session, domain, lambda edits: edits + hides)


def restore(session: Session, names: Sequence[str], domain: str | None) -> None:
    domain = domain_called(session, domain)
    features = {name: feature_called(session, domain, name) for name in names}

    def without_them(edits: list[Edit]) -> list[Edit]:
        for name, feature in features.items():
            undone = _edits_to_undo(session, domain, edits, name, feature)
            edits = [edit for edit in edits if edit not in undone]
            if not undone and term_of(name) != OVERALL:
                edits.append(Edit("keep", checked_name(name).lower()))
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


def apply_or_leave(session: Session) -> None:
    if not apply_edits(session):
        session.reporter.notice("Saved. It will show when the command that is writing has ended.")


def _edits_to_undo(
    session: Session, domain: str, edits: list[Edit], name: str, feature: str
) -> list[Edit]:
    """Those of this very name if there are any, else those of the feature that it finds."""
    edits = [edit for edit in edits if edit.kind != "hyponym"]
    own = [edit for edit in edits if term_of(edit.name) == term_of(name)]
    if own or term_of(name) != term_of(feature):
        return own
    return [
        edit
        for edit in edits
        if edit.kind != "keep" and meaning_of(session, domain, edit.name) == feature
    ]


def _editable(session: Session, domain: str, name: str) -> str:
    feature = feature_called(session, domain, name)
    if feature == OVERALL:
        raise InputError(f"{name!r} is the product as a whole, which cannot be changed.")
    return feature


def checked_name(name: str) -> str:
    if not term_of(name) or len(name) > _LONGEST_NAME:
        raise InputError(f"A name must be a few words, not {name[:_LONGEST_NAME]!r}.")
    return " ".join(name.split())
