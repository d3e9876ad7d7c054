"""How long a loaded store takes to answer, through the API, the command line and the pages."""

import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from subprocess import DEVNULL
from typing import Any
from urllib.parse import urlencode
from urllib.request import urlopen

import numpy as np
import pandas as pd

from benchmarks.common import COMMAND, seconds, session
from oprank import Oprank
from oprank.graph.derived import run_hits

QUERIES = 300
WORDS = "too hard for me"


def median_seconds(step: Callable[[], object]) -> float:
    """Of three runs, after a first that is not timed."""
    return median([seconds(step) for _ in range(4)][1:])


def answer_times(oprank: Oprank, store: str, scratch: Path) -> pd.Series[float]:
    """In milliseconds."""
    domain = oprank.domains()["domain"][0]
    listed = oprank.features(top=None)
    counts = listed[["positive", "negative", "neutral"]].sum(axis=1)
    feature = listed["feature"][counts.idxmax()]
    subjects = list(oprank.subjects()["subject"][:3])
    reader = oprank.cypher(
        "MATCH (p:Person) RETURN p.id AS id "
        "ORDER BY COUNT { (p)-[:KNOWS]-() } DESC, COUNT { (p)-[:WROTE]->() } DESC LIMIT 1"
    )["id"][0]
    opinion = oprank.query(feature, spans=True).iloc[0]

    tenth = listed["feature"][counts.drop(counts.idxmax()).nlargest(9).index[-1]]
    point, other_point = oprank.points(kind="problem")["point"][:2]
    field = oprank.fields()["field"].value_counts().index[0]
    some: Any = {"where": f"{field}!=", "rating": "1-2", "since": "2015"}

    def command(*words: str) -> Callable[[], object]:
        line = [*COMMAND, "--store", store, *words]
        return lambda: subprocess.run(line, stdout=DEVNULL, stderr=DEVNULL, check=True)

    def page(path: str, **arguments: object) -> Callable[[], object]:
        return lambda: urlopen(
            f"{site.replace('?', f'{path}?')}&{urlencode(arguments, doseq=True)}"
        ).read()

    def hide_and_restore() -> None:
        oprank.feature_hide(feature)
        oprank.feature_restore(feature)

    def merge_and_restore() -> None:
        oprank.feature_merge(tenth, into=feature)
        oprank.feature_restore(tenth)

    def merge_points() -> None:
        oprank.point_merge(other_point, into=point)
        oprank.point_restore(other_point)

    def hide_a_point() -> None:
        oprank.point_hide(point)
        oprank.point_restore(point)

    def correct_and_undo() -> None:
        oprank.opinion_correct(opinion["id"], drop=True)
        oprank.opinion_correct(opinion["id"], undo=True)

    lists: list[tuple[Any, ...]] = [(oprank.compare, *subjects), (oprank.points,), (oprank.rest,)]
    lists += [(one,) for one in (oprank.features, oprank.priorities, oprank.trend, oprank.digest)]
    lists += [(one, feature) for one in (oprank.query, oprank.quotes, oprank.why)]
    work: dict[str, Callable[[], object]] = {
        "API commonest feature, best-connected reader": lambda: oprank.query(feature, user=reader),
        "API overall, best-connected reader": lambda: oprank.query("overall", user=reader),
        "API points": oprank.points,
        "API features": oprank.features,
        "API priorities": oprank.priorities,
        "API compare": lambda: oprank.compare(*subjects),
        "API trend": oprank.trend,
        "API why": lambda: oprank.why(feature),
        "API quotes": lambda: oprank.quotes(feature),
        "API digest": oprank.digest,
        "API fields": oprank.fields,
        "API subjects": oprank.subjects,
        "API edits": oprank.edits,
        "API rest": oprank.rest,
        "API compare by a field": lambda: oprank.compare(by=field),
        "API compare features by a field": lambda: oprank.compare(by=field, of="features"),
        "API trend of features": lambda: oprank.trend(of="features"),
        "API trend by week": lambda: oprank.trend(point, period="week"),
        "API segments": lambda: oprank.segments(point),
        **{
            f"API {method.__name__}, filtered": partial(method, *names, **some)
            for method, *names in lists
        },
        "API judge": lambda: oprank.judge("benchmark", feature, opinion["id"], 1),
        "API HITS, scores written": lambda: run_hits(under.database, domain),
        "CLI --help": command("--help"),
        "CLI points": command("points"),
        "CLI features": command("features"),
        "CLI query": command("query", feature, "--user", reader),
        "CLI query in any words": command("query", WORDS, "--user", reader),
        "CLI priorities": command("priorities"),
        "CLI cypher": command("cypher", "top-features"),
        "CLI digest": command("digest"),
        "page overview": page(""),
        "page overview, filtered": page("", **some),
        "page overview of a subject": page("", subject=subjects[0]),
        "page points": page("points"),
        "page point": page("point", point=point),
        "page rest": page("rest"),
        "page subjects": page("subjects"),
        "page fields": page("fields"),
        "page edits": page("edits"),
        "page compare by a field": page("compare", by=field),
        "page features": page("features"),
        "page search": page("search", q=feature, user=reader),
        "page search in any words": page("search", q=WORDS, user=reader),
        "page priorities": page("priorities"),
        "page compare": page("compare", subjects=subjects),
        "page trend": page("trend"),
        "page feature": page("feature", feature=feature),
        "page quotes": page("quotes", feature=feature),
        "page review": page("review", key=opinion["review_key"]),
        "page search, overall": page("search", q="overall", user=reader),
        "page quotes, overall": page("quotes", feature="overall"),
        "page feature, overall": page("feature", feature="overall"),
        "page completion": page("api/complete", what="person", text="1"),
    }
    once = {
        "API hide a feature and restore it": hide_and_restore,
        "API merge a feature and restore it": merge_and_restore,
        "API hide a point and restore it": hide_a_point,
        "API merge a point and restore it": merge_points,
        "API correct and undo": correct_and_undo,
        "CLI report": command("report", str(scratch / "report.html"), "--overwrite"),
        "CLI export opinions": command("export", "opinions"),
        "CLI db backup": command("db", "backup", str(scratch / "backup"), "--overwrite"),
    }
    times = mixed_queries(oprank, listed["feature"][:100]) | searches(oprank)
    serve = [*COMMAND, "--store", store, "serve", "--port", "0", "--no-open"]
    with (
        session(store) as under,
        subprocess.Popen(serve, stdout=subprocess.PIPE, stderr=DEVNULL, text=True) as server,
    ):
        try:
            site = server.stdout.readline().strip() if server.stdout else ""
            for name, step in work.items():
                times[name] = median_seconds(step)
        finally:
            server.terminate()
    return 1000 * pd.Series(times | {name: seconds(step) for name, step in once.items()})


