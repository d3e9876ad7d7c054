"""Users' corrections of single opinions. They are kept apart from the reviews."""

from dataclasses import replace

from oprank.graph.corrections import Correctable, change_correction, correctable
from oprank.graph.features import means_the_product, spellings_of
from oprank.names import feature_called, point_named
from oprank.point_edits import rule_for
from oprank.records.choices import Orientation
from oprank.records.corrections import NO_POINT_AT_ALL, Correction, agrees
from oprank.records.errors import InputError
from oprank.records.frames import Record
from oprank.records.names import OVERALL, term_of
from oprank.session import Session
from oprank.writing import apply_or_leave

_NO_POINT_WORD = "none"
_LONGEST_ID = 100


def correct(
    session: Session,
    opinion: str,
    orientation: Orientation | None,
    feature: str | None,
    point: str | None,
    *,
    drop: bool,
    undo: bool,
) -> None:
    changes_it = (orientation, feature, point) != (None, None, None)
    if changes_it + drop + undo != 1:
        raise InputError(
            "Say what to change in the opinion, or else drop it, or else undo its correction.",
            *("orientation", "feature", "point", "drop", "undo"),
        )
    found = correctable(session.require_store(), opinion[:_LONGEST_ID].strip().lower())
    if found is None:
        raise InputError(f"No opinion has the id {opinion[:_LONGEST_ID]!r}.", "quotes()", "query()")
    changes: Record = {"drop": drop, "place": found.blank.place}
    if feature is not None:
        changes["feature"] = _spelling(session, found, feature)
    if point is not None:
        changes |= _point(session, found.domain, point, orientation)

    def corrected(before: Correction | None) -> Correction | None:
        after = replace(before or found.blank, **changes)
        after = replace(after, orientation=orientation or after.orientation)
        if after.orientation and not agrees(after.point_kind, after.orientation):
            # Of two corrections that disagree, the later holds.
            stale: Record = _no_choice_of_point() if orientation else {"orientation": None}
            after = replace(after, **stale)
        return None if undo else after

    if not change_correction(session.database, found.domain, found.blank.id, corrected) and undo:
        session.reporter.notice("This opinion has no correction to undo.")
    apply_or_leave(session)


def _spelling(session: Session, found: Correctable, name: str) -> str:
    feature = feature_called(session, found.domain, name)
    if feature == OVERALL:
        return OVERALL
    [spellings] = spellings_of(session.database, found.domain, [feature])
    for spelling in spellings.names:
        if not means_the_product(session.database, found.domain, found.subject, term_of(spelling)):
            return spelling
    raise InputError(f"In {found.subject!r}, {name!r} is the product itself. Use {OVERALL!r}.")


def _point(session: Session, domain: str, name: str, orientation: Orientation | None) -> Record:
    if name.strip().casefold() in ("", _NO_POINT_WORD) and not point_named(session, domain, name):
        return _no_choice_of_point() | {"point": NO_POINT_AT_ALL}
    rule = rule_for(session, domain, name)
    if rule.examples:
        return _no_choice_of_point() | {"point": rule.name}
    if orientation and not agrees(rule.kind, orientation):
        raise InputError(f"{name!r} is {rule.kind}, so a {orientation} opinion cannot make it.")
    return {"point": rule.name, "point_kind": rule.kind, "point_sentences": rule.sentences}


def _no_choice_of_point() -> Record:
    return {"point": None, "point_kind": None, "point_sentences": []}
