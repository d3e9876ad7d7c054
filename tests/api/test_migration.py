"""What was stored by a released version arrives whole. `formats/make.py` wrote the backups."""

import json
import runpy
from itertools import count
from pathlib import Path

import pandas as pd
import pytest

from oprank import InputError
from oprank.graph import backup, migrations
from oprank.graph.backup_file import check_backup
from oprank.graph.store import FORMAT, ensure_store, locked
from oprank.ranking.factors import PAPER_FACTORS

FORMATS = Path(__file__).parents[1] / "formats"
FORMAT_1 = FORMATS / "1"
ask = runpy.run_path(FORMATS / "make.py")["answers"]


@pytest.fixture
def old_store(graph, oprank, heard):
    """The graph as format 1 left it on a server."""

    def fill():
        graph.clear()
        ensure_store(graph.database)
        with locked(graph.database):
            path = FORMAT_1 / "store.backup"
            backup.restore_backup(graph.database, path, check_backup(path), heard)
        graph.run("MATCH (store:OprankStore) SET store.format = 1 REMOVE store.migrating_from")

    fill()
    return fill


def assert_answers_as_before(oprank, folder=FORMAT_1):
    now = ask(oprank, of="features", top=None)
    # Their counts now take in their hyponyms, which moves their place and everyone's q-value.
    broader = set(oprank.cypher("MATCH ()-[:HYPONYM_OF]->(f) RETURN f.name AS name")["name"])
    for name, columns in json.loads((folder / "answers.json").read_bytes()).items():
        if name.endswith("priorities"):
            old, new = (pd.DataFrame(one).set_index("feature") for one in (columns, now[name]))
            kept = old.index.difference(broader), ["reviews", "negative", "rated"]
            assert old.loc[kept].equals(new.loc[kept])
            continue
        if name.endswith("query"):  # it is ordered by more factors now
            old, new = (pd.DataFrame(one).set_index("id") for one in (columns, now[name]))
            for opinion, row in old.iterrows():
                assert row["sentence"] == new["sentence"][opinion]
                raw = {factor: row["factors"][factor] for factor in PAPER_FACTORS}
                assert raw == pytest.approx({key: new["factors"][opinion][key] for key in raw})
            continue
        for column, values in columns.items():
            is_measured = any(isinstance(value, float) for value in values.values())
            assert now[name][column] == (pytest.approx(values) if is_measured else values), name


@pytest.mark.parametrize("older", range(1, FORMAT))
def test_a_backup_arrives_whole(graph, oprank, heard, older):
    oprank.db_restore(FORMATS / str(older) / "store.backup")
    assert any(f"from format {older}" in notice for notice in heard.notices)
    assert graph.values("MATCH (s:OprankStore) RETURN s.format") == [(FORMAT,)]
    assert_answers_as_before(oprank, FORMATS / str(older))
    assert oprank.points(domain="games").empty == (older < 3)
    assert older >= 3 or "Refresh it" in heard.warnings[-1]
    assert ("meaning" in set(oprank.query("laggy", domain="games")["matched"])) == (older >= 4)
    assert oprank.export("reviews", domain="kettles", rating="1-2")["rating"].max() < 2.5
    assert {"merge", "rename", "hide"} <= set(oprank.edits()["action"])
    assert list(oprank.tune(domain="games", undo=True)["in_use"]) == [False, True]
    with pytest.raises(InputError, match="forgotten"):
        oprank.trust("cy", "ana", 1)


def test_a_store_is_migrated_when_opened_and_only_once(old_store, oprank, heard):
    assert_answers_as_before(oprank)
    assert sum("from format 1" in notice for notice in heard.notices) == 1
    assert any(task == "Upgrading the store" for task, _, _ in heard.tasks)


def test_settings_edits_and_judgements_outlast_mining_again(graph, old_store, oprank):
    def entered():
        features = oprank.features(domain="kettles", top=None)
        names = features.set_index("feature")["names"].map(sorted).sort_index()
        return oprank.judgements(), names, oprank.domains()[["domain", "reviews"]]

    before = entered()
    graph.run("MATCH (n:Review|Domain) SET n.miner = 'older'")
    for domain in ("games", "kettles"):
        oprank.refresh(domain=domain)
    after = entered()
    assert len(oprank.points(domain="games")) > 5
    assert all(old.equals(new) for old, new in zip(before, after, strict=True))


def test_a_migration_stopped_midway_goes_on_later(graph, old_store, oprank, monkeypatch):
    oprank.domains()
    expected = graph.snapshot()
    write = migrations.write
    for allowed in count(step=2):
        old_store()
        steps = count()

        def write_then_stop(*arguments, steps=steps, allowed=allowed, **parameters):
            if next(steps) == allowed:
                raise KeyboardInterrupt
            return write(*arguments, **parameters)

        with monkeypatch.context() as patch:
            patch.setattr(migrations, "write", write_then_stop)
            try:
                oprank.domains()
                break
            except KeyboardInterrupt:
                # From the first step on, an older oprank refuses the store.
                formats = graph.values("MATCH (s:OprankStore) RETURN s.format")
                assert formats == [(FORMAT if allowed else 1,)]
        oprank.domains()
        assert graph.snapshot() == expected
    assert allowed > 2


def test_parts_of_points_outlast_a_stop_once_the_older_tables_are_gone(graph, oprank):
    oprank.db_restore(FORMATS / "5" / "store.backup")
    expected = graph.snapshot()
    graph.run("MATCH (store:OprankStore) SET store.migrating_from = 5")
    oprank.point("add a co-op mode", domain="games")
    assert graph.snapshot() == expected
    oprank.point_restore("Co-op", domain="games")
    assert oprank.quotes("add a co-op mode", domain="games").attrs["matches"] == 3


def test_reloading_its_files_adds_no_doubles_fills_fields_and_repairs_ratings(
    graph, old_store, oprank
):
    kettles = pd.read_csv(FORMATS / "kettles.csv", dtype=str)
    before = oprank.export("reviews", domain="kettles").iloc[:, :11]
    assert oprank.fields(domain="games").empty
    account = oprank.demo()
    assert account["loaded"][0] == account["updated"][0] == 50
    assert oprank.fields("platform", domain="games")["reviews"].sum() == 66
    assert oprank.load(kettles[kettles["score"].isin(["2", "4"])])["loaded"][0] == 0
    # As format 1 read a low score that came in a file of its own.
    graph.run("MATCH (r:Review {id: 'KT-10000005'}) SET r.rating = 1.0")
    [account] = oprank.load(kettles).itertuples()
    assert (account.loaded, account.updated, account.skipped) == (1, 1, {"forgotten person": 1})
    pd.testing.assert_frame_equal(oprank.export("reviews", domain="kettles").iloc[:, :11], before)
    assert list(oprank.judgements()["matched"]).count(False) == 1
