"""A domain's points: its users' own first, then those found in what is left."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import pandas as pd

from oprank.mining.domain.own_names import GENERIC_TERMS
from oprank.mining.domain.points.finding import Strictness, assign, find_points
from oprank.mining.domain.points.geometry import (
    ROWS_AT_ONCE,
    Places,
    Vectors,
    directions,
    parts_of,
    sums_by,
    unit,
)
from oprank.mining.domain.points.merging import Group, as_parts, leading_kind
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
from oprank.records.columns import Names, codes_of, distinct_in, names_at
from oprank.records.names import OVERALL
from oprank.records.opposites import poles_of, shared_poles
from oprank.records.points import (
    NO_POINT,
    POINT_KINDS,
    PointRule,
    Statements,
    name_key,
)

# The mean of a few statements is one of their topics, so it is taken away only in part.
_STATEMENTS_FOR_HALF_THE_MEAN = 10
_WEIGHT_OF_THE_REVIEW = 0.25


def group_into_parts(
    statements: Statements, rules: Sequence[PointRule], read: Reader
) -> tuple[Names, Vectors]:
    """The part that each statement is in, before users join or rename any, and how well it fits.

    `read` tells what a text means alone, by the model that gave the statements' vectors.
    """
    grouper = _Grouper(statements, read)
    groups = grouper.own([rule for rule in rules if rule.examples])
    for kind in POINT_KINDS:
        groups += grouper.found(kind, [r for r in rules if r.kind == kind and not r.examples])
    parts, made = as_parts(groups), np.zeros(len(statements.rows), np.intp)
    for place, part in enumerate(parts, start=1):
        made[part.members] = place
    return names_at(made, ["", *(part.name for part in parts)]), grouper.fit


class _Grouper:
    def __init__(self, statements: Statements, read: Reader) -> None:
        rows = statements.rows
        self._rows, self._vectors, self._read = rows, statements.vectors, read
        self._reviews, self._subjects = rows["review"].to_numpy(), codes_of(rows["subject"])
        self._kinds, self._gists = rows["kind"], statements.gists
        everywhere = rows["term"].value_counts(sort=False)
        as_product = rows["term"][rows["feature"] == OVERALL].value_counts(sort=False)
        self._own_words = stems_of({*as_product.index[as_product > everywhere / 2]} - GENERIC_TERMS)
        self._taken = frozenset[str]()
        self._is_free = np.ones(len(rows), bool)
        self.fit = np.zeros(len(rows), np.float32)

    def own(self, rules: Sequence[PointRule]) -> list[Group]:
        if not rules:
            return []
        examples = [np.array([self._read(text).vector for text in r.examples]) for r in rules]
        poles = poles_of(self._gists), np.array([shared_poles(r.examples) for r in rules], "u4")
        made, self.fit = match_examples(self._vectors, examples, poles)
        self._is_free = made == NO_POINT
        return [
            Group(leading_kind(self._kinds.iloc[members]), members, rule.name, rule)
            for rule, members in zip(rules, _members(made, len(rules)), strict=True)
        ]

    def found(self, kind: Kind, rules: Sequence[PointRule]) -> list[Group]:
        """They are found among all the statements, so a user's point leaves the others in place."""
        places = np.flatnonzero(self._kinds == kind)
        gist, distinct = pd.factorize(self._gists[places])
        places = places[
            np.array([not is_vague(one, self._own_words) for one in distinct], bool)[gist]
        ]
        if not len(places):
            return [Group(kind, places, rule.name, rule) for rule in rules]
        nothing = nothing_in_particular(self._read)
        likeness = [
            directions(self._vectors[places[part]]) @ nothing for part in parts_of(len(places))
        ]
        places = places[np.concatenate(likeness) < MOST_LIKE_NOTHING]
        reviews, strictness = self._reviews[places], Strictness.for_so_many(len(places))
        vectors = directions(self._vectors[places])
        mean = _centred(vectors, reviews)
        said = Said(self._gists[places], vectors, reviews, self._subjects[places])
        namer = Namer(kind, self._read, mean, nothing, self._own_words, self._taken)
        found = find_points(said, namer, strictness)
        self._taken |= {*map(name_key, found.names)}
        found, pinned = pin(rules, found, vectors, self._rows["sentence_key"].to_numpy()[places])

        made, fit = assign(said, found, strictness)
        made[~self._is_free[places]] = NO_POINT
        self.fit[places[made >= 0]] = fit[made >= 0]
        sizes = distinct_in(made, reviews, len(found.names))
        groups = [Group(kind, places[:0], r.name, r) for r in rules if r not in pinned.values()]
        for place, members in enumerate(_members(made, len(found.names))):
            if place in pinned:
                groups.append(Group(kind, places[members], pinned[place].name, pinned[place]))
            elif sizes[place] >= strictness.fewest_reviews:
                groups.append(Group(kind, places[members], found.names[place]))
        return groups


def _centred(vectors: Vectors, reviews: Places) -> Vectors:
    """Takes away what all share, which it returns, and leans each to the rest of its review."""
    mean: Vectors = vectors.sum(axis=0) / np.float32(len(vectors) + _STATEMENTS_FOR_HALF_THE_MEAN)
    firsts = np.searchsorted(reviews, reviews[::ROWS_AT_ONCE])
    for start, stop in pairwise([*np.unique(firsts), len(reviews)]):
        some = unit(vectors[start:stop] - mean)
        _, review, sizes = np.unique(reviews[start:stop], return_inverse=True, return_counts=True)
        others = sums_by(some, review, len(sizes))[review] - some
        weights = (_WEIGHT_OF_THE_REVIEW / np.maximum(sizes - 1, 1)).astype(np.float32)
        vectors[start:stop] = unit(some + others * weights[review, None])
    return mean


def _members(made: Places, count: int) -> Iterator[Places]:
    order = np.argsort(made, kind="stable")
    bounds = np.searchsorted(made[order], np.arange(count + 1))
    return (order[bounds[place] : bounds[place + 1]] for place in range(count))
