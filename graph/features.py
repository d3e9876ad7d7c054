"""A domain's features: their order, their names and their evidence."""

import sys
from collections.abc import Collection, Sequence
from typing import NamedTuple

from oprank.graph.database import Database
from oprank.graph.statements import read, read_as, read_one
from oprank.records.choices import Orientation
from oprank.records.domain import feature_score
from oprank.records.matches import Filters
from oprank.records.names import UNNAMED, Suggestion, term_of, words_of
from oprank.records.opinion import ORIENTATION_OF_SIGN, SIGNS


class RankedFeature(NamedTuple):
    feature: str
    score: float
    authority: float
    frequency: int
    positive: int
    negative: int
    neutral: int
    names: list[str]


class Ground(NamedTuple):
    """One reason why something is a feature."""

    kind: str
    text: str
    via: str | None = None
    hub: float | None = None
    reviews: int | None = None
    orientation: Orientation | None = None


class Spellings(NamedTuple):
    feature: str
    names: list[str]
    opinions: int


class Standing(NamedTuple):
    score: float | None
    authority: float
    frequency: int
    hidden: bool


def ranked_features(
    database: Database,
    domain: str,
    subjects: Sequence[str] | None,
    top: int,
    only: Collection[str] | None = None,
) -> list[RankedFeature]:
    """The listed features of a domain, or of some of its subjects together."""
    if not subjects and only is not None:
        found = read(database, "read/features_named", domain=domain, names=only)
        return [RankedFeature(**row["row"]) for row in found]
    if not subjects:
        return read_as(RankedFeature, database, "read/features", domain=domain, top=top)
    rows = read_one(database, "read/subject_features", domain=domain, subjects=subjects)["rows"]
    wanted = None if only is None else set(only)
    features = [
        RankedFeature(name, feature_score(confidence, weight), *rest)
        for name, confidence, weight, *rest in rows
        if wanted is None or name in wanted
    ]
    return sorted(features, key=lambda one: (-one.score, -one.authority, one.feature))[:top]


def scores_for_an_opinion(
    database: Database, domain: str, subjects: Sequence[str] | None
) -> dict[str, float]:
    """Each listed feature's score, divided by its opinions."""
    if subjects:
        rows = ranked_features(database, domain, subjects, sys.maxsize)
        return {r.feature: r.score / (r.positive + r.negative + r.neutral) for r in rows}
    found = read_one(database, "read/feature_scores", domain=domain)
    return dict(zip(found["names"], found["scores"], strict=True))


def ranked_candidates(
    database: Database, domain: str, subject: str | None, top: int, *, baseline: bool
) -> list[RankedFeature]:
    """As Zhang et al. rank them, or as their baseline does."""
    scope = {"domain": domain, "subject": subject}
    return read_as(RankedFeature, database, "read/candidates", **scope, top=top, baseline=baseline)


def meanings(database: Database, domain: str, terms: Sequence[str]) -> dict[str, str]:
    """The feature of each term that has one."""
    rows = read(database, "read/meanings", domain=domain, terms=terms)
    return {row["term"]: row["feature"] for row in rows if row["term"] != UNNAMED}


def spellings_of(database: Database, domain: str, features: Sequence[str]) -> list[Spellings]:
    return read_as(Spellings, database, "search/names", domain=domain, features=features)


def family_of(database: Database, domain: str, feature: str) -> set[str]:
    """It and its hyponyms."""
    return set(read_one(database, "read/families", domain=domain, features=[feature])["member"])


def feature_names(database: Database, domain: str) -> list[str]:
    return list(read_one(database, "read/feature_names", domain=domain)["names"])


def means_the_product(database: Database, domain: str, subject: str | None, term: str) -> bool:
    row = read_one(database, "read/own_term", domain=domain, subject=subject, term=term)
    return bool(row["own"])


def suggest_features(database: Database, domain: str, text: str, top: int) -> list[Suggestion]:
    starts = list({"".join(words_of(text)), term_of(text)})
    query = "analysis/complete_feature"
    return read_as(Suggestion, database, query, domain=domain, starts=starts, top=top)


def grounds_of(
    database: Database, domain: str, filters: Filters, feature: str, top: int
) -> tuple[Standing, list[Ground]]:
    scope = {"domain": domain, "subject": filters.subject, "reviews": filters.reviews}
    found = read_one(database, "analysis/why", **scope, feature=feature, top=top, signs=SIGNS)
    for row in found["rows"]:
        row["orientation"] = ORIENTATION_OF_SIGN.get(row.pop("sign", None))
    return Standing(**found["facts"]), [Ground(**row) for row in found["rows"]]
