"""Turning judgements and helpful votes into queries with known answers."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple, Self
from urllib.parse import parse_qsl, urlencode

import numpy as np

from oprank.asking import meaning_in, understand
from oprank.finding import find
from oprank.graph import matches as stored
from oprank.graph.judgements import read_judgements
from oprank.matching import matches_among, matches_on, reader_of
from oprank.names import Scope, person_called
from oprank.ranking import factors
from oprank.ranking.graded import GradedQuery
from oprank.records.domain import Domain
from oprank.records.matches import Filters, Image, Matches, Reader, Texts
from oprank.session import Session

FEWEST_REVIEWS = 15
RELEVANT_VOTES = 3
_TASK = "Reading queries"
_DIGITS = 6
_MOST_OF_A_SEARCH = 400


class Topic(NamedTuple):
    """A query as a TREC topic. Its name has no spaces and says all that is needed to run it."""

    query: str
    user: str = ""
    subject: str = ""
    per: str = ""  # "review" where reviews are graded, not opinions

    @property
    def name(self) -> str:
        return urlencode({field: value for field, value in self._asdict().items() if value})

    @classmethod
    def named(cls, name: str) -> Self:
        fields = {key: value for key, value in parse_qsl(name) if key in cls._fields}
        return cls(**fields) if "query" in fields else cls(name)


def judged(session: Session, domain: Domain) -> dict[str, dict[str, int]]:
    """Users' judgements as qrels, for the queries that have something relevant."""
    qrels: dict[str, dict[str, int]] = defaultdict(dict)
    meaning, spellings = meaning_in(session, Scope(domain, None)), dict[object, str]()
    for row in read_judgements(session.database, domain.name):
        if row.matched:
            query = spellings.setdefault((row.user, meaning(row.query)), row.query)
            qrels[Topic(query, row.user).name][row.opinion] = row.relevance
    return {name: grades for name, grades in qrels.items() if any(grades.values())}


def voted_queries(session: Session, domain: Domain) -> list[GradedQuery]:
    """A query for each subject and feature with enough reviews, graded by their votes."""
    subjects_of: dict[str, list[str]] = defaultdict(list)
    for feature, subject in stored.voted_queries(
        session.database, domain.name, fewest_reviews=FEWEST_REVIEWS, relevant_votes=RELEVANT_VOTES
    ):
        subjects_of[feature].append(subject)

    queries = []
    for done, (feature, subjects) in enumerate(subjects_of.items(), start=1):
        everywhere = matches_on(session, domain, [feature], Filters())
        for subject in subjects:
            matches = everywhere.take(np.flatnonzero(everywhere.subject == subject))
            reviews, votes = _reviews_of(session, matches)
            grades = {
                review: int(count >= RELEVANT_VOTES)
                for review, count in zip(reviews, votes, strict=True)
                if count is not None
            }
            topic = Topic(feature, subject=subject, per="review")
            queries.append(_graded(topic.name, subject, domain, matches, Reader(), reviews, grades))
        session.reporter.progress(_TASK, done, len(subjects_of))
    return queries


def queries_for(
    session: Session, domain: Domain, qrels: Mapping[str, Mapping[str, int]], *, learnt_from: bool
) -> list[GradedQuery]:
    """`learnt_from` says that the store's images already reflect these grades."""
    topics = {name: Topic.named(name) for name in qrels}
    found: dict[tuple[str, str], Matches] = {}
    for topic in topics.values():
        if (topic.query, topic.subject) not in found:
            found[topic.query, topic.subject] = _matches_of(session, domain, topic)

    by_user: dict[str, dict[str, tuple[Matches, Texts]]] = defaultdict(dict)
    for name, topic in topics.items():
        matches = found[topic.query, topic.subject]
        documents = _reviews_of(session, matches)[0] if topic.per == "review" else matches.id
        kept = matches.author != (topic.user or None)
        # Someone who also marks the useless ones has said nothing about the rest.
        if not all(qrels[name].values()):
            kept &= np.array([document in qrels[name] for document in documents], bool)
        rows = np.flatnonzero(kept)
        by_user[topic.user][name] = matches.take(rows), documents[rows]

    queries = []
    for user, asked in by_user.items():
        authors = {author for matches, _ in asked.values() for author in matches.author}
        reader = reader_of(session, domain, user and person_called(session, user), list(authors))
        for name, (matches, documents) in asked.items():
            before = _before(qrels[name], matches, reader) if learnt_from else (matches, reader)
            group = topics[name].subject or name
            queries.append(_graded(name, group, domain, *before, documents, qrels[name]))
        session.reporter.progress(_TASK, len(queries), len(topics))
    return queries


def _matches_of(session: Session, domain: Domain, topic: Topic) -> Matches:
    asked = understand(session, Scope(domain, topic.subject or None), topic.query)
    filters = Filters(subject=asked.subject, orientation=asked.wording.orientation)
    if asked.is_for_features:
        return matches_on(session, domain, asked.wording.features, filters)
    found = find(session, domain, asked, filters).rows["opinion"].to_numpy()
    return matches_among(session, domain, found[:_MOST_OF_A_SEARCH])


def _reviews_of(session: Session, matches: Matches) -> tuple[Texts, list[int | None]]:
    known = stored.read_votes(session.database, matches.id.tolist())
    pairs = [known.get(opinion, (opinion, None)) for opinion in matches.id]
    return np.array([review for review, _ in pairs], object), [votes for _, votes in pairs]


def _graded(
    name: str,
    group: str,
    domain: Domain,
    matches: Matches,
    reader: Reader,
    documents: Texts,
    grades: Mapping[str, int],
) -> GradedQuery:
    personal = factors.personal_values(matches, reader, domain.sentences)
    scaled = factors.scale(factors.strengths(matches, personal, domain.usual_change))
    return GradedQuery(
        name=name, group=group, matches=matches, scaled=scaled, documents=documents, grades=grades
    )


def _before(grades: Mapping[str, int], matches: Matches, reader: Reader) -> tuple[Matches, Reader]:
    """What is known without these grades, which would otherwise predict themselves."""
    images = dict(reader.images)
    for opinion, author in zip(matches.id, matches.author, strict=True):
        if opinion in grades and author in images:
            value, weight = images[author]
            earlier = (value * weight - (grades[opinion] > 0)) / (weight - 1)
            # Any residue of the arithmetic would break ties in favour of the grade.
            images[author] = Image(round(earlier, _DIGITS), weight - 1)
    moved = {author: image.value - reader.images[author].value for author, image in images.items()}
    image_sum = matches.image_sum + [moved.get(author, 0.0) for author in matches.author]
    image_sum = image_sum.round(_DIGITS)
    concerns = [concern for concern in reader.concerns if concern.source != "useful"]
    return replace(matches, image_sum=image_sum), replace(reader, images=images, concerns=concerns)
