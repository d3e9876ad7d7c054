"""Fixtures for tests that use a store, through the API or the command line."""

import json
import re
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass

import pandas as pd
import pytest

from oprank import Oprank, Reporter
from oprank.cli.advice import with_flags
from oprank.cli.main import main
from oprank.graph.database import Database
from oprank.graph.local.server import LocalServer


class Listener(Reporter):
    def __init__(self):
        self.notices, self.warnings, self.tasks = [], [], []

    def notice(self, message):
        self.notices.append(message)

    def warning(self, message):
        self.warnings.append(message)

    def progress(self, task, done, total):
        self.tasks.append((task, done, total))


class Graph:
    """The test server, seen without oprank's API."""

    def __init__(self, address):
        self.database = Database(address)
        self.holds_demo = False

    def run(self, text, **parameters):
        with self.database.session() as session:
            return [dict(record.items()) for record in session.run(text, parameters)]

    def values(self, text, **parameters):
        return [tuple(row.values()) for row in self.run(text, **parameters)]

    def clear(self):
        self.holds_demo = False
        self.run("MATCH (node) DETACH DELETE node")

    def snapshot(self):
        """Every node and edge with all its labels and properties, whatever their internal ids."""
        nodes = self.values("MATCH (n) RETURN elementId(n), labels(n), properties(n)")
        edges = self.values(
            "MATCH (a)-[r]->(b) RETURN elementId(a), type(r), properties(r), elementId(b)"
        )
        described = {key: (*sorted(labels), _text(values)) for key, labels, values in nodes}
        return Counter(described.values()) + Counter(
            (described[start], kind, _text(values), described[end])
            for start, kind, values, end in edges
        )


def _text(properties):
    return json.dumps(properties, sort_keys=True, default=str)


@contextmanager
def refused(kind, match, store=None):
    """The API's own words name no flag, and the command line's match."""
    with pytest.raises(kind) as raised:
        yield
    assert "--" not in str(raised.value)
    assert re.search(match, with_flags(raised.value.advice, store))


def local_graph(store):
    return Graph(LocalServer(store).ensure_running(Reporter()))


def reviews(*rows, **shared):
    """A frame to load. Each row is a text, or a dict of columns."""
    return pd.DataFrame(
        [shared | (row if isinstance(row, dict) else {"text": row}) for row in rows]
    )


@pytest.fixture(scope="session")
def graph(neo4j_address):
    graph = Graph(neo4j_address)
    yield graph
    graph.database.close()


@pytest.fixture
def heard():
    """The notices, warnings and progress of the `oprank` or `demo` fixture."""
    return Listener()


@pytest.fixture
def client(neo4j_address, heard):
    address = neo4j_address
    with Oprank(
        uri=address.uri, username=address.username, password=address.password, reporter=heard
    ) as oprank:
        yield oprank


@pytest.fixture
def oprank(graph, client):
    """An empty store, to change at will."""
    graph.clear()
    return client


@pytest.fixture
def demo(graph, client):
    """The demo's store, shared between tests: only read it."""
    if not graph.holds_demo:
        graph.clear()
        client.demo()
        graph.holds_demo = True
    return client


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(neo4j_address, monkeypatch, capsys):
    """Runs a command in this process, on the server that `oprank` and `demo` fill."""
    monkeypatch.setenv("NEO4J_URI", neo4j_address.uri)
    monkeypatch.setenv("NEO4J_USERNAME", neo4j_address.username)
    monkeypatch.setenv("NEO4J_PASSWORD", neo4j_address.password)

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return run
