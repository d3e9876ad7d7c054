"""Running a user's own Cypher, and turning whatever it returns into plain values."""

import base64
import math
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import neo4j
import pandas as pd
from neo4j import graph, spatial, time
from neo4j.exceptions import ClientError

from oprank.graph.database import Database
from oprank.records import elements
from oprank.records.errors import InputError

_POSITION = re.compile(r"\(line (\d+), column (\d+) \(offset: \d+\)\).*", re.DOTALL)
_COLUMN_TYPES = {int: "Int64", float: "float64", str: "str", bool: "boolean"}


class Answer(NamedTuple):
    table: pd.DataFrame
    changes: dict[str, int]  # such as nodes_created


def run_query(database: Database, text: str, parameters: dict[str, Any], *, write: bool) -> Answer:
    """The query runs once, outside a managed transaction: it need not be safe to repeat."""
    with database.session(neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS) as session:
        added_lines = 0
        try:
            if not write:
                # Neo4j does not promise that read access stops every write, so ask its planner.
                added_lines = 1
                if session.run(f"EXPLAIN\n{text}", parameters).consume().query_type != "r":
                    raise InputError(
                        "This query would change the database. Allow that, if you mean it.", "write"
                    )
                added_lines = 0
            result = session.run(text, parameters)
            keys, records = result.keys(), list(result)
            counters = vars(result.consume().counters)
        except ClientError as error:
            raise InputError(f"Neo4j refused the query: {_reason(error, added_lines)}") from error
        except (TypeError, ValueError, OverflowError) as error:
            raise InputError(f"The query or a parameter cannot be sent: {error}") from error
    columns = {key: _column([record[key] for record in records]) for key in keys}
    changes = {name: count for name, count in counters.items() if type(count) is int and count}
    return Answer(pd.DataFrame(columns), changes)


def _reason(error: ClientError, added_lines: int) -> str:
    def position(found: re.Match[str]) -> str:
        return f"(line {int(found[1]) - added_lines}, column {found[2]})"

    return " ".join(_POSITION.sub(position, str(error.message)).split())


def _column(values: list[Any]) -> "pd.Series[Any]":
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
