"""What a query asks for: a subject, features, a sign, and any other words."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from oprank.graph.counts import Counts
from oprank.graph.domains import subject_names
from oprank.graph.features import meanings, means_the_product, spellings_of
from oprank.graph.words import subjects_saying
from oprank.names import Scope
from oprank.ranking.wording import Wording, plain_words, possible_terms, read_wording, runs_of
from oprank.records.names import OVERALL, term_of
from oprank.records.points import Meaning
from oprank.session import Session

_LONGEST_SUBJECT = 12  # words
_SENTENCES_LOOKED_AT = 60
# People seldom judge "crashes" as a thing: they say that it crashes. Such a name is searched for.
_USES_FOR_EACH_OPINION, _FEWEST_OTHER_USES = 3, 10
_BARELY_A_FEATURE, _SURELY_A_FEATURE = 5, 400  # opinions


class Asked(NamedTuple):
    subject: str | None
    wording: Wording

    @property
    def is_for_features(self) -> bool:
        """And for nothing else, so that the paper's search answers it."""
        return bool(self.wording.features) and not self.wording.others

    @property
    def is_open(self) -> bool:
        """It names no topic."""
        return not self.wording.words


def understand(session: Session, scope: Scope, text: str) -> Asked:
    domain, subject = scope.domain.name, scope.subject
    asked = Asked(subject, _wording_of(session, domain, text))
    if named := _subject_in(session, scope, text, is_a_feature=asked.is_for_features):
        subject, text = named
        asked = Asked(subject, _wording_of(session, domain, text))
    wording = asked.wording
    if not asked.is_for_features or wording.features == [OVERALL]:
        return asked
    topic = " ".join(wording.words)
    counts = [row.opinions for row in spellings_of(session.database, domain, wording.features)]
    if not any(counts) and means_the_product(session.database, domain, subject, term_of(topic)):
        return Asked(subject, wording._replace(features=[OVERALL]))
    is_quoted = text.startswith(('"', "“"))
    if is_quoted or (len(counts) == 1 and _is_more_than_a_name(session, domain, topic, counts[0])):
        return Asked(subject, wording._replace(others=wording.words))
    return asked


def read_alone(text: str) -> Meaning:
    # Slow to import, and a query for a feature seldom needs it.
    from oprank.mining.review import miner

    return miner.read_alone(text)


def meaning_in(session: Session, scope: Scope) -> Callable[[str], object]:
    """Gives what is equal for two spellings of one query."""
    whole = Scope(scope.domain, None)
    return cache(lambda text: understand(session, whole, text).wording.meaning)


def _wording_of(session: Session, domain: str, text: str) -> Wording:
    return read_wording(text, meanings(session.database, domain, possible_terms(text)))


def _is_more_than_a_name(session: Session, domain: str, name: str, opinions: int) -> bool:
    if opinions >= _SURELY_A_FEATURE:
        return False
    many = _USES_FOR_EACH_OPINION * opinions + _FEWEST_OTHER_USES
    is_much_used = len(subjects_saying(session.database, domain, name, many)) == many
    return is_much_used and (
        opinions < _BARELY_A_FEATURE or read_alone(f"It has {name}.").orientation == "negative"
    )


def _subject_in(
    session: Session, scope: Scope, text: str, *, is_a_feature: bool
) -> tuple[str, str] | None:
    """The subject that the text names, and the rest of the text."""
    domain, words = scope.domain.name, plain_words(text)

    def by_their_words() -> dict[str, str | None]:
        found: dict[str, str | None] = {}
        for name in scope.subjects or subject_names(session.database, domain):
            key = " ".join(plain_words(name))
            found[key] = None if key in found else name
        return found

    counts = Counts(session.database, session.counts, scope.domain, None)
    by_words = by_their_words() if scope.subject else counts.kept("subjects", by_their_words)
    for run in runs_of(words, _LONGEST_SUBJECT):
        if subject := by_words.get(phrase := " ".join(words[run])):
            # A game may be called "Inside".
            saying = subjects_saying(session.database, domain, phrase, _SENTENCES_LOOKED_AT)
            is_whole_query = run == slice(0, len(words)) and len(by_words) > 1 and not is_a_feature
            if is_whole_query or len(words[run]) > 2 or saying.count(subject) >= len(saying) / 3:
                return subject, " ".join(words[: run.start] + words[run.stop :])
    return None
