"""What a user's name for a domain, subject, feature, point or person stands for."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import pandas as pd

from oprank.analysis.segments import Condition
from oprank.arguments import limit_of
from oprank.frames import frame
from oprank.graph import domains, features, people
from oprank.graph.counts import Counts
from oprank.records.advice import Advice
from oprank.records.choices import Counted, Named
from oprank.records.domain import Domain
from oprank.records.errors import InputError, UnknownNameError
from oprank.records.meanings import opinion_id
from oprank.records.names import Suggestion, term_of
from oprank.records.points import Point, name_key
from oprank.session import Session

_LONGEST_TEXT, _LONGEST_NAME = 200, 100
_VALUES_OFFERED = 40


class Scope(NamedTuple):
    domain: Domain
    subject: str | None

    @property
    def subjects(self) -> list[str] | None:
        return [self.subject] if self.subject else None


class Topic(NamedTuple):
    """A point, a feature, or the opinions that a search finds."""

    of: Counted | Literal["search"]
    name: str
    subject: str | None  # the one asked for, which a search may name
    found: pd.DataFrame | None = None  # by a search, best first: opinion, review, sign

    @property
    def ids(self) -> list[str]:
        return [] if self.found is None else [*map(opinion_id, self.found["opinion"].tolist())]

    def as_attrs(self) -> dict[str, str]:
        return {"of": self.of, self.of.removesuffix("s"): self.name}


def scope_of(
    session: Session,
    domain: str | None,
    subject: str | None = None,
    *,
    warn: bool = True,
    in_full: bool = False,
) -> Scope:
    """The domain and subject meant, warning if the domain is only partly loaded.

    Part of a subject's name is enough where it fits one, unless it is wanted `in_full`.
    """
    known = session.domains()
    if not known:
        raise session.empty_error()
    names = list(known)
    if domain is not None:
        names = same_name(domain, names)
        if not names:
            raise UnknownNameError("domain", domain, known)
    if subject is not None:
        subject, names = _subject(session, subject, names, in_full=in_full)
    if len(names) > 1:
        raise InputError(f"Choose a domain: {', '.join(names)}.", "domain")
    if warn:
        warn_if_unfinished(session, known[names[0]])
    return Scope(known[names[0]], subject)


def domain_called(session: Session, name: str | None) -> str:
    return scope_of(session, name).domain.name


def checked_name(name: str) -> str:
    if not term_of(name) or len(name) > _LONGEST_NAME:
        raise InputError(f"A name must be a few words, not {name[:_LONGEST_NAME]!r}.")
    return " ".join(name.split())


def warn_if_unfinished(session: Session, domain: Domain) -> None:
    if domain.loading:
        session.reporter.warning(
            f"The load of {', '.join(domain.loading)} into {domain.name!r} is unfinished, so "
            f"results are {domain.extent or 'incomplete'}. "
            "If it is not running, run the same command again."
        )
    elif domain.edited or not domain.settled:
        message = (
            f"A change to {domain.name!r} is unfinished, so results may be out of date. "
            "If it is not running, refresh the domain."
        )
        session.reporter.warning(Advice(message, "refresh()"))


def meaning_of(session: Session, domain: str, name: str) -> str | None:
    return features.meanings(session.database, domain, [term_of(name)]).get(term_of(name))


def feature_called(session: Session, domain: str, name: str) -> str:
    """The feature that has this among its names."""
    if feature := meaning_of(session, domain, name):
        return feature
    raise unknown_feature(session, domain, name)


def unknown_feature(session: Session, domain: str, name: str) -> UnknownNameError:
    return UnknownNameError("feature", name, features.feature_names(session.database, domain))


def point_named(session: Session, domain: str, name: str) -> Point | None:
    key = name_key(name[:_LONGEST_TEXT])
    points = _counts(session, domain).points()
    return next((point for point in points if key in map(name_key, point.names)), None)


def point_called(session: Session, domain: str, name: str) -> Point:
    if point := point_named(session, domain, name):
        return point
    raise UnknownNameError("point", name, _point_names(session, domain))


def unknown_topic(session: Session, domain: str, name: str) -> UnknownNameError:
    known = _point_names(session, domain) + features.feature_names(session.database, domain)
    return UnknownNameError("point or feature", name, known)


def _point_names(session: Session, domain: str) -> list[str]:
    return [point.name for point in _counts(session, domain).points()]


def _counts(session: Session, domain: str) -> Counts:
    return Counts(session.database, session.counts, session.domains()[domain], None)


def person_called(session: Session, name: str, *, may_be_new: bool = False) -> str:
    """The id of the person with this id or, failing that, this name."""
    ids = people.find_people(session.database, name)
    if ids and (ids[0] == name or len(ids) == 1):
        return ids[0]
    if ids:
        raise InputError(f"Several people are called {name!r}. Use an id: {', '.join(ids)}.")
    if may_be_new and len(name) > _LONGEST_TEXT:
        raise InputError(f"A user's name may have {_LONGEST_TEXT} characters at most.")
    if may_be_new and name.strip():
        return name
    raise UnknownNameError("person", name, people.people_names(session.database))


def is_known(session: Session, person: str) -> bool:
    return bool(people.find_people(session.require_store(), person[:_LONGEST_TEXT]))


def complete(
    session: Session, what: Named, text: str, domain: str | None, top: int | None
) -> pd.DataFrame:
    text, limit = text.strip()[:_LONGEST_TEXT], limit_of(top)
    if what == "domain":
        names = [name for name in session.domains() if text.casefold() in name.casefold()]
        found = [Suggestion(name, name) for name in names[:limit]]
    elif what == "person":
        found = people.suggest_people(session.require_store(), text, limit)
    elif what in ("point", "field"):
        name = scope_of(session, domain, warn=False).domain.name
        is_point = what == "point"
        names = _point_names(session, name) if is_point else _counts(session, name).fields().names
        found = [Suggestion(n, n) for n in names if name_key(text) in name_key(n)][:limit]
    elif what in ("segment", "rating"):
        known = scope_of(session, domain, warn=False).domain
        choices = _ratings(known) if what == "rating" else _segments(_counts(session, known.name))
        found = [one for one in choices if text.casefold() in one.value.casefold()][:limit]
    else:
        name = scope_of(session, domain, warn=False).domain.name
        suggest = features.suggest_features if what == "feature" else domains.suggest_subjects
        found = suggest(session.database, name, text, limit)
    return frame(found, Suggestion._fields)


def _ratings(domain: Domain) -> list[Suggestion]:
    if domain.thumbs:
        return [Suggestion(way, f"thumbs {way}") for way in ("down", "up")]
    ranges = "1-2", "4-5", *"12345"
    return [Suggestion(r, f"{r.replace('-', '–')} star{'s' * (r != '1')}") for r in ranges]


def _segments(counts: Counts) -> Iterator[Suggestion]:
    """Each field's commonest values, as conditions; but not of what is nearly always different."""
    table = counts.fields()
    for field in map(table.called, table.names):
        is_a_measure = len(field.values) > _VALUES_OFFERED and field.is_number
        if not is_a_measure and 2 * len(field.values) <= (field.codes >= 0).sum():
            for value in sorted(field.values[:_VALUES_OFFERED], key=field.order_of):
                if len(value) <= _LONGEST_NAME:
                    yield Suggestion(str(Condition(field.name, "=", value)), value)


def same_name(name: str, known: Sequence[str]) -> list[str]:
    """The name itself if it is known, else those that differ only in letter case."""
    if name in known:
        return [name]
    return [other for other in known if other.casefold() == name.strip().casefold()]


def _subject(
    session: Session, name: str, among: Sequence[str], *, in_full: bool
) -> tuple[str, list[str]]:
    """The subject's stored name, and those of the domains that have it."""
    rows = domains.subjects_called(session.database, name)
    if not any(row.domain in among for row in rows):
        rows = domains.subject_sizes(session.database, None)
    rows = [row for row in rows if row.domain in among]
    known = dict.fromkeys(row.subject for row in rows)
    found = same_name(name, list(known))
    if not found and (part := name_key(name)):
        found = [other for other in known if part in name_key(other)]
        found = [other for other in found if part == name_key(other)] or found
        if len(found) == 1 and not in_full:
            session.reporter.notice(f"Taking {name!r} to be {found[0]!r}.")
        elif found:
            raise UnknownNameError("subject", name, found)
    if len(found) != 1:
        raise UnknownNameError("subject", name, known)
    return found[0], [row.domain for row in rows if row.subject == found[0]]
