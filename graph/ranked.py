"""All that the ranking needs of a domain's opinions, read from its packs and kept in memory."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from oprank.graph.counts import Counts
from oprank.graph.database import Database
from oprank.graph.statements import read_one
from oprank.records.authors import Authors
from oprank.records.columns import Flags, Places, as_objects, codes_of, distinct_in, keys_of
from oprank.records.matches import NOBODY, Concern, Filters, Floats, Matches, Source
from oprank.records.names import OVERALL
from oprank.records.opinion import ORIENTATIONS, SIGNS

_SIGNS = [SIGNS[orientation] for orientation in ORIENTATIONS]


class Ranked:
    """It holds no connection, so it outlasts a restart of the server."""

    def __init__(self, counts: Counts, authors: Authors) -> None:
        self.authors, self.domain = authors, counts.domain
        packs = counts.packs("ids", "facts", "links", "mentions")
        self._mentions = packs.unpack("mentions")["term"].to_numpy()
        rows = packs.unpack("ids", "facts", "links").drop(columns=["part", "fit"])
        rows["mentions_end"] = rows["mentions"].to_numpy().cumsum(dtype=np.intp)
        rows = counts.counted(rows)
        reviews = counts.reviews()
        author = codes_of(reviews["author"])[rows["review"]]
        pair, _ = pd.factorize(codes_of(rows["feature"]) * (len(reviews) + 1) + author)
        self._rows = rows.assign(experience=np.bincount(pair).astype(np.uint32)[pair])  # equation 8
        other_reviews, other_votes = authors.votes_elsewhere(self.domain.name)
        self._reviews = reviews.assign(other_reviews=other_reviews, other_votes=other_votes)

    def on_features(self, database: Database, features: Sequence[str], filters: Filters) -> Matches:
        """The opinions on the features and their hyponyms."""
        domain = self.domain
        family = read_one(database, "rank/family", domain=domain.name, features=features)["family"]
        idf = {name: math.log(max(domain.sentences, 1) / max(df, 1)) for name, _, df in family}
        is_asked = _are_among(self._rows["feature"].cat.categories, idf)
        rows = self._passing(np.flatnonzero(is_asked[self._rows["feature"].array.codes]), filters)
        # Equation 6. A target that is not named counts once.
        ir = np.full(len(rows), idf.get(OVERALL, 0.0))
        is_named = (rows["feature"] != OVERALL).to_numpy()
        by_term = {term: idf[name] for name, terms, _ in family for term in terms}
        ir[is_named] = self._summed_over_mentions(rows[is_named], by_term)
        scope = {"domain": domain.name, "features": list(idf), "subject": filters.subject}
        movement = self._movement(rows, read_one(database, "rank/longevity", **scope))
        return self._matches(database, rows, np.full(len(rows), "", object), ir, movement)

    def among(self, database: Database, opinions: NDArray[np.uint64]) -> Matches:
        """`ir` and longevity belong to a feature that was asked for, so here they are unknown."""
        rows = self._numbered(opinions)
        ir, movement = np.full(len(rows), np.nan), np.zeros((3, len(rows)))
        return self._matches(database, rows, as_objects(rows["point"]), ir, movement)

    def concerns(
        self, user: str, useful: NDArray[np.uint64], features: Iterable[str], points: Iterable[str]
    ) -> list[Concern]:
        """What a user has written of or marked as useful, and the topics that they have named."""
        is_theirs = (self._reviews["author"] == user).to_numpy()
        written = self._rows.take(np.flatnonzero(is_theirs[self._rows["review"]]))
        turned_to: dict[Source, pd.DataFrame] = {"written": written}
        turned_to |= {"useful": self._numbered(useful)} if len(useful) else {}
        found = []
        for topic, named in (("feature", features), ("point", points)):
            names, sizes = self._rows[topic].cat.categories, self._sizes[topic]
            times = {
                source: distinct_in(codes_of(rows[topic]), rows["review"].to_numpy(), len(names))
                for source, rows in turned_to.items()
            }
            times["named"] = _are_among(names, named).astype(int)
            for source, counts in times.items():
                at = np.flatnonzero(counts)
                facts = zip(names[at], counts[at].tolist(), sizes[at].tolist(), strict=True)
                found += [Concern(topic == "point", n, source, *rest) for n, *rest in facts if n]
        return found

    def reviews_by(self, author: str) -> NDArray[np.int64]:
        return self._reviews["number"].to_numpy()[self._reviews["author"] == author]

    @cached_property
    def _by_number(self) -> tuple[Places, NDArray[np.uint64]]:
        numbers = self._rows["opinion"].to_numpy()
        order = np.argsort(numbers)
        return order, numbers[order]

    @cached_property
    def _sizes(self) -> dict[str, Places]:
        """A feature's opinions, and a point's reviews."""
        features, points, reviews = (self._rows[name] for name in ("feature", "point", "review"))
        return {
            "feature": np.bincount(codes_of(features), minlength=len(features.cat.categories)),
            "point": distinct_in(codes_of(points), reviews.to_numpy(), len(points.cat.categories)),
        }

    def _numbered(self, opinions: NDArray[np.uint64]) -> pd.DataFrame:
        order, known = self._by_number
        at = np.searchsorted(known, opinions)
        is_known = at < len(known)
        is_known[is_known] = known[at[is_known]] == opinions[is_known]
        return self._rows.take(order[at[is_known]])

    def _passing(self, places: Places, filters: Filters) -> pd.DataFrame:
        reviews, passes = self._reviews, np.ones(len(self._reviews), bool)
        if filters.subject:
            passes &= reviews["subject"] == filters.subject
        if filters.reviews is not None:
            passes &= reviews["number"].isin(filters.reviews)
        if filters.except_author:
            passes &= reviews["author"] != filters.except_author
        places = places[np.asarray(passes)[self._rows["review"].to_numpy()[places]]]
        if filters.orientation:
            places = places[self._rows["sign"].to_numpy()[places] == SIGNS[filters.orientation]]
        return self._rows.take(places)

    def _summed_over_mentions(self, rows: pd.DataFrame, values: dict[str, float]) -> Floats:
        counts = rows["mentions"].to_numpy(np.intp)
        shifts = np.repeat(rows["mentions_end"].to_numpy() - counts.cumsum(), counts)
        mentioned = pd.Index(self._mentions[np.arange(counts.sum()) + shifts])
        each = np.array([*values.values(), 0])[pd.Index(keys_of(values)).get_indexer(mentioned)]
        return np.bincount(np.repeat(np.arange(len(rows)), counts), each, len(rows)) * 1.0

    def _movement(self, rows: pd.DataFrame, tallies: dict[str, list[object]]) -> Floats:
        """The change, steps and support of each one's feature, in its subject."""
        subjects, features = self._reviews["subject"], rows["feature"].cat.categories
        subject = subjects.cat.categories.get_indexer(pd.Index(tallies["subjects"], dtype=str))
        feature = features.get_indexer(pd.Index(tallies["features"], dtype=object))
        is_known = np.append((subject >= 0) & (feature >= 0), True)
        known = pd.Index((subject * len(features) + feature)[is_known[:-1]])
        wanted = codes_of(subjects)[rows["review"]] * len(features) + codes_of(rows["feature"])
        tally = np.flatnonzero(is_known)[known.get_indexer(pd.Index(wanted))]
        changes = np.array([*tallies["changes"], [0, 0, 0]], float)[tally, _orientation(rows)]
        steps, support = (np.array([*tallies[name], 0])[tally] for name in ("steps", "support"))
        return np.array([changes, steps, support])

    def _matches(
        self,
        database: Database,
        rows: pd.DataFrame,
        points: np.ndarray,
        ir: Floats,
        movement: Floats,
    ) -> Matches:
        reviews = self._reviews.take(rows["review"].to_numpy())
        author, distinct = pd.factorize(codes_of(reviews["author"]))
        names = reviews["author"].cat.categories[distinct]
        known = read_one(database, "rank/reputations", authors=names.tolist())
        place = pd.Index(known["authors"], dtype=object).get_indexer(names)[author]
        return Matches(
            opinion=rows["opinion"].to_numpy(),
            review=reviews["number"].to_numpy(float),
            point=points,
            feature=as_objects(rows["feature"]),
            author=as_objects(reviews["author"]),
            subject=as_objects(reviews["subject"]),
            orientation=np.array(ORIENTATIONS, object)[_orientation(rows)],
            confidence=rows["confidence"].to_numpy() / 1000,
            sentence_key=rows["sentence_key"].to_numpy(float),
            review_length=reviews["length"].to_numpy(float),
            review_rating=np.nan_to_num(reviews["rating"].to_numpy()),
            ir=ir,
            experience=rows["experience"].to_numpy(float)
            * (reviews["author"] != NOBODY).to_numpy(),
            images=np.array([*known["images"], 0], float)[place],
            image_sum=np.array([*known["sums"], 0], float)[place],
            other_reviews=reviews["other_reviews"].to_numpy(),
            other_votes=reviews["other_votes"].to_numpy(),
            change=movement[0],
            steps=movement[1],
            support=movement[2],
        )


def _are_among(names: pd.Index[str], few: Iterable[str]) -> Flags:
    """Quicker than `isin`, as an index keeps its hash table."""
    flags = np.zeros(len(names) + 1, bool)
    flags[names.get_indexer(pd.Index(list(few), dtype=object))] = True
    return flags[:-1]


def _orientation(rows: pd.DataFrame) -> Places:
    """As places in `ORIENTATIONS`."""
    return pd.Index(_SIGNS).get_indexer(pd.Index(rows["sign"]))
