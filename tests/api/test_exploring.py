import io
import signal
import subprocess
import sys
import time

import pandas as pd
import pytest

from oprank import InputError, Oprank, UnknownNameError
from stores import refused


@pytest.mark.parametrize("name", Oprank().cookbook()["name"])
def test_every_cookbook_query_answers_on_the_demo(demo, name):
    assert len(demo.cypher(name)) > 0


def test_a_cookbook_query_takes_parameters(demo, cli):
    rows = cli(
        "cypher", "complaints", "-p", "feature=story", "-p", "top:=2", "--format", "json"
    ).json
    assert len(rows) == 2
    with pytest.raises(UnknownNameError, match="complaints"):
        demo.cypher("complaint")


def test_parameters_stay_text(demo):
    hostile = "'}) DETACH DELETE n // `$x`"
    assert demo.cypher("RETURN $text AS text", {"text": hostile})["text"][0] == hostile


def test_nodes_paths_and_dates_come_out_in_every_format(demo, cli, tmp_path, monkeypatch):
    query = (
        "MATCH path = (p:Person {id: 'ines'})-[:WROTE]->(r) "
        "RETURN p, path, r.date AS date ORDER BY date LIMIT 1"
    )
    assert isinstance(demo.cypher(query)["date"][0], pd.Timestamp)
    [row] = cli("cypher", query, "--format", "json").json
    assert row["p"]["properties"]["id"] == "ines"
    assert row["path"]["relationships"][0]["type"] == "WROTE"
    (tmp_path / "q.cypher").write_text(query)
    assert row["date"] in cli("cypher", "--file", tmp_path / "q.cypher", "--format", "csv").out
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(query.encode())))
    assert "-[:WROTE]->" in cli("cypher", "-").out


@pytest.mark.parametrize(
    "query",
    ["CREATE (:Note)", "MATCH (n) DETACH DELETE n", "CREATE INDEX mine FOR (n:Note) ON (n.a)"],
)
def test_it_is_read_only_unless_told(graph, demo, query):
    before = graph.snapshot()
    with refused(InputError, "--write"):
        demo.cypher(query)
    assert graph.snapshot() == before


def test_writing_says_what_changed(oprank, heard):
    oprank.cypher("CREATE (:Note)", write=True)
    assert "odes created: 1" in heard.notices[-1]


def test_a_mistake_is_one_line_with_its_place(demo):
    with pytest.raises(InputError, match=r"\(line 2, column 1\)$"):
        demo.cypher("MATCH (n)\nRETRUN n")


def test_the_driver_and_py2neo_are_connected(demo):
    count = "MATCH (r:Review) RETURN count(r)"
    assert demo.driver().execute_query(count).records[0][0] == demo.py2neo().evaluate(count) == 66
    assert demo.py2neo().nodes.match("Feature", name="combat").first()["score"] > 0


@pytest.mark.parametrize("choice", [{}, {"user": "mira"}, {"feature": "combat"}])
def test_the_drawings_run(demo, choice):
    assert len(demo.cypher(demo.browse(**choice).query)) > 5


@pytest.mark.parametrize(
    "query",
    [
        "TERMINATE TRANSACTIONS 'neo4j-transaction-0'",
        "CALL dbms.killConnection('none')",
        "CALL dbms.components() YIELD name CREATE (:Note)",
        "PROFILE CREATE (:Note)",
        "/* SHOW */ CREATE USER eve SET PASSWORD 'not-a-secret'",
    ],
)
def test_nor_does_it_act_on_the_server(demo, query):
    with refused(InputError, "--write"):
        demo.cypher(query)


@pytest.mark.parametrize(
    "query",
    ["SHOW DATABASES", "CALL dbms.components()", "// why?\nprofile MATCH (n) RETURN count(n)"],
)
def test_but_it_may_ask_about_it(demo, query):
    assert len(demo.cypher(query)) > 0


def test_one_ctrl_c_ends_a_runaway_query(graph, demo, cli):
    def running():
        return [text for (text,) in graph.values("SHOW TRANSACTIONS YIELD currentQuery")]

    query = "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN sum(a % b)"
    with subprocess.Popen([sys.executable, "-m", "oprank.cli", "cypher", query]) as command:
        try:
            while query not in running():
                assert command.poll() is None
                time.sleep(0.05)
            command.send_signal(signal.SIGINT)
            assert command.wait(30) == 130
        finally:
            command.kill()
    assert query not in running()
