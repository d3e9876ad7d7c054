"""What people entered, forgetting, and backups."""

import gzip
import json
from itertools import batched
from pathlib import Path

import pandas as pd
import pytest

from oprank import InputError, StoreError, UnknownNameError
from oprank.graph import backup, backup_file
from oprank.graph.store import FORMAT
from stores import refused, reviews

ROWS = [
    ("RAX9QZ", "ana", "Brewmax", "The lid is terrible. The handle is great."),
    ("RBX9QZ", "ben", "Brewmax", "The cover is flimsy."),
    ("RCX9QZ", "ana", "Steamo", "The spout is excellent. The lid is great."),
    ("RDX9QZ", "cy", "Steamo", "The handle is uncomfortable."),
]
KETTLES = pd.DataFrame(ROWS, columns=["review_id", "author", "product", "text"]).assign(
    date="2024-01-05", helpful=[3, 0, 1, 2]
)


@pytest.fixture
def kettles(oprank):
    oprank.load(KETTLES, domain="kettles")
    return oprank


def listed(oprank):
    return set(oprank.features()["feature"])


def test_edits_outlive_reloads_and_can_be_restored(graph, kettles):
    kettles.feature_merge("cover", into="lids")
    kettles.feature_rename("handle", "Grip")
    kettles.feature_hide("spout")
    kettles.load(reviews("The cover is great.", product="Brewmax"))
    assert listed(kettles) == {"lid", "Grip"}
    assert list(kettles.query("cover")["feature"]) == ["lid"] * 4
    assert list(kettles.query("handles")["feature"]) == ["Grip"] * 2
    assert len(kettles.query("spout")) == 1

    kettles.feature_restore("cover", "grip", "spout")
    restored = graph.snapshot()
    graph.clear()
    kettles.load(KETTLES, reviews("The cover is great.", product="Brewmax"), domain="kettles")
    assert restored == graph.snapshot()


def test_a_rename_never_merges_by_accident(kettles):
    with pytest.raises(InputError, match="use merge"):
        kettles.feature_rename("cover", "Lids")


def test_a_thesaurus_links_hyponyms_transitively_even_in_a_circle(kettles):
    pairs = [("parts", "top"), ("top", "lid"), ("top", "cover"), ("cover", "parts")]
    kettles.load(pd.DataFrame(pairs, columns=["feature", "hyponym"]), kind="thesaurus")
    assert sorted(kettles.query("parts")["feature"]) == ["cover", "lid", "lid"]
    assert listed(kettles) == {"lid", "cover", "handle", "spout"}


def test_a_judgement_follows_its_words_and_is_never_moved(graph, kettles):
    for feature in ("lid", "handle"):
        judged = kettles.query(feature, subject="Brewmax")["id"][0]
        kettles.judge("dee", feature, judged, 1)
    edited = KETTLES[:1].assign(
        date="2024-02-05", text="A month has passed. The lid is fine now. The handle is great."
    )
    kettles.load(edited)
    assert kettles.judgements()[["query", "matched", "sentence"]].to_numpy().tolist() == [
        ["handle", True, "The handle is great."],
        ["lid", False, "The lid is terrible."],
    ]
    assert graph.values("MATCH (:User)-[j:JUDGED]->(o) RETURN j.query, j.relevance, o.feature") == [
        ("handle", 1, "handle")
    ]


def test_people_may_come_before_or_after_the_reviews(graph, kettles, heard):
    opinion = kettles.query("cover")["id"][0]
    files = {
        "friends": pd.DataFrame({"user": ["ana", "dee"], "friend": ["dee", "eli"]}),
        "interests": pd.DataFrame({"user": ["ana", "dee"], "interest": ["tea", "tea"]}),
        "trust": pd.DataFrame({"user": ["dee"], "author": ["ben"], "image": [0.9]}),
        "judgements": pd.DataFrame(
            {"user": ["dee"], "query": ["cover"], "opinion": [opinion], "relevance": [0]}
        ),
    }
    for kind, frame in files.items():
        kettles.load(frame, kind=kind)
    assert "1 of the 3 people match an author." in heard.notices
    after = graph.snapshot()
    for kind, frame in files.items():
        assert kettles.load(frame, kind=kind)["duplicates"][0] == len(frame)

    graph.clear()
    for kind, frame in reversed(files.items()):
        kettles.load(frame, kind=kind)
    kettles.load(KETTLES, domain="kettles")
    assert graph.snapshot() == after


