"""TREC qrels and run files, as text."""

from collections import defaultdict
from collections.abc import Callable, Mapping

from oprank.ranking.graded import Run
from oprank.records.errors import InputError


def format_qrels(qrels: Mapping[str, Mapping[str, int]]) -> str:
    return "".join(
        f"{query} 0 {document} {grade}\n"
        for query, grades in qrels.items()
        for document, grade in grades.items()
    )


def format_run(run: Run) -> str:
    """Scores count down, since tools sort by them and break ties in their own way."""
    return "".join(
        f"{query} Q0 {document} {rank} {len(documents) - rank + 1} oprank\n"
        for query, documents in run.items()
        for rank, document in enumerate(documents, start=1)
    )


def parse_qrels(text: str) -> dict[str, dict[str, int]]:
    return _parse(text, "QUERY 0 DOCUMENT RELEVANCE", 3, int)


def parse_run(text: str) -> Run:
    scores = _parse(text, "QUERY Q0 DOCUMENT RANK SCORE NAME", 4, float)
    return {
        query: sorted(by_document, key=lambda name: (by_document[name], name), reverse=True)
        for query, by_document in scores.items()
    }


def _parse[Number](
    text: str, layout: str, place: int, number: Callable[[str], Number]
) -> dict[str, dict[str, Number]]:
    values: dict[str, dict[str, Number]] = defaultdict(dict)
    for line_number, line in enumerate(text.splitlines(), start=1):
        if fields := line.split():
            try:
                row = [field for field, _ in zip(fields, layout.split(), strict=True)]
                values[row[0]][row[2]] = number(row[place])
            except ValueError as error:
                raise InputError(f"Line {line_number} is not of the form {layout}.") from error
    return dict(values)
