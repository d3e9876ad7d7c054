"""The ranking of opinions on Steam: helpful votes, a simulation, and personalising."""

import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import ir_measures
import numpy as np
import pandas as pd

from benchmarks.common import FRIENDS, STEAM, arguments, publish, scratch_home, session, steam_store
from benchmarks.search import with_gain
from oprank import Oprank
from oprank.grading import voted_queries
from oprank.graph.domains import begin_change
from oprank.graph.reviews import remove_reviews
from oprank.names import scope_of
from oprank.ranking import search
from oprank.ranking.factors import FACTORS, TASTE_FACTORS
from oprank.ranking.function import DEFAULT_FUNCTION, FORMS, RankingFunction
from oprank.ranking.graded import GradedQuery, Run, qrels_of, run_of
from oprank.writing import writing

FOLDS = 5
RESAMPLES = 2_000
READERS = 2_000
# Without a reader, these are the factors that vary.
IMPERSONAL = [
    name for name in FACTORS if name not in ("image", "similarity", "distance", *TASTE_FACTORS)
]


def main() -> None:
    options = arguments(__doc__).parse_args()
    with scratch_home(options.home), steam_store(options.data) as oprank:
        with session("steam") as under:
            queries = voted_queries(under, scope_of(under, None).domain)
        subjects = len({query.group for query in queries})
        publish(f"NDCG@10, {len(queries):,} queries of {subjects} subjects", votes(oprank, queries))

        started = time.perf_counter()
        tuned = oprank.tune()
        publish(f"`tune` took {time.perf_counter() - started:.1f} s", tuned)
        print(*tuned["weights"], sep="\n")
        if tuned["in_use"][1]:
            oprank.tune(undo=True)

        publish("Simulation: NDCG@10 on unseen queries", simulation(queries))
        publish("A hidden review's features", with_gain(features_covered(oprank, options.data)))


def ndcg(run: Run, queries: Sequence[GradedQuery]) -> pd.Series[float]:
    """By ir-measures, not by oprank's own metrics."""
    scores = {name: {doc: -float(n) for n, doc in enumerate(docs)} for name, docs in run.items()}
    graded = (ir_measures.nDCG @ 10).iter_calc(qrels_of(queries), scores)
    return pd.Series({row.query_id: row.value for row in graded})


def fit(queries: Sequence[GradedQuery]) -> RankingFunction:
    return search.search(queries, DEFAULT_FUNCTION, "ndcg@10", 0, lambda _: None)


def votes(oprank: Oprank, queries: list[GradedQuery]) -> pd.DataFrame:
    """`tuned` is cross-validated by subject, and the intervals resample subjects."""
    random = np.random.default_rng(0)
    subject = pd.Series({query.name: query.group for query in queries})
    fold = {name: n % FOLDS for n, name in enumerate(random.permutation(subject.unique()))}
    dates = oprank.export("reviews").set_index("key")["date"].to_dict()
    runs: dict[str, Run] = {
        "random": {q.name: random.permutation(pd.unique(q.documents)).tolist() for q in queries},
        "oldest first": {q.name: sorted(sorted(set(q.documents)), key=dates.get) for q in queries},
        **{name: run_of(RankingFunction.of_one(name), queries) for name in IMPERSONAL},
        "untuned": run_of(DEFAULT_FUNCTION, queries),
        "tuned": {
            name: ranked
            for held in range(FOLDS)
            for name, ranked in run_of(
                fit([q for q in queries if fold[q.group] != held]),
                [q for q in queries if fold[q.group] == held],
            ).items()
        },
    }
    scores = pd.DataFrame({name: ndcg(run, queries) for name, run in runs.items()})
    best = scores[IMPERSONAL].mean().idxmax()
    scores[f"tuned less {best}"] = scores["tuned"] - scores[best]
    sums, sizes = scores.groupby(subject).sum(), scores.groupby(subject).size()
    drawn = random.multinomial(len(sizes), np.full(len(sizes), 1 / len(sizes)), RESAMPLES)
    means = drawn @ sums.to_numpy() / (drawn @ sizes.to_numpy())[:, None]
    low, high = np.quantile(means, [0.025, 0.975], axis=0)
    return pd.DataFrame({"mean": scores.mean(), "low": low, "high": high})


def simulation(queries: list[GradedQuery]) -> pd.DataFrame:
    """A hidden function of each form grades the first 20 opinions that it would show, 4 to 1."""
    random, rows = np.random.default_rng(0), {}
    for form in FORMS:
        weights = random.dirichlet(np.ones(len(IMPERSONAL)))
        hidden = RankingFunction(form, dict(zip(IMPERSONAL, weights.tolist(), strict=True)))
        judged = []
        for query in queries[:1_000]:
            query = replace(query, documents=query.matches.id)
            shown = query.ranked(hidden.scores(query.scaled))[:20]
            judged.append(replace(query, grades={doc: 4 - n // 5 for n, doc in enumerate(shown)}))
        train, _, test = search.split(judged, 0)
        rows[form] = {
            "untuned": ndcg(run_of(DEFAULT_FUNCTION, test), test).mean(),
            "tuned": ndcg(run_of(fit(train), test), test).mean(),
        }
    return pd.DataFrame(rows).T


def features_covered(oprank: Oprank, data: Path) -> pd.DataFrame:
    """The share of a hidden review's features that its game's first page has, for its author."""
    reviews, opinions = oprank.export("reviews"), oprank.export("opinions")
    features = opinions[opinions["feature"] != "overall"].groupby("review_key")["feature"].agg(set)
    by_author, by_subject = (
        reviews.groupby(c)["key"].transform("size") for c in ("author", "subject")
    )
    only_one = ~reviews.duplicated(["author", "subject"], keep=False)
    is_eligible = (by_author >= 6) & (by_subject >= 30) & reviews["key"].isin(features.index)
    shuffled = reviews[is_eligible & only_one].sample(frac=1, random_state=0)
    hidden = shuffled.drop_duplicates("author").head(READERS)

    domain = oprank.domains()["domain"][0]
    with session("steam") as under, writing(under) as database:
        begin_change(database, domain)
        remove_reviews(database, domain, hidden["key"])
    oprank.refresh()
    rows = []
    for review in hidden.itertuples():
        pages = (oprank.query(subject=review.subject, user=user) for user in (None, review.author))
        wanted = features[review.key]
        rows.append([len(wanted & {*page["feature"]}) / len(wanted) for page in pages])
    oprank.load(data / STEAM)
    oprank.load(data / FRIENDS, kind="friends")
    return pd.DataFrame(rows, columns=["without --user", "with"])


if __name__ == "__main__":
    main()
