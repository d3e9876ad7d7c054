"""All that users changed in features, points and opinions: listing it, and undoing any one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import pandas as pd

from oprank import point_edits
from oprank.frames import frame
from oprank.graph.corrections import change_correction, read_corrected, read_corrections
from oprank.graph.edits import change_edits, read_edits
from oprank.graph.points import read_rules
from oprank.names import domain_called
from oprank.records.corrections import Correction
from oprank.records.edits import Action, ListedEdit, edit_id, ids_of, without
from oprank.records.frames import Record
from oprank.records.points import PointRule
from oprank.session import Session
from oprank.writing import apply_or_leave

_LONGEST_QUOTE = 100
_UNSET: dict[Action, Record] = {
    "merge": {"into": None},
    "rename": {"new_name": None},
    "hide": {"hidden": False},
}
_WORDING: dict[Action, str] = {
    "merge": "Merged the {of} “{name}” into “{other}”",
    "rename": "Renamed the {of} “{name}” to “{other}”",
    "hide": "Hid the {of} “{name}”",
    "split": "Made “{name}” a {of} of its own",
    "hyponym": "Made “{name}” a kind of “{other}”",
    "add": "Added the {of} “{name}”",
}


def edits(session: Session, domain: str | None) -> pd.DataFrame:
    return frame(_listed(session, domain), ListedEdit._fields)


def undo(session: Session, ids: Sequence[str]) -> None:
    listed = {edit.id: edit for edit in _listed(session, None)}
    for its_id in (one.strip().lower() for one in ids):
        if edit := listed.get(its_id):
            _undo(session, edit)
            session.reporter.notice(f"Undone: {edit.description}.")
        else:
            session.reporter.notice(
                f"No edit has the id {its_id[:40]!r}. It may be undone already."
            )
    apply_or_leave(session)


def _undo(session: Session, edit: ListedEdit) -> None:
    database, domain = session.database, edit.domain

    def cleared(rules: point_edits.Rules) -> None:
        for rule in [r for r in rules.values() if _id_of(domain, edit.action, r) == edit.id]:
            if edit.action == "add":
                point_edits.without_examples(rules, rule)
            else:
                rules[rule.name] = replace(rule, **_UNSET[edit.action])

    if edit.of == "opinion":
        change_correction(database, domain, edit.id, lambda _: None)
    elif edit.of == "point":
        point_edits.change(session, domain, cleared)
    else:
        change_edits(
            database,
            domain,
            lambda old: without(
                old, [n for n, i in enumerate(ids_of(domain, old)) if i == edit.id]
            ),
        )


def _listed(session: Session, domain: str | None) -> list[ListedEdit]:
    session.require_store()
    domains = [domain_called(session, domain)] if domain else session.domains()
    listers = _of_features, _of_points, _of_opinions
    return [edit for name in domains for of in listers for edit in of(session, name)]


def _of_features(session: Session, domain: str) -> Iterator[ListedEdit]:
    stored = read_edits(session.database, domain)
    for its_id, (kind, name, other) in dict(
        zip(ids_of(domain, stored), stored, strict=True)
    ).items():
        action: Action = "split" if kind == "keep" else kind
        words = _WORDING[action].format(of="feature", name=name, other=other)
        yield ListedEdit(its_id, domain, "feature", action, name, other or None, words)


def _of_points(session: Session, domain: str) -> Iterator[ListedEdit]:
    rules = read_rules(session.database, domain)
    called = {rule.name: rule.new_name or rule.name for rule in rules}
    for rule in rules:
        made: list[tuple[Action, object, str, str | None]] = [
            ("add", rule.examples, rule.name, None),
            ("rename", rule.new_name, rule.name, rule.new_name),
            ("merge", rule.into, called[rule.name], called.get(rule.into or "")),
            ("hide", rule.hidden, called[rule.name], None),
        ]
        for action, is_made, name, other in made:
            if is_made:
                words = _WORDING[action].format(of="point", name=name, other=other)
                its_id = _id_of(domain, action, rule)
                yield ListedEdit(its_id, domain, "point", action, name, other, words)


def _of_opinions(session: Session, domain: str) -> Iterator[ListedEdit]:
    opinions = {one.correction: one.id for one in read_corrected(session.database, domain)}
    for one in read_corrections(session.database, domain):
        name, applies = opinions.get(one.id, one.place.id), one.id in opinions
        yield ListedEdit(one.id, domain, "opinion", "correct", name, None, _told(one), applies)


def _told(correction: Correction) -> str:
    sentence = " ".join(correction.place.sentence.split())
    quote = f"“{sentence[:_LONGEST_QUOTE]}{'…' * (len(sentence) > _LONGEST_QUOTE)}”"
    if correction.drop:
        return f"Dropped the opinion in {quote}"
    changes = (
        correction.orientation,
        correction.feature and f"on “{correction.feature}”",
        {None: None, "": "under no point"}.get(correction.point, f"under “{correction.point}”"),
    )
    return f"Counted the opinion in {quote} as {', '.join(filter(None, changes))}"


def _id_of(domain: str, action: Action, rule: PointRule) -> str:
    return edit_id(domain, "point", action, rule.name)