def test_forgetting_a_subject_leaves_what_the_rest_alone_would_give(graph, kettles):
    kettles.judge("dee", "spout", kettles.query("spout")["id"][0], 1)
    before = graph.snapshot()
    preview = kettles.forget(subject="Steamo", dry_run=True)
    assert dict(preview.to_numpy()) == {"reviews": 2, "opinions": 3, "judgements": 1}
    assert graph.snapshot() == before

    kettles.forget(subject="Steamo")
    forgotten = graph.snapshot()
    graph.clear()
    kettles.load(KETTLES[:2], domain="kettles")
    assert forgotten == graph.snapshot()


def test_a_forgotten_person_leaves_no_trace_and_stays_out(graph, kettles):
    friends = pd.DataFrame({"user": ["ana"], "friend": ["ben"]})
    kettles.load(friends, kind="friends")
    kettles.trust("ana", "cy", 1)
    kettles.judge("ben", "spout", kettles.query("spout")["id"][0], 1)
    kettles.forget(person="ana")

    assert kettles.load(KETTLES)["skipped"][0] == {"forgotten person": 2}
    assert kettles.load(friends, kind="friends")["loaded"][0] == 0
    forgotten = graph.snapshot()
    graph.clear()
    kettles.load(KETTLES[KETTLES["author"] != "ana"], domain="kettles")
    assert [node[0] for node in forgotten - graph.snapshot()] == ["Forgotten"]
    assert not graph.snapshot() - forgotten
    with pytest.raises(UnknownNameError):
        kettles.query("handle", user="ana")


def test_forgetting_a_domain_spares_the_others(graph, kettles):
    before = graph.snapshot()
    kettles.load(reviews("The room was dirty.", author="ana", helpful=9), domain="hotels")
    kettles.feature_hide("room", domain="hotels")
    kettles.forget(domain="hotels")
    assert graph.snapshot() == before


def test_a_backup_restores_everything(graph, kettles, tmp_path, monkeypatch):
    kettles.trust("dee", "ana", 0.9)
    kettles.judge("dee", "lid", kettles.query("lid")["id"][0], 1)
    kettles.feature_merge("cover", into="lid")
    kettles.forget(person="cy")
    graph.run(
        "CREATE (:`My Note` {at: datetime('2024-01-05T10:00[Europe/Paris]'), nan: 0.0 / 0, "
        "took: duration('P1M2DT3S'), where: [point({x: 1, y: 2})], time: time('10:00+01:00')})"
        "-[:`SEE $ALSO`]->()"
    )
    before = graph.snapshot()
    path = tmp_path / "store.oprank"
    monkeypatch.setattr(backup, "_NODES_A_LINE", 5)
    monkeypatch.setattr(backup, "_EDGES_A_LINE", 9)
    kettles.db_backup(path)
    with refused(InputError, "--overwrite"):
        kettles.db_backup(path)

    kettles.feature_hide("lid")
    with pytest.raises(InputError, match="not empty"):
        kettles.db_restore(path)
    kettles.db_restore(path, overwrite=True)
    assert graph.snapshot() == before
    graph.clear()
    monkeypatch.setattr(backup_file, "_BYTES_A_BATCH", 3_000)
    monkeypatch.setattr(backup, "_LEAST_NODES_TO_INDEX_AFTERWARDS", 0)
    indexes = "SHOW INDEXES YIELD name, state, createStatement"
    schema = graph.values(indexes)
    kettles.db_restore(path)
    assert graph.snapshot() == before
    assert graph.values(indexes) == schema


