"""Learning a domain's ranking function, and measuring it."""

from dataclasses import replace
from pathlib import Path
from typing import get_args

import pandas as pd

from oprank.grading import FEWEST_REVIEWS, RELEVANT_VOTES, Grading
from oprank.graph.store import Domain
from oprank.querying import function_of
from oprank.ranking import trec
from oprank.ranking.factors import FACTORS
from oprank.ranking.function import RankingFunction
from oprank.ranking.graded import GradedQuery, Run, grade_run, qrels_of, run_of
from oprank.ranking.metrics import Metric
from oprank.records.errors import InputError
from oprank.session import one_of

_FEWEST_GROUPS = 5


class Learning(Grading):
    def tune(
        self,
        *,
        domain: str | None = None,
        metric: Metric = "ndcg@10",
        seed: int = 0,
        undo: bool = False,
    ) -> pd.DataFrame:
        """Search for a better ranking function, and keep it if it wins on validation queries.

        It learns from users' judgements or, where there are too few, from helpful votes. The rows
        `before` and `after` give both functions' scores; `test` played no part in the choice.
        `undo` returns to the function before the last one kept.
        """
        from oprank.ranking import search

        one_of("The metric", metric, get_args(Metric.__value__))
        found = self._scope(domain).domain
        if undo:
            return self._undo_tuning(found)

        queries, source = self._graded_queries(found, _FEWEST_GROUPS)
        if len({query.group for query in queries}) < _FEWEST_GROUPS:
            queries = [replace(query, group=query.name) for query in queries]
        parts = search.split(queries, seed)
        self._reporter.notice(
            f"Learning from {source}: {len(parts.train):,} queries to train on, "
            f"{len(parts.validation):,} to validate and {len(parts.test):,} to test."
        )
        before = function_of(found)
        after = search.search(
            parts.train,
            before,
            metric,
            seed,
            lambda done: self._reporter.progress("Searching", done, search.GENERATIONS),
        )
        old, new = (
            {name: search.measure(function, part, metric) for name, part in parts._asdict().items()}
            for function in (before, after)
        )
        kept = new["validation"] > old["validation"]
        if kept:
            self._set_functions(found, [*found.ranking, after.to_json()])
        return pd.DataFrame(
            [
                _describe("before", before, in_use=not kept) | {"metric": metric} | old,
                _describe("after", after, in_use=kept) | {"metric": metric} | new,
            ]
        )

    def evaluate(
        self,
        *,
        domain: str | None = None,
        k: int = 10,
        qrels: Path | str | None = None,
        run: Path | str | None = None,
        write_qrels: Path | str | None = None,
        write_run: Path | str | None = None,
    ) -> pd.DataFrame:
        """Mean metrics of the current function, of tf-idf alone and of each other factor alone.

        The right answers are a TREC `qrels` file, else what `tune` would learn from. A TREC `run`
        file is graded as one more row; given both files, it alone is, and no store is needed.
        """
        if k < 1:
            raise InputError(f"The cut-off k must be 1 or more, not {k}.")
        given = None if qrels is None else trec.parse_qrels(_read(qrels))
        if given == {}:
            raise InputError(f"{qrels} holds no judgements.")
        runs: dict[str, Run] = {}
        if given and run:
            answers = dict(given.items())
        else:
            found = self._scope(domain).domain
            if given:
                queries = self._queries_for(found, given, learnt_from=given == self._judged(found))
            else:
                queries, source = self._graded_queries(found, 1)
                self._reporter.notice(f"Grading {len(queries):,} queries by {source}.")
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

    def _graded_queries(self, domain: Domain, fewest: int) -> tuple[list[GradedQuery], str]:
        judged = self._judged(domain)
        if len(judged) >= fewest:
            queries = self._queries_for(domain, judged, learnt_from=True)
            if sum(len(query.matches) > 0 for query in queries) >= fewest:
                return queries, "judgements"
        voted = self._voted_queries(domain)
        if len(voted) >= fewest:
            return voted, "helpful votes"
        raise InputError(
            f"This needs {fewest} or more queries with a relevant answer; there are {len(judged)} "
            f"from judgements and {len(voted)} from votes (a subject's feature with "
            f"{FEWEST_REVIEWS} reviews, one with {RELEVANT_VOTES} votes). Add some: `oprank judge`."
        )

    def _undo_tuning(self, domain: Domain) -> pd.DataFrame:
        if not domain.ranking:
            raise InputError(f"{domain.name!r} has the default function: there is nothing to undo.")
        earlier = replace(domain, ranking=domain.ranking[:-1])
        self._set_functions(domain, earlier.ranking)
        return pd.DataFrame(
            [
                _describe("before", function_of(domain), in_use=False),
                _describe("after", function_of(earlier), in_use=True),
            ]
        )

    def _set_functions(self, domain: Domain, ranking: list[str]) -> None:
        with self._writing() as database:
            database.write("rank/set_function", domain=domain.name, ranking=ranking)


def _describe(name: str, function: RankingFunction, *, in_use: bool) -> dict[str, object]:
    return {"function": name, "in_use": in_use, "form": function.form, "weights": function.weights}


def _read(path: Path | str) -> str:
    try:
        return Path(path).read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise InputError(f"Cannot read {path} as UTF-8 text: {error}") from error


def _write(path: Path | str, text: str) -> None:
    try:
        Path(path).write_text(text, encoding="utf-8")
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
