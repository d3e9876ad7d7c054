"""Choosing, among the gists of some statements, the few that together say the most of them."""

import heapq
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd

from oprank.mining.domain.points.geometry import Vectors, sums_by, unit
from oprank.mining.domain.points.said import Named, Said
from oprank.mining.domain.points.vagueness import Reader, telling_words
from oprank.records.choices import Kind
from oprank.records.opposites import barred, opposed
from oprank.records.points import name_key

# A name says a statement by how far their cosine is above this.
_UNRELATED = 0.3
_LEAST_SAID_OF_EACH = 0.22
# Reading is slow, and a gist nearly always says less alone than where it was written.
_WORTH_READING = 1.4
SAMPLE = 12_000
_MOST_CANDIDATES = 2_000
# What many people wrote word for word reads well, and will still be there after more reviews.
_WEIGHT_OF_REPEATS = 0.5
_WORTH_OF_A_WORD = 0.9
# A word that few others use is a detail, or is misspelt.
_USUAL, _WEIGHT_OF_USE = 10, 0.25
_WORTH_OF_ANY_NAME = 0.15
_WORTH_WITH_OWN_WORDS = 0.8
# Figures, brackets and gaps seldom suit a whole group.
_PLAIN = re.compile(r"[^\W\d_]+(?:[ '/-][^\W\d_]+)+")


@dataclass(frozen=True, slots=True)
class Namer:
    """For the statements of one kind, whose vectors have had `mean` taken away."""

    kind: Kind
    read: Reader
    mean: Vectors
    nothing: Vectors  # the meaning of what says nothing particular
    own_words: frozenset[str]  # the product's
    taken: frozenset[str]  # the keys of other kinds' names

    def choose(self, among: Said, *, fewest: int, apart: float) -> Named:
        """Names with their vectors, none as near another as `apart` unless it is the opposite.

        Each is the one that adds most to what the names before it say. That can only fall, so a
        candidate is looked at again, and at last read alone, only when it seems to lead.
        """
        said = among.at(slice(SAMPLE))
        candidates, worths = self._candidates(among)
        names, meant, poles = candidates.names, candidates.vectors, candidates.poles
        is_allowed = ~barred(said.poles, poles).T
        likenesses = meant @ said.vectors.T * is_allowed
        told = np.full(len(said.vectors), _UNRELATED, np.float32)
        chosen: list[int] = []
        is_read = np.zeros(len(names), bool)
        queue = [(-np.inf, place) for place in range(len(names))]
        while queue:
            _, place = heapq.heappop(queue)
            likeness = likenesses[place]
            added = float(np.maximum(likeness - told, 0).sum())
            if added < fewest * _LEAST_SAID_OF_EACH * (1 if is_read[place] else _WORTH_READING):
                continue
            near = [
                chosen[n] for n in np.flatnonzero(np.vecdot(meant[chosen], meant[place]) >= apart)
            ]
            if near and not opposed(poles[[place]], poles[near]).all():
                continue
            merit = round(added * worths[place], 3)
            if queue and merit < -queue[0][0]:
                heapq.heappush(queue, (-merit, place))
            elif not is_read[place]:
                meant[place], clarity = self._alone(names[place])
                # Not `@`, whose threads wait long for each other on busy cores.
                likeness[:] = np.vecdot(said.vectors, meant[place]) * is_allowed[place]
                worths[place], is_read[place] = worths[place] * clarity, True
                heapq.heappush(queue, (-np.inf, place))
            else:
                told = np.maximum(told, likeness)
                chosen.append(place)
        return candidates.at(chosen)

    def _candidates(self, said: Said) -> tuple[Named, list[float]]:
        """With what each meant where it was written, and the most that it may be worth."""
        codes, distinct = pd.factorize(said.gists)
        repeats = np.bincount(np.unique(said.reviews * len(distinct) + codes) % len(distinct))
        plain = (
            place
            for place in np.argsort(-repeats, kind="stable")
            if _PLAIN.fullmatch(gist := distinct[place]) and " " in gist
            if name_key(gist) not in self.taken
        )
        usable = list(islice(plain, _MOST_CANDIDATES))
        names = [distinct[place] for place in usable]
        used: Counter[str] = Counter()
        for gist, times in zip(distinct, np.bincount(codes).tolist(), strict=True):
            for word in telling_words(gist):
                used[word] += times
        worths = [
            repeats[place] ** _WEIGHT_OF_REPEATS
            * _WORTH_OF_A_WORD ** len(name.split())
            * min(_USUAL, *(used[word] for word in telling_words(name))) ** _WEIGHT_OF_USE
            * (_WORTH_WITH_OWN_WORDS if telling_words(name) & self.own_words else 1)
            for place, name in zip(usable, names, strict=True)
        ]
        name = pd.Index(usable, dtype=np.intp).get_indexer(pd.Index(codes))
        return Named(
            names, unit(sums_by(said.vectors[name >= 0], name[name >= 0], len(names)))
        ), worths

    def _alone(self, name: str) -> tuple[Vectors, float]:
        """As a user will read it: its meaning, and how clearly it still says something."""
        meaning = self.read(name)
        is_of_the_kind = max(meaning.kinds.get(self.kind, 0), _WORTH_OF_ANY_NAME)
        is_particular = 1 - max(float(meaning.vector @ self.nothing), 0)
        return unit(meaning.vector - self.mean), is_of_the_kind * is_particular
