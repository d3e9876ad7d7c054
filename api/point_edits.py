"""Users' own points, and their changes to found ones. Both are kept apart from the reviews."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from oprank.graph.points import change_rules, read_rules
from oprank.names import checked_name, domain_called, point_called, point_named, scope_of
from oprank.points import typical_wording
from oprank.records.advice import Advice
from oprank.records.errors import InputError
from oprank.records.links import PointExample
from oprank.records.opinion import sentence_key
from oprank.records.points import Point, PointRule, name_key
from oprank.records.reading import Reading
from oprank.selection import Selection
from oprank.session import Session
from oprank.writing import apply_or_leave

type Rules = dict[str, PointRule]

_SENTENCES_KEPT = 60
_LONGEST_EXAMPLE = 1_000
_MOST_EXAMPLES = 5_000


def add(session: Session, name: str, examples: Sequence[str], domain: str | None) -> None:
    _add(session, domain_called(session, domain), {name: examples})


def add_from(
    session: Session, readings: Sequence[Reading[PointExample]], domain: str | None
) -> None:
    domain = domain_called(session, domain)
    known = {
        (name_key(name), example)
        for rule in read_rules(session.database, domain)
        for name in (rule.name, rule.new_name or rule.name)
        for example in rule.examples
    }
    examples: dict[str, list[str]] = {}
    for reading in readings:
        new = [one for one in reading.items if (name_key(one.point), one.example) not in known]
        reading.keep_only(new)
        known.update((name_key(one.point), one.example) for one in new)
        for one in new:
            examples.setdefault(one.point, []).append(one.example)
    if examples:
        _add(session, domain, examples)


def remove(session: Session, names: Sequence[str], domain: str | None) -> None:
    domain = domain_called(session, domain)
    for name in names:
        point_called(session, domain, name)

    def without_them(rules: Rules) -> None:
        for name in names:
            rule = _rule_named(rules.values(), name)
            if rule is None or not rule.examples:
                raise InputError(f"{name!r} is not one of your own points. You can hide it.")
            without_examples(rules, rule)

    _edit(session, domain, without_them)


def merge(session: Session, names: Sequence[str], into: str, domain: str | None) -> None:
    domain = domain_called(session, domain)
    whole, *parts = (rule_for(session, domain, name) for name in (into, *names))
    if not parts or name_key(into) in map(name_key, names):
        raise InputError(f"Name one or more points other than {into!r} to merge into it.")
    # One that is part of it already needs nothing.
    parts = [part for part in parts if part.name != whole.name]

    def merged(rules: Rules) -> None:
        # Another command may have merged it the other way since.
        rules[whole.name] = replace(rules.get(whole.name, whole), into=None)
        for part in parts:
            rules[part.name] = replace(rules.get(part.name, part), into=whole.name)

    _edit(session, domain, merged)


def rename(session: Session, name: str, new_name: str, domain: str | None) -> None:
    domain, new_name = domain_called(session, domain), checked_name(new_name)
    holder = point_named(session, domain, new_name)
    is_gone = holder and not point_named(session, domain, name)
    if is_gone and rule_for(session, domain, new_name).new_name == new_name:
        return  # sent twice: only a point's first name outlasts a renaming
    if holder and holder.name != point_called(session, domain, name).name:
        raise InputError(f"{new_name!r} already names {holder.name!r}. To join them, use merge.")
    _set(
        session,
        domain,
        [name],
        lambda rule: replace(rule, new_name=None if new_name == rule.name else new_name),
    )


def hide(session: Session, names: Sequence[str], domain: str | None) -> None:
    _set(session, domain_called(session, domain), names, lambda rule: replace(rule, hidden=True))


def restore(session: Session, names: Sequence[str], domain: str | None) -> None:
    domain = domain_called(session, domain)
    for name in names:
        point_called(session, domain, name)

    def undone(rules: Rules) -> None:
        for name, rule in [(name, _rule_named(rules.values(), name)) for name in names]:
            if rule and (rule.new_name or rule.into or rule.hidden):
                rules[rule.name] = replace(rule, new_name=None, into=None, hidden=False)
            else:
                session.reporter.notice(Advice(f"{name!r} has nothing to restore.", "edits()"))

    _edit(session, domain, undone)


def _add(session: Session, domain: str, examples: Mapping[str, Sequence[str]]) -> None:
    for name, texts in examples.items():
        if any(not name_key(text) or len(text) > _LONGEST_EXAMPLE for text in texts):
            raise InputError(
                f"Each example of {checked_name(name)!r} must be some words, "
                f"of {_LONGEST_EXAMPLE:,} characters at most."
            )

    def with_them(rules: Rules) -> None:
        for given, texts in examples.items():
            name = checked_name(given)
            rule = _rule_named(rules.values(), name) or PointRule(name=name)
            # In no order, so that the order of adding leaves no trace.
            rules[rule.name] = replace(rule, examples=sorted({rule.name, *rule.examples, *texts}))
        if sum(len(rule.examples) for rule in rules.values()) > _MOST_EXAMPLES:
            raise InputError(f"A domain's own points may have {_MOST_EXAMPLES:,} examples in all.")

    _edit(session, domain, with_them)


def _set(
    session: Session, domain: str, names: Sequence[str], change: Callable[[PointRule], PointRule]
) -> None:
    found = [rule_for(session, domain, name) for name in names]
    _edit(
        session,
        domain,
        lambda rules: rules.update({r.name: change(rules.get(r.name, r)) for r in found}),
    )


def _edit(session: Session, domain: str, edit: Callable[[Rules], None]) -> None:
    change(session, domain, edit)
    apply_or_leave(session)


def change(session: Session, domain: str, edit: Callable[[Rules], None]) -> None:
    def changed(stored: list[PointRule]) -> list[PointRule]:
        rules = {rule.name: rule for rule in stored}
        edit(rules)
        wholes = {rule.into for rule in rules.values()}
        return [
            rule
            for name, rule in sorted(rules.items())
            if rule.examples or rule.new_name or rule.into or rule.hidden or name in wholes
        ]

    change_rules(session.database, domain, changed)


def rule_for(session: Session, domain: str, name: str) -> PointRule:
    """That of the whole point that has this name, or else a new one that changes nothing."""
    point = point_called(session, domain, name)
    rule = _rule_named(read_rules(session.database, domain), point.name)
    return rule or PointRule(
        name=point.name, kind=point.kind, sentences=_typical(session, domain, point)
    )


def _typical(session: Session, domain: str, point: Point) -> list[int]:
    selection = Selection.of(session, scope_of(session, domain, warn=False), {})
    wording = typical_wording(
        session, selection.mentions([point.name]).rows, [point.name], _SENTENCES_KEPT
    )(point.name)
    return sorted({sentence_key(one.sentence) for one in wording})


def _rule_named(rules: Iterable[PointRule], name: str) -> PointRule | None:
    key = name_key(name)
    named = [r for r in rules if key in map(name_key, (r.name, r.new_name or r.name))]
    # A point may have been given the name of one of its parts.
    return min(named, key=lambda rule: bool(rule.into), default=None)


def without_examples(rules: Rules, rule: PointRule) -> None:
    """A found point that was given examples stays. Any other goes, and frees its parts."""
    if rule.sentences:
        rules[rule.name] = replace(rule, examples=[])
        return
    del rules[rule.name]
    rules.update({r.name: replace(r, into=None) for r in rules.values() if r.into == rule.name})