def searches(oprank: Oprank) -> dict[str, float]:
    """Random readers search for the phrases of random opinions, half of them within a subject."""
    opinions = _drawn(oprank)
    short = opinions[opinions["phrase"].str.fullmatch(r"\w+( \w+){1,5}")]
    drawn = short.sample(QUERIES, replace=True, random_state=0).itertuples()
    times = [
        seconds(oprank.query, row.phrase, subject=row.subject if n % 2 else None, user=row.author)
        for n, row in enumerate(drawn)
    ]
    return _spread("API any words", times)


def _drawn(oprank: Oprank) -> pd.DataFrame:
    """An opinion from each of some thousands of reviews. Their numbers are hashes."""
    return oprank.cypher(
        "MATCH (r:Review) WHERE r.number IS NOT NULL WITH r ORDER BY r.number LIMIT 5000 "
        "MATCH (r)-[:EXPRESSES]->(o) WHERE o.author IS NOT NULL WITH r, o ORDER BY o.id "
        "WITH r, head(collect(o)) AS o ORDER BY r.number "
        "RETURN o.author AS author, o.subject AS subject, o.phrase AS phrase"
    )


def _spread(name: str, times: list[float]) -> dict[str, float]:
    return {f"{name}, median": median(times), f"{name}, p95": float(np.quantile(times, 0.95))}


def mixed_queries(oprank: Oprank, features: pd.Series[str]) -> dict[str, float]:
    """Random readers ask for one of the top 100 features, or for a subject's own top 10."""
    random = np.random.default_rng(0)
    reviews = _drawn(oprank)
    times = []
    for number, review in enumerate(
        reviews.sample(QUERIES, replace=True, random_state=0).itertuples()
    ):
        subject = random.choice(reviews["subject"]) if number % 2 else None
        own = oprank.features(subject=subject, top=10)["feature"] if subject else features
        feature = random.choice(own if len(own) else features)
        times.append(seconds(oprank.query, feature, subject=subject, user=review.author))
    return _spread("API mixed queries", times)
