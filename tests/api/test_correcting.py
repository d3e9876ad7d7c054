"""Corrections of opinions, and undoing any edit. The reviews are model-written."""

import random

import pandas as pd
import pytest

from oprank import InputError
from stores import reviews

TEXTS = [
    "The battery drains far too fast.",
    "The battery drains quickly.",
    "The battery life is terrible.",
    "There are too many ads.",
    "Too many ads everywhere.",
    "The maps are very clear.",
    "Beautiful, clear maps.",
    "The font is tiny.",
]
ROWS = [{"text": text, "author": f"p{n}", "date": "2024-03-01"} for n, text in enumerate(TEXTS)]


@pytest.fixture
def loaded(oprank):
    oprank.load(reviews(*ROWS, product="A"), domain="apps")
    return oprank


def opinion(oprank, text):
    opinions = oprank.export("opinions")
    return opinions["id"][opinions["sentence"] == text].iloc[0]


def point(oprank, word):
    [name] = [name for name in oprank.points()["point"] if word in name]
    return name


def counts(oprank):
    """Having checked that every way of counting agrees."""
    points, features = oprank.points(), oprank.features()
    by_point = dict(zip(points["point"], points["reviews"], strict=True))
    assert dict(oprank.export("opinions").groupby("point")["review_key"].nunique()) == by_point
    stored = oprank.cypher(
        "MATCH (p:Point {hidden: false}) WHERE p.reviews > 0 RETURN p.name, p.reviews"
    )
    assert dict(stored.to_numpy()) == by_point
    for row in features.itertuples():
        assert oprank.query(row.feature).attrs["reviews"] == row.reviews
    signs = features.set_index("feature")[["positive", "negative"]]
    return by_point, {name: tuple(row) for name, row in signs.iterrows()}


def test_counts_follow_corrections_which_outlive_reloads_and_are_undone(graph, loaded, cli):
    before, (points, features) = graph.snapshot(), counts(loaded)
    battery, ads = point(loaded, "batter"), point(loaded, "ads")
    flipped, dropped, moved = (opinion(loaded, TEXTS[place]) for place in (0, 3, 7))
    for _ in range(2):
        assert cli("opinion", "correct", flipped, "--orientation", "positive").code == 0
        loaded.opinion_correct(dropped, drop=True)
        loaded.opinion_correct(moved, feature="map")
        loaded.opinion_correct(moved, point=ads)
    del features["font"]
    expected = (
        points | {battery: points[battery] - 1},
        features | {"battery": (1, 1), "ads": (0, 1), "maps": (2, 1)},
    )
    assert counts(loaded) == expected
    assert set(loaded.quotes(ads)["sentence"]) == {TEXTS[4], TEXTS[7]}
    assert loaded.query("battery", orientation="positive")["kind"][0] == "praise"
    assert dropped not in set(loaded.query("too many ads")["id"])

    corrected = graph.snapshot()
    graph.run("MATCH (n:Review|Domain) SET n.miner = ''")
    loaded.refresh()
    assert graph.snapshot() == corrected

    listed = cli("edits", "--format", "json").json
    assert {row["name"] for row in listed} == {flipped, dropped, moved}
    loaded.opinion_correct(dropped, undo=True)
    assert counts(loaded)[1] == expected[1] | {"ads": (0, 2)}
    for row in listed * 2:
        assert cli(*row["undo"].split()[1:]).code == 0
    assert graph.snapshot() == before

    for mistake, match in (
        ({}, "Say what to change"),
        ({"drop": True, "feature": "maps"}, "Say what to change"),
        ({"feature": "mpas"}, "Nearest: maps"),
        ({"point": ads, "orientation": "positive"}, "cannot make it"),
    ):
        with pytest.raises(InputError, match=match):
            loaded.opinion_correct(moved, **mistake)


def test_a_correction_follows_its_words_and_goes_with_its_author(graph, loaded):
    loaded.opinion_correct(opinion(loaded, TEXTS[0]), drop=True)
    loaded.opinion_correct(opinion(loaded, TEXTS[7]), orientation="neutral")
    longer = ROWS[7] | {"text": f"{TEXTS[7]} The icons are lovely."}
    assert loaded.load(reviews(longer, product="A"))["updated"][0] == 1
    assert list(loaded.query("font")["orientation"]) == ["neutral"]
    loaded.forget(person="p0")
    assert "far too fast" not in str(graph.snapshot())
    assert list(loaded.edits()["applies"]) == [True]


def test_each_edit_is_harmless_twice_and_undone_alone(graph, loaded):
    before, battery, ads = graph.snapshot(), point(loaded, "batter"), point(loaded, "ads")
    for edit in (
        lambda: loaded.feature_rename("maps", "Charts"),
        lambda: loaded.feature_hide("font"),
        lambda: loaded.feature_merge("font", "ads", into="Charts"),
        lambda: loaded.point_rename(battery, "Power"),
        lambda: loaded.point_merge(ads, into="Power"),
        lambda: loaded.point_add("Legible", "clear maps"),
    ):
        edit()
        once = graph.snapshot()
        edit()
        assert graph.snapshot() == once
    ids = loaded.edits().set_index(["of", "action", "name"])["id"]
    assert len(ids) == 7

    loaded.undo(ids["feature", "rename", "maps"], ids["point", "rename", battery])
    points, features = counts(loaded)
    assert (points[battery], features["maps"]) == (5, (2, 3))
    for _ in range(2):
        loaded.feature_restore("font")
    assert counts(loaded)[1].items() >= {"maps": (2, 2), "font": (0, 1)}.items()
    loaded.undo(*ids)
    assert graph.snapshot() == before


def test_edits_give_the_graph_that_settling_afresh_does(graph, loaded):
    hyponym = pd.DataFrame({"feature": ["maps"], "hyponym": ["font"]})
    edits = [
        lambda: loaded.feature_merge("font", into="battery"),
        lambda: loaded.feature_rename("battery", "power life"),
        lambda: loaded.feature_restore("battery life"),
        lambda: loaded.feature_hide("ads"),
        lambda: loaded.load(hyponym, kind="thesaurus"),
        lambda: loaded.opinion_correct(opinion(loaded, TEXTS[5]), feature="ads"),
        lambda: loaded.opinion_correct(opinion(loaded, TEXTS[6]), orientation="neutral"),
        lambda: loaded.undo(loaded.edits()["id"].min()),
    ]
    for edit in random.Random(0).sample(edits[:-1], 7) + edits[-1:] * 2:
        edit()
        edited = graph.snapshot()
        loaded.refresh()
        assert graph.snapshot() == edited


def test_a_backup_of_other_people_replaces_a_store(loaded, tmp_path):
    loaded.db_backup(tmp_path / "backup")
    loaded.load(reviews({"text": "The font is crisp.", "author": "new"}, product="A"))
    loaded.opinion_correct(opinion(loaded, TEXTS[0]), drop=True)
    loaded.db_restore(tmp_path / "backup", overwrite=True)
    assert loaded.edits().empty
    assert not loaded.is_known("new")
