"""A domain's points: its users' own first, then those found in what is left."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from oprank.mining.domain.own_names import GENERIC_TERMS
from oprank.mining.domain.points.finding import Strictness, assign, find_points, reviews_in
from oprank.mining.domain.points.geometry import Places, Vectors, sums_by, unit
from oprank.mining.domain.points.merging import Group, as_parts, as_points, describe, leading_kind
from oprank.mining.domain.points.naming import Namer
from oprank.mining.domain.points.rules import match_examples, pin
from oprank.mining.domain.points.said import Said
from oprank.mining.domain.points.vagueness import (
    MOST_LIKE_NOTHING,
    Reader,
    is_vague,
    nothing_in_particular,
    stems_of,
)
from oprank.records.choices import Kind
from oprank.records.domain import Terms
from oprank.records.names import OVERALL
from oprank.records.opposites import poles_of, shared_poles
from oprank.records.points import (
    NO_POINT,
    POINT_KINDS,
    Grouping,
    PointRule,
    Statements,
    name_key,
)

# The mean of a few statements is one of their topics, so it is taken away only in part.
_STATEMENTS_FOR_HALF_THE_MEAN = 10
_WEIGHT_OF_THE_REVIEW = 0.25


def group_into_points(
    statements: Statements, rules: Sequence[PointRule], terms: Terms, read: Reader
) -> Grouping:
    """`read` tells what a text means alone, by the model that gave the statements' vectors."""
    grouper = _Grouper(statements, terms, read)
    groups = grouper.own([rule for rule in rules if rule.examples])
    for kind in POINT_KINDS:
        groups += grouper.found(kind, [r for r in rules if r.kind == kind and not r.examples])
    return grouper.finish(as_parts(groups))


class _Grouper:
    def __init__(self, statements: Statements, terms: Terms, read: Reader) -> None:
        rows = statements.rows
        self._rows, self._vectors, self._read = rows, statements.vectors, read
        self._reviews, self._subjects = rows["review"].to_numpy(), rows["subject"].to_numpy()
        self._kinds, self._gists = rows["kind"].to_numpy(object), rows["gist"].to_numpy(object)
        self._terms = rows["term"].to_numpy(object)
        subjects = (statements.subjects[place] for place in self._subjects.tolist())
        features = map(terms.feature_of, subjects, self._terms, strict=True)
        self._features = np.array([feature or OVERALL for feature in features], object)
        everywhere, as_product = (
            Counter(self._terms),
            Counter(self._terms[self._features == OVERALL]),
        )
        self._own_words = stems_of(
            term
            for term in as_product.keys() - GENERIC_TERMS
            if as_product[term] > everywhere[term] / 2
        )
        self._taken = frozenset[str]()
        self._is_free = np.ones(len(rows), bool)
        self._fit = np.zeros(len(rows), np.float32)

    def own(self, rules: Sequence[PointRule]) -> list[Group]:
        if not rules:
            return []
        examples = [np.array([self._read(text).vector for text in r.examples]) for r in rules]
        poles = poles_of(self._gists), np.array([shared_poles(r.examples) for r in rules], "u4")
        made, self._fit = match_examples(unit(self._vectors.astype(np.float32)), examples, poles)
        self._is_free = made == NO_POINT
        return [
            Group(leading_kind(self._kinds[members]), members, rule.name, rule)
            for rule, members in zip(rules, _members(made, len(rules)), strict=True)
        ]

    def found(self, kind: Kind, rules: Sequence[PointRule]) -> list[Group]:
        """They are found among all the statements, so a user's point leaves the others in place."""
        places = np.flatnonzero(self._kinds == kind)
        places = places[[not is_vague(gist, self._own_words) for gist in self._gists[places]]]
        if not len(places):
            return [Group(kind, places, rule.name, rule) for rule in rules]
        vectors = unit(self._vectors[places].astype(np.float32))
        nothing = nothing_in_particular(self._read)
        is_particular = vectors @ nothing < MOST_LIKE_NOTHING
        places = places[is_particular]
        reviews, strictness = self._reviews[places], Strictness.for_so_many(len(places))
        vectors, mean = _centred(vectors[is_particular], reviews)
        said = Said(self._gists[places], vectors, reviews, self._subjects[places])
        namer = Namer(kind, self._read, mean, nothing, self._own_words, self._taken)
        found = find_points(said, namer, strictness)
        self._taken |= {*map(name_key, found.names)}
        found, pinned = pin(rules, found, vectors, self._rows["sentence_key"].to_numpy()[places])

        made, fit = assign(said, found, strictness)
        made[~self._is_free[places]] = NO_POINT
        self._fit[places[made >= 0]] = fit[made >= 0]
        sizes = reviews_in(made, reviews, len(found.names))
        groups = [Group(kind, places[:0], r.name, r) for r in rules if r not in pinned.values()]
        for place, members in enumerate(_members(made, len(found.names))):
            if place in pinned:
                groups.append(Group(kind, places[members], pinned[place].name, pinned[place]))
            elif sizes[place] >= strictness.fewest_reviews:
                groups.append(Group(kind, places[members], found.names[place]))
        return groups

    def finish(self, parts: Sequence[Group]) -> Grouping:
        made, named = np.full(len(self._rows), NO_POINT), as_points(parts)
        for place, (point, members) in enumerate(named):
            made[members] = place
            describe(point, self._reviews[members], self._features[members], self._terms[members])
        part_of = np.full(len(self._rows), "", object)
        for part in parts:
            part_of[part.members] = part.name
        return Grouping([point for point, _ in named], made, self._fit, part_of)


def _centred(vectors: Vectors, reviews: Places) -> tuple[Vectors, Vectors]:
    """Without what all of them share, and leaning to what the rest of their review says."""
    mean = vectors.sum(axis=0) / np.float32(len(vectors) + _STATEMENTS_FOR_HALF_THE_MEAN)
    vectors = unit(vectors - mean)
    _, review, sizes = np.unique(reviews, return_inverse=True, return_counts=True)
    others = sums_by(vectors, review, len(sizes))[review] - vectors
    weights = (_WEIGHT_OF_THE_REVIEW / np.maximum(sizes - 1, 1)).astype(np.float32)
    return unit(vectors + others * weights[review, None]), mean


def _members(made: Places, count: int) -> Iterator[Places]:
    order = np.argsort(made, kind="stable")
    bounds = np.searchsorted(made[order], np.arange(count + 1))
    return (order[bounds[place] : bounds[place + 1]] for place in range(count))
