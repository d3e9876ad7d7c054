"""Learning a domain's ranking function, and measuring it."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from oprank import grading
from oprank.grading import FEWEST_REVIEWS, RELEVANT_VOTES
from oprank.graph.domains import write_ranking
from oprank.names import scope_of
from oprank.ranking import trec
from oprank.ranking.factors import FACTORS
from oprank.ranking.function import RankingFunction, function_of
from oprank.ranking.graded import GradedQuery, Run, grade_run, qrels_of, run_of
from oprank.records.choices import Metric
from oprank.records.domain import Domain
from oprank.records.errors import InputError
from oprank.records.files import check_is_new, private_file
from oprank.session import Session

_FEWEST_GROUPS = 5


def tune(session: Session, domain: str | None, metric: Metric, seed: int) -> pd.DataFrame:
    from oprank.ranking import search

    found = scope_of(session, domain).domain
    queries, source = _graded_queries(session, found, _FEWEST_GROUPS)
    if len({query.group for query in queries}) < _FEWEST_GROUPS:
        queries = [replace(query, group=query.name) for query in queries]
    parts = search.split(queries, seed)
    session.reporter.notice(
        f"Learning from {source}: {len(parts.train):,} queries to train on, "
        f"{len(parts.validation):,} to validate and {len(parts.test):,} to test."
    )
    before = function_of(found)
    after = search.search(
        parts.train,
        before,
        metric,
        seed,
        lambda done: session.reporter.progress("Searching", done, search.GENERATIONS),
    )
    old, new = (
        {name: search.measure(function, part, metric) for name, part in parts._asdict().items()}
        for function in (before, after)
    )
    kept = new["validation"] > old["validation"]
    if kept:
        write_ranking(session.database, found.name, [*found.ranking, after.to_json()])
    return pd.DataFrame(
        [
            _describe("before", before, in_use=not kept) | {"metric": metric} | old,
            _describe("after", after, in_use=kept) | {"metric": metric} | new,
        ]
    )


def evaluate(
    session: Session,
    domain: str | None,
    k: int,
    qrels: Path | str | None,
    run: Path | str | None,
    write_qrels: Path | str | None,
    write_run: Path | str | None,
    *,
    overwrite: bool,
) -> pd.DataFrame:
    if k < 1:
        raise InputError(f"The cut-off k must be 1 or more, not {k}.")
    for path in filter(None, (write_qrels, write_run)):
        check_is_new(Path(path), overwrite=overwrite)
    given = None if qrels is None else trec.parse_qrels(_read(qrels))
    if given == {}:
        raise InputError(f"{qrels} holds no judgements.")
    runs: dict[str, Run] = {}
    if given and run:
        answers = dict(given.items())
    else:
        found = scope_of(session, domain).domain
        if given:
            is_own = given == grading.judged(session, found)
            queries = grading.queries_for(session, found, given, learnt_from=is_own)
        else:
            queries, source = _graded_queries(session, found, 1)
            session.reporter.notice(f"Grading {len(queries):,} queries by {source}.")
        answers = {name: dict(grades) for name, grades in qrels_of(queries).items()}
        runs["current"] = run_of(function_of(found), queries)
        for factor in FACTORS:
            name = "tf-idf" if factor == "ir" else factor
            runs[name] = run_of(RankingFunction.of_one(factor), queries)
    if run:
        runs[Path(run).name] = trec.parse_run(_read(run))
    if write_qrels:
        _write(write_qrels, trec.format_qrels(answers))
    if write_run:
        _write(write_run, trec.format_run(next(iter(runs.values()))))

    rows = []
    for name, ranked in runs.items():
        grader, relevance = grade_run(ranked, answers, k)
        means = {key: values.mean() for key, values in grader.grade_all(relevance).items()}
        rows.append({"function": name, "queries": len(answers)} | means)
    return pd.DataFrame(rows)


def _graded_queries(session: Session, domain: Domain, fewest: int) -> tuple[list[GradedQuery], str]:
    judged = grading.judged(session, domain)
    if len(judged) >= fewest:
        queries = grading.queries_for(session, domain, judged, learnt_from=True)
        if sum(len(query.matches) > 0 for query in queries) >= fewest:
            return queries, "judgements"
    voted = grading.voted_queries(session, domain)
    if len(voted) >= fewest:
        return voted, "helpful votes"
    raise InputError(
        f"This needs {fewest} or more queries with a relevant answer; there are {len(judged)} "
        f"from judgements and {len(voted)} from votes (a subject's feature with "
        f"{FEWEST_REVIEWS} reviews, one with {RELEVANT_VOTES} votes). Add some.",
        "judge()",
    )


def undo(session: Session, name: str | None) -> pd.DataFrame:
    domain = scope_of(session, name).domain
    if not domain.ranking:
        raise InputError(f"{domain.name!r} has the default function: there is nothing to undo.")
    earlier = replace(domain, ranking=domain.ranking[:-1])
    write_ranking(session.database, domain.name, earlier.ranking)
    return pd.DataFrame(
        [
            _describe("before", function_of(domain), in_use=False),
            _describe("after", function_of(earlier), in_use=True),
        ]
    )


def _describe(name: str, function: RankingFunction, *, in_use: bool) -> dict[str, object]:
    return {"function": name, "in_use": in_use, "form": function.form, "weights": function.weights}


def _read(path: Path | str) -> str:
    try:
        return Path(path).read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise InputError(f"Cannot read {path} as UTF-8 text: {error}") from error


def _write(path: Path | str, text: str) -> None:
    with private_file(Path(path)) as file:
        file.write(text.encode())
