"""Forgetting a person always finishes, keeps them out, and leaves no trace in the files."""

import pytest

from oprank import InputError, Oprank, Reporter, UnknownNameError
from oprank.graph.local.server import LocalServer
from stores import local_graph, reviews

SECRET = "zqxjvw"
THEIRS = [
    {"author": "Ana Quill", "text": f"The {SECRET} is terrible.", "date": "2024-01-15"},
    {"author": "Ana Quill", "text": "The handle is great.", "date": "2023-06-20"},
]
ALL = reviews(*THEIRS, {"author": "ben", "text": "The lid is flimsy."}, product="Brewmax")


class StopAt(Reporter):
    def __init__(self, task):
        self._task = task

    def progress(self, task, done, total):
        if task == self._task:
            raise KeyboardInterrupt


@pytest.mark.parametrize("finish", [Oprank.refresh, lambda o: o.forget(person="Ana Quill")])
def test_an_interrupted_forgetting_is_told_of_and_finished(graph, oprank, heard, finish):
    oprank.load(ALL)
    oprank.forget(person="Ana Quill")
    expected = graph.snapshot()
    graph.clear()
    oprank.load(ALL)
    with (
        pytest.raises(KeyboardInterrupt),
        oprank.reporting_to(StopAt("Finding features and points")),
    ):
        oprank.forget(person="Ana Quill")
    oprank.features()
    assert any("Forgetting is unfinished" in warning for warning in heard.warnings)
    finish(oprank)
    assert graph.snapshot() == expected


@pytest.mark.parametrize(("first", "second"), [(None, "shop"), ("shop", None), ("shop", "other")])
def test_they_stay_out_whatever_the_source(oprank, first, second):
    oprank.load(ALL, source=first)
    oprank.forget(person="Ana Quill")
    assert oprank.load(ALL, source=second)["skipped"][0] == {"forgotten person": 2}


def test_reviews_joined_only_by_a_display_name_can_be_picked_among(oprank, cli):
    oprank.load(ALL)
    oprank.judge("dee", "handle", oprank.query("handle")["id"][0], 1)
    asked = cli("forget", "--person", "Ana Quill")
    older, newer = oprank.forget(person="Ana Quill", dry_run=True).attrs["namesakes"]
    assert "Only the display name 'Ana Quill' joins these 2 reviews" in asked.err
    assert (asked.code, older["key"] in asked.err, "--review" in asked.err) == (1, True, True)

    with pytest.raises(UnknownNameError):
        oprank.forget(person="ben", reviews=[newer["key"]])
    with pytest.raises(InputError):
        oprank.forget(domain="reviews", reviews=[newer["key"]])
    assert cli("forget", "--person", "Ana Quill", "--review", newer["key"], "--yes").code == 0
    assert oprank.load(ALL)["skipped"][0] == {"forgotten person": 1}
    assert set(oprank.features()["feature"]) == {"handle", "lid"}
    assert list(oprank.judgements()["matched"]) == [True]


def test_the_local_stores_files_keep_nothing_of_them_even_after_an_interruption():
    def traces():
        files = [path for path in LocalServer("erased").folder.path.rglob("*") if path.is_file()]
        wanted = (SECRET.encode(), b"Ana Quill")
        return [path.name for path in files if any(word in path.read_bytes() for word in wanted)]

    with Oprank("erased") as oprank:
        oprank.load(ALL)
        oprank.trust("dee", "ben", 0.8)
        oprank.cypher("CREATE INDEX mine FOR (n:Note) ON (n.text)", write=True)
        oprank.cypher("CREATE (:Note {text: 'kept'})", write=True)
        assert traces()
        with pytest.raises(KeyboardInterrupt), oprank.reporting_to(StopAt("Restoring")):
            oprank.forget(person="Ana Quill")

        assert "you trust this author" in oprank.query("lid", user="dee")["reason"][0]
        assert oprank.load(ALL)["skipped"][0] == {"forgotten person": 2}
        graph = local_graph("erased")
        assert graph.values("MATCH (n:Note) RETURN n.text") == [("kept",)]
        assert ("mine",) in graph.values("SHOW INDEXES YIELD name")
        graph.database.close()
        assert traces() == []
        oprank.db_stop()
        assert traces() == []
