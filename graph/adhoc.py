"""Running a user's own Cypher, and turning whatever it returns into plain values."""

import base64
import math
import re
import secrets
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, NamedTuple

import neo4j
import pandas as pd
from neo4j import graph, spatial, time
from neo4j.exceptions import ClientError

from oprank.graph.database import Database
from oprank.graph.lock import end_transactions
from oprank.records import elements
from oprank.records.errors import InputError

_POSITION = re.compile(r"\(line (\d+), column (\d+) \(offset: \d+\)\).*", re.DOTALL)
_COMMENTS = r"(?:\s+|//[^\n]*|/\*.*?\*/)*+"
_MODE = re.compile(rf"({_COMMENTS})(EXPLAIN|PROFILE)\b", re.IGNORECASE | re.DOTALL)
_SHOW = re.compile(rf"{_COMMENTS}(CYPHER \d+\s+)?(USE \S+\s+)?SHOW\b", re.IGNORECASE | re.DOTALL)
# The planner counts these as more than reads, as they ask about the server.
_ONLY_ASK = re.compile(r"dbms\.(components|info|list\w+|queryJmx|showCurrentUser)\(")
# And it counts these as reads.
_ACT = re.compile(r"db\.(resample|prepareForReplanning|stats\.(clear|collect|stop))")
_WRITING_STEP = re.compile("Create|Set|Merge|Delete|Detach|Remove|Foreach|Transaction")
_COLUMN_TYPES = {int: "Int64", float: "float64", str: "str", bool: "boolean"}


class Answer(NamedTuple):
    table: pd.DataFrame
    changes: dict[str, int]  # such as nodes_created
    plan: str | None  # after EXPLAIN or PROFILE


def run_query(database: Database, text: str, parameters: dict[str, Any], *, write: bool) -> Answer:
    """Ctrl-C ends it on the server too. The driver alone would wait for it to finish."""
    token = secrets.token_hex(8)
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(_run, database, text, parameters, token, write=write)
        try:
            return running.result()
        finally:
            while not running.done():
                end_transactions(database, token)
                wait([running], timeout=0.5)


def _run(
    database: Database, text: str, parameters: dict[str, Any], token: str, *, write: bool
) -> Answer:
    """The query runs once, outside a managed transaction: it need not be safe to repeat."""
    with database.session(neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS) as session:
        added_lines = 0
        try:
            if not write:
                # Neo4j does not promise that read access stops every write, so ask its planner.
                added_lines = 1
                mode = _MODE.match(text)
                bare = mode[1] + " " * len(mode[2]) + text[mode.end() :] if mode else text
                if not _only_reads(bare, session.run(f"EXPLAIN\n{bare}", parameters).consume()):
                    message = "This query would change the database. Allow that, if you mean it."
                    raise InputError(message, "write")
                added_lines = 0
            result = session.run(neo4j.Query(text, {"oprank query": token}), parameters)
            keys, records = result.keys(), list(result)
            summary = result.consume()
        except ClientError as error:
            raise InputError(f"Neo4j refused the query: {_reason(error, added_lines)}") from error
        except (TypeError, ValueError, OverflowError, RecursionError) as error:
            raise InputError(f"The query or a parameter cannot be sent: {error}") from error
    columns = {key: _column([record[key] for record in records]) for key in keys}
    counters = vars(summary.counters)
    changes = {name: count for name, count in counters.items() if type(count) is int and count}
    plan = (summary.profile or summary.plan or {}).get("args", {}).get("string-representation")
    return Answer(pd.DataFrame(columns), changes, plan)


def _only_reads(text: str, planned: neo4j.ResultSummary) -> bool:
    steps = list(_steps(planned.plan or {}))
    calls = [details for operator, details in steps if operator == "ProcedureCall"]
    operators = {operator for operator, _ in steps}
    if "TerminateTransactions" in operators or any(map(_ACT.match, calls)):
        return False
    if planned.query_type == "r":
        return True
    if operators == {"AdministrationCommand"}:
        return bool(_SHOW.match(text))
    return (
        bool(calls)
        and all(map(_ONLY_ASK.match, calls))
        and not any(map(_WRITING_STEP.match, operators))
    )


def _steps(plan: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    yield plan.get("operatorType", "").partition("@")[0], plan.get("args", {}).get("Details", "")
    for child in plan.get("children", ()):
        yield from _steps(child)


def _reason(error: ClientError, added_lines: int) -> str:
    def position(found: re.Match[str]) -> str:
        return f"(line {int(found[1]) - added_lines}, column {found[2]})"

    return " ".join(_POSITION.sub(position, str(error.message)).split())


def _column(values: list[Any]) -> pd.Series[Any]:
    plain = [_plain(value) for value in values]
    if _types(values) == {time.Date}:
        return pd.Series(plain, dtype="datetime64[s]")
    types = _types(plain)
    return pd.Series(plain, dtype=_COLUMN_TYPES.get(types.pop()) if len(types) == 1 else object)


def _types(values: list[Any]) -> set[type]:
    return {type(value) for value in values if value is not None}


def _plain(value: Any) -> Any:
    """A value that JSON can hold."""
    match value:
        case graph.Node():
            return elements.Node(labels=sorted(value.labels), properties=_plain(dict(value)))
        case graph.Relationship():
            return elements.Relationship(type=value.type, properties=_plain(dict(value)))
        case graph.Path():
            edges = [
                elements.Relationship(_plain(edge), forward=edge.start_node == node)
                for edge, node in zip(value.relationships, value.nodes, strict=False)
            ]
            return elements.Path(nodes=_plain(list(value.nodes)), relationships=edges)
        case time.Date() | time.Time() | time.DateTime() | time.Duration():
            return value.iso_format()
        case spatial.Point():
            return {"srid": value.srid, "coordinates": list(value)}
        case Mapping():
            return {key: _plain(item) for key, item in value.items()}
        case list():
            return [_plain(item) for item in value]
        case bytes():
            return base64.b64encode(value).decode()
        case float() if not math.isfinite(value):
            return None if math.isnan(value) else str(value)
        case None | bool() | int() | float():
            return value
        case _:
            return str(value)
