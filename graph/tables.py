"""Kinds of node and edge that are kept equal to a list of rows.

Their plain statements are generated from one description each. Where a write or a deletion has
more to do, the description names a file that takes its place.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from oprank.cypher import statement
from oprank.graph.database import Database
from oprank.graph.statements import read_text, write_rows

type Key = tuple[Any, ...]


class Table(ABC):
    """A row lists its key's values, then its other ones. All belong to one domain."""

    keys: tuple[str, ...]
    values: tuple[str, ...]

    @abstractmethod
    def reading(self, by: str | None) -> str:
        """The rows whose key `by` is among `$only`, or all of them for None."""

    @abstractmethod
    def writing(self) -> str: ...

    @abstractmethod
    def deleting(self) -> str: ...

    def row(self, key: Sequence[object], record: object) -> list[object]:
        """With the values taken from the record's attributes of the same names."""
        return [*key, *(getattr(record, name) for name in self.values)]

    def read(
        self, database: Database, domain: str, **only: Collection[str] | None
    ) -> list[list[Any]]:
        """`only` names one key, with the values that it may have."""
        by, values = next(((k, list(v)) for k, v in only.items() if v is not None), (None, None))
        [stored] = read_text(database, self.reading(by), {"domain": domain, "only": values})
        return list(stored["rows"])

    def write(
        self,
        database: Database,
        domain: str,
        rows: Iterable[list[Any]],
        **only: Collection[str] | None,
    ) -> list[Key]:
        """Write the rows that differ from those stored. Returns the keys that are left over."""
        width = len(self.keys)
        unseen = {tuple(row[:width]): row for row in self.read(database, domain, **only)}
        self.put(database, domain, [r for r in rows if unseen.pop(tuple(r[:width]), None) != r])
        return list(unseen)

    def put(self, database: Database, domain: str, rows: Iterable[list[Any]]) -> None:
        maps = (dict(zip(self.keys + self.values, row, strict=True)) for row in rows)
        write_rows(database, self.writing(), maps, domain=domain)

    def delete(self, database: Database, domain: str, keys: Iterable[Key]) -> None:
        maps = (dict(zip(self.keys, key, strict=True)) for key in keys)
        write_rows(database, self.deleting(), maps, domain=domain)

    def replace(
        self,
        database: Database,
        domain: str,
        rows: Iterable[list[Any]],
        **only: Collection[str] | None,
    ) -> None:
        self.delete(database, domain, self.write(database, domain, rows, **only))


@dataclass
class Nodes(Table):
    label: str
    keys: tuple[str, ...]
    values: tuple[str, ...] = ()
    _: KW_ONLY
    in_domain: bool = False  # whether each has an IN_DOMAIN edge
    read_with: str | None = None
    write_with: str | None = None
    delete_with: str | None = None

    def reading(self, by: str | None) -> str:
        if self.read_with:
            return statement(self.read_with)
        values = _of("node", self.keys + self.values)
        return f"{self.matching('node', by)}\nRETURN collect([{values}]) AS rows"

    def writing(self) -> str:
        if self.write_with:
            return statement(self.write_with)
        merge = f"UNWIND $rows AS row\nMERGE {self.pattern('node')}\nSET node += row"
        if not self.in_domain:
            return merge
        return f"MATCH (d:Domain {{name: $domain}})\n{merge}\nMERGE (node)-[:IN_DOMAIN]->(d)"

    def deleting(self) -> str:
        if self.delete_with:
            return statement(self.delete_with)
        return f"UNWIND $rows AS row\nMATCH {self.pattern('node')}\nDETACH DELETE node"

    def pattern(self, variable: str, prefix: str = "") -> str:
        keys = ", ".join(f"{key}: row.{prefix}{key}" for key in self.keys)
        return f"({variable}:{self.label} {{domain: $domain, {keys}}})"

    def matching(self, variable: str, by: str | None) -> str:
        # A composite index serves only a query that asks for all of its properties.
        tests = (
            f"{variable}.{key} {'IN $only' if key == by else 'IS NOT NULL'}" for key in self.keys
        )
        return f"MATCH ({variable}:{self.label} {{domain: $domain}}) WHERE {' AND '.join(tests)}"


@dataclass
class Edges(Table):
    """The key is that of the start node, then that of the end node."""

    start: Nodes
    type: str
    end: Nodes
    values: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        ends = (("start", self.start), ("end", self.end))
        self.keys = tuple(f"{side}_{key}" for side, nodes in ends for key in nodes.keys)

    def reading(self, by: str | None) -> str:
        side, _, key = (by or "start").partition("_")
        nodes = self.start.matching("a", key) if side == "start" else self.end.matching("b", key)
        fields = _of("a", self.start.keys), _of("b", self.end.keys), _of("edge", self.values)
        return (
            f"{nodes}\nMATCH (a:{self.start.label})-[edge:{self.type}]->(b:{self.end.label})\n"
            f"RETURN collect([{', '.join(filter(None, fields))}]) AS rows"
        )

    def writing(self) -> str:
        # An edge without values differs only by being missing, and CREATE is the quicker.
        if not self.values:
            return f"{self._ends()}\nCREATE (a)-[:{self.type}]->(b)"
        values = _of("", self.values)
        return f"{self._ends()}\nMERGE (a)-[edge:{self.type}]->(b)\nSET edge = row {{{values}}}"

    def deleting(self) -> str:
        return f"{self._ends()}\nMATCH (a)-[edge:{self.type}]->(b)\nDELETE edge"

    def _ends(self) -> str:
        start, end = self.start.pattern("a", "start_"), self.end.pattern("b", "end_")
        return f"UNWIND $rows AS row\nMATCH {start}\nMATCH {end}"


def _of(variable: str, properties: Iterable[str]) -> str:
    return ", ".join(f"{variable}.{name}" for name in properties)
