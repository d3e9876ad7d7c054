"""Points from load to edit. The reviews are model-written."""

import pytest

from oprank import InputError, UnknownNameError
from stores import reviews

BATTERY = [
    "The battery drains far too fast.",
    "Battery drains quickly. The battery dies in two hours.",
    "The battery life is terrible.",
    "The battery does not last a day.",
    "My battery runs out by noon.",
]
ADVERTS = [
    "There are too many ads.",
    "Too many ads everywhere.",
    "The ads are so annoying.",
    "Constant ads ruin it.",
]
DARK = ["Please add a dark mode.", "It needs a dark theme.", "I wish it had a dark mode."]
MAPS = ["The maps are very clear.", "Beautiful, clear maps.", "The map is easy to read."]
VAGUE = ["Very disappointed.", "Please fix this.", "Very disappointed!!", "Please fix it."]
RATED = [(BATTERY, 1), (ADVERTS, 2), (DARK, 4), (MAPS, 5), (VAGUE, 1)]
ROWS = [
    {"text": text, "rating": rating, "author": f"p{group}{place}", "product": "AB"[place % 2]}
    for group, (texts, rating) in enumerate(RATED)
    for place, text in enumerate(texts)
]


@pytest.fixture
def loaded(oprank):
    oprank.load(reviews(*ROWS), domain="apps")
    return oprank


def counts(oprank, **filters):
    return dict(oprank.points(top=None, **filters)[["point", "reviews"]].to_numpy())


def named(oprank, word):
    [name] = [name for name in counts(oprank) if word in name]
    return name


def test_points_say_what_reviews_say_and_count_each_once(loaded, cli):
    table = loaded.points()
    assert list(table["kind"][:2]) == ["problem", "problem"]
    assert list(table["reviews"]) == [5, 4, 3, 3]
    assert set(table["kind"][2:]) == {"request", "praise"}
    assert (table["feature"][0], table["rating"][0], table["share"][0]) == ("battery", 1, 5 / 19)
    assert all(2 <= len(name.split()) <= 6 for name in table["point"])
    assert table["quote"][1] in ADVERTS
    assert list(loaded.points(feature="batteries")["reviews"]) == [5]

    assert (table.attrs["low_rated"], table.attrs["low_rated_covered"]) == (13, 9)
    assert "cover 69% of the 13 1–2 star reviews" in cli("points").out
    assert sorted(loaded.rest(top=None)["text"]) == sorted(VAGUE)
    assert len(cli("rest", "--kind", "problem", "--after", "1", "--format", "json").json) == 8

    for row in loaded.points(subject="B").itertuples():
        review = loaded.review(row.review_key)
        assert (review["subject"], row.quote in review["text"]) == ("B", True)
    opinions = loaded.export("opinions")
    assert dict(opinions.groupby("point")["review_key"].nunique()) == counts(loaded)


def test_a_load_ends_with_the_points(oprank, cli, tmp_path):
    reviews(*ROWS).to_csv(tmp_path / "apps.csv", index=False)
    out = cli("load", tmp_path / "apps.csv").out
    assert out.index("Problems") < out.index(named(oprank, "batter")) < out.index("Requests")


def test_every_number_equals_the_count_of_its_quotes(demo):
    def quoted(row, **filters):
        return demo.quotes(row.point, **filters).attrs["matches"]

    for row in [*demo.points(top=6).itertuples(), *demo.priorities(top=3).itertuples()]:
        assert row.reviews == quoted(row) > 1
    for row in demo.compare("Tin Orchard", "Ashfall Keep", top=3).itertuples():
        assert row.reviews == quoted(row, subject=row.subject)
    changes = demo.trend(top=3)
    for row in changes.itertuples():
        assert row.recent == quoted(row, since=changes.attrs["since"])
        assert row.earlier == quoted(row, until=changes.attrs["before"])
        assert demo.trend(row.point)["reviews"].sum() == quoted(row)


def test_the_order_of_loading_leaves_no_trace(graph, loaded):
    expected = graph.snapshot()
    graph.clear()
    for part in (ROWS[::-2], ROWS[1::2]):
        loaded.load(reviews(*part), domain="apps")
    assert graph.snapshot() == expected