def test_a_damaged_or_newer_backup_changes_nothing(graph, kettles, tmp_path):
    path = tmp_path / "store.oprank"
    kettles.db_backup(path)
    before, whole = graph.snapshot(), path.read_bytes()
    newer = gzip.compress(b'{"oprank backup format": %d}\n' % (FORMAT + 1))
    for content in (whole[:-20], b"", b"text", gzip.compress(b"[1]"), newer):
        path.write_bytes(content)
        with pytest.raises(InputError, match=r"not a whole backup|Upgrade"):
            kettles.db_restore(path, overwrite=True)
    assert graph.snapshot() == before


def test_an_interrupted_restore_is_not_mistaken_for_a_store(kettles, heard, tmp_path, monkeypatch):
    kettles.db_backup(tmp_path / "store.oprank")
    with monkeypatch.context() as patch:
        patch.setattr(heard, "progress", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            kettles.db_restore(tmp_path / "store.oprank", overwrite=True)
    trust = pd.DataFrame({"user": ["dee"], "author": ["ben"], "image": [0.9]})
    for use in (kettles.features, lambda: kettles.load(trust, kind="trust")):
        with pytest.raises(StoreError, match="restore is unfinished"):
            use()
    kettles.db_restore(tmp_path / "store.oprank", overwrite=True)
    assert listed(kettles) == {"lid", "cover", "handle", "spout"}


def test_a_judgement_follows_its_opinion_to_a_new_models_span(graph, kettles):
    judged = kettles.query("cover")["id"][0]
    kettles.judge("dee", "cover", judged, 1)
    expected = graph.snapshot()
    # As an older model might have left it: with the article in the span, and so another id.
    graph.run(
        "MATCH (o:Opinion {id: $id}), (j:Judgement) "
        "SET o.id = 'older', j.opinion = 'older', o.start = 0, j.start = 0",
        id=judged,
    )
    graph.run("MATCH (n:Review|Domain) SET n.miner = 'older'")
    kettles.refresh()
    assert kettles.marks("dee", "cover", [judged]) == {judged: 1}
    assert graph.snapshot() == expected


def lines_of(path):
    return gzip.decompress(path.read_bytes()).splitlines(keepends=True)


@pytest.mark.parametrize("format_1", [False, True])
def test_a_backup_cut_at_any_line_changes_nothing(graph, kettles, tmp_path, monkeypatch, format_1):
    path = tmp_path / "store.oprank"
    if format_1:
        monkeypatch.setattr(backup_file, "_ROWS_A_LINE_IN_FORMAT_1", 47)
        header, *whole = lines_of(Path(__file__).parents[1] / "formats/1/store.backup")
        lines = [header] + [
            b"%s\n" % json.dumps({kind: some}).encode()
            for line in whole
            for kind, rows in json.loads(line).items()
            for some in batched(rows, 47)
        ]
    else:
        monkeypatch.setattr(backup, "_EDGES_A_LINE", 7)
        kettles.db_backup(path)
        lines = lines_of(path)
    before = graph.snapshot()
    # Format 1 has no last line, so it shows a cut only by the edges that are missing.
    needed = max(n for n, line in enumerate(lines) if not format_1 or b"EXPRESSES" in line)
    for kept in range(1, needed + 1):
        path.write_bytes(gzip.compress(b"".join(lines[:kept])))
        with pytest.raises(InputError, match="not a whole backup"):
            kettles.db_restore(path, overwrite=True)
    assert graph.snapshot() == before


@pytest.mark.parametrize(
    "theirs",
    [
        "CREATE (:Invoice {total: 3})",
        "CREATE (:Person {id: 7, born: 1990})",
        "MATCH (a:Person {id: 'ana'}), (b:Person {id: 'ben'}) CREATE (a)-[:MANAGES]->(b)",
    ],
)
def test_a_restore_never_deletes_what_another_program_added(graph, kettles, tmp_path, theirs):
    kettles.db_backup(tmp_path / "store.oprank")
    graph.run(theirs)
    before = graph.snapshot()
    with pytest.raises(StoreError, match="other data"):
        kettles.db_restore(tmp_path / "store.oprank", overwrite=True)
    assert graph.snapshot() == before