def test_edits_show_at_once_outlive_loads_and_models_and_can_be_undone(graph, loaded):
    before = graph.snapshot()
    battery, adverts, dark = (named(loaded, word) for word in ("batter", "ads", "dark"))

    def edit():
        loaded.point_rename(battery, "Power")
        loaded.point_merge(adverts.upper(), into="power")
        loaded.point_hide(dark)

    edit()
    assert next(iter(counts(loaded).items())) == ("Power", 9)
    edited = graph.snapshot()
    loaded.refresh()
    assert graph.snapshot() == edited
    assert len(counts(loaded)) == 2
    assert loaded.quotes(adverts).attrs["point"] == "Power"
    loaded.point_restore("Power", adverts, dark)
    assert graph.snapshot() == before

    edit()
    graph.run("MATCH (n:Review|Domain) SET n.miner = ''")
    more = [f"Poor battery life{end}" for end in (".", "!", ", sadly.", " on mine.")]
    loaded.load(reviews(*more, "Add a dark mode please!", product="A"), domain="apps")
    assert next(iter(counts(loaded).items())) == ("Power", 13)
    assert len(counts(loaded)) == 2


def test_an_older_taggers_vectors_are_never_grouped(graph, loaded):
    loaded.point_add("Power", "battery life")
    expected = graph.snapshot()
    loaded.point_remove("Power")
    graph.run("MATCH (n:Review|Domain) SET n.miner = '3/older'")
    graph.run("MATCH (opinion:Opinion) SET opinion.vector = $same", same=bytes([1] * 112))
    loaded.point_add("Power", "battery life")
    assert graph.snapshot() == expected


def test_a_users_point_comes_first_and_takes_later_reviews_of_any_kind(graph, loaded):
    before = counts(loaded)
    loaded.point_add("Power", "battery life", "it goes flat in no time")
    assert counts(loaded)["Power"] == 5
    assert not any("batter" in name for name in counts(loaded))
    loaded.point_remove("power")
    assert counts(loaded) == before

    taxonomy = reviews({"Example": "battery life"}, {"Example": "goes flat"}, Point="Power")
    assert list(loaded.load(taxonomy, kind="points")["loaded"]) == [2]
    assert list(loaded.load(taxonomy, kind="points")["duplicates"]) == [2]
    loaded.load(reviews("The battery life is excellent.", product="A"), domain="apps")
    assert counts(loaded)["Power"] == 6
    assert loaded.priorities().set_index("point")["negative"]["Power"] == 5
    loaded.forget(domain="apps")
    assert not graph.values("MATCH (n:Point|PointRule) RETURN n")


def test_mistakes_change_nothing(graph, loaded):
    before, battery, adverts = graph.snapshot(), named(loaded, "batter"), named(loaded, "ads")
    with pytest.raises(UnknownNameError) as raised:
        loaded.point_hide(battery[:-2])
    assert battery in raised.value.nearest
    for mistake, match in (
        (lambda: loaded.point_rename(battery, adverts), "use merge"),
        (lambda: loaded.point_merge(battery, into=battery), "other than"),
        (lambda: loaded.point_remove(battery), "not one of your own"),
        (lambda: loaded.point_add("?!"), "a few words"),
        (lambda: loaded.point_add("Power", "x" * 2_000), "at most"),
    ):
        with pytest.raises(InputError, match=match):
            mistake()
    assert graph.snapshot() == before


def test_a_feature_counts_each_review_once_with_its_hyponyms(loaded):
    battery = loaded.features().set_index("feature").loc["battery"]
    assert (battery["reviews"], battery["negative_reviews"]) == (5, 5)
    assert loaded.quotes("battery").attrs["matches"] == 5
    assert loaded.quotes("battery life").attrs["matches"] == 1


def test_a_subjects_words_are_its_own(oprank):
    rows = [
        {"product": "A", "text": "The photos are blurry."},
        {"product": "B", "text": "Great pictures."},
    ]
    oprank.load(reviews(*rows))
    assert list(oprank.features(subject="B")["names"]) == [["pictures"]]
    why = oprank.why("photos", subject="A")
    assert list(why["text"][why["kind"].isin(["name", "opinion word"])]) == ["photos", "blurry"]
