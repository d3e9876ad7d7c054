"""Which review is which: none is lost, and none counts twice."""

import random

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from oprank import Oprank
from oprank.reading.filenames import series_of
from oprank.reading.ledger import Ledger
from oprank.reading.rating_plan import rate
from oprank.reading.reviews import read_reviews
from oprank.reading.shelf import Shelf
from stores import reviews

PARTS = "lid handle spout cord filter switch base light".split()  # noqa: SIM905
SAYINGS = [
    "The {} is sturdy and I use it every morning.",
    "Sadly its {} broke within a fortnight of arriving.",
    "Who designed this {}? Nobody can keep it clean.",
]
LONG = "The lid is sturdy and the handle is great for pouring."


def world(chance):
    """Real reviews of two shops that number them alike, by namesakes, and their later edits."""
    texts = chance.sample([saying.format(part) for saying in SAYINGS for part in PARTS], 10)
    first = [
        {
            "review_id": f"REV-{n // 2:04}",
            "author": chance.choice(["John", "Ana", "Bo"])
            if n % 2
            else chance.choice(["Cy", "Di"]),
            "product": chance.choice(["Brewmax", "Steamline"]),
            "date": f"2024-03-{chance.randint(13, 14)} 10:{n:02}:31",
            "rating": chance.randint(2, 5),
            "review": text,
        }
        for n, text in enumerate(texts)
    ]
    update = " Update: it has failed since."
    edited = [row | {"date": "2024-06-20", "review": row["review"] + update} for row in first]
    return first, edited


def export_of(chance, first, edited):
    """Some of the reviews, in any order, as a site or a spreadsheet might save them."""
    chosen = chance.sample(range(len(first)), chance.randint(1, len(first)))
    versions = {n: chance.random() < 0.25 for n in chosen}
    frame = pd.DataFrame([(edited if versions[n] else first)[n] for n in chosen])
    frame["date"] = frame["date"].str[: chance.choice([10, 16, 19])]
    frame = frame.drop(columns=[name for name in ("review_id", "rating") if chance.random() < 0.4])
    return frame, versions


def exports(seed):
    chance = random.Random(seed)
    first, edited = world(chance)
    made = [export_of(chance, first, edited) for _ in range(chance.randint(2, 4))]
    seen = {n for _, versions in made for n in versions}
    latest = [(edited if any(v.get(n) for _, v in made) else first)[n] for n in seen]
    return [frame for frame, _ in made], sorted((row["author"], row["review"]) for row in latest)


@settings(max_examples=80)
@given(st.integers(), st.randoms(use_true_random=False))
def test_any_exports_in_any_order_give_each_review_once_in_its_latest_version(seed, chance):
    frames, expected = exports(seed)
    ledger = Ledger((shelf := Shelf()).add([]))
    for frame in chance.sample(frames * 2, 2 * len(frames)):
        [reading] = read_reviews(frame, shelf=shelf)
        rate([reading])
        ledger.add(reading)
        assert len(reading.items) + reading.duplicates == reading.records == len(frame)
    assert sorted((review.author, review.text) for review in ledger.reviews) == expected


@settings(max_examples=3, suppress_health_check=list(HealthCheck))
@given(st.integers())
def test_the_store_ends_with_the_same_reviews_in_any_order(graph, oprank, seed):
    frames, expected = exports(seed)
    stored = []
    for order in (frames, frames[::-1]):
        graph.clear()
        for frame in order:
            oprank.load(frame, domain="kettles")
        assert oprank.load(*order, domain="kettles")["loaded"].sum() == 0
        stored.append(oprank.export("reviews").sort_values("text", ignore_index=True))
    assert sorted(zip(stored[0]["author"], stored[0]["text"], strict=True)) == expected
    pd.testing.assert_frame_equal(*(table.drop(columns="key") for table in stored))


def table(header, *rows):
    return pd.DataFrame(rows, columns=header.split())


def after(*frames):
    """The texts that these files leave, loaded in turn."""
    ledger = Ledger((shelf := Shelf()).add([]))
    for frame in frames:
        [reading] = read_reviews(frame, shelf=shelf)
        ledger.add(reading)
    return [review.text for review in ledger.reviews]


@pytest.mark.parametrize(
    ("header", "first", "second"),
    [
        ("review_id author text", ("RV-000001", "Ana", "Great!"), ("RV-000001", "Cy", "Great!")),
        ("review_id text", ("RV-000001", "The lid is fine."), ("RV-000001", "It leaks badly.")),
        (
            "review_id author product text",
            ("ORD-00001", "Ana", "Kettle A", "Works well."),
            ("ORD-00001", "Ana", "Kettle B", "Works well."),
        ),
        (
            "author date text",
            ("John", "2024-03-05", "The lid is great."),
            ("John", "2024-03-05", "The lid is awful."),
        ),
        ("author date text", ("John", "2024-03-15", "Good."), ("John", "2024-04-15", "Good.")),
        ("author text", ("Ana", LONG), ("Bo", LONG)),
        ("date text", ("2024-03-15", "Love it"), ("2024-03-16", "Love it")),
        ("author product text", ("Ana", "Brewmax", LONG), ("Ana", "Toaster", LONG)),
    ],
)
def test_an_id_a_name_or_a_phrase_alone_joins_nothing(header, first, second):
    assert len(after(table(header, first, second))) == 2
    assert len(after(table(header, first), table(header, second))) == 2


def test_a_text_that_a_site_cut_short_does_not_replace_the_whole():
    whole, cut = (reviews(text, review_id="RV-000001") for text in (LONG, f"{LONG[:38]}… More"))
    assert after(whole, cut) == after(cut, whole) == [LONG]


def test_an_edit_is_known_by_its_link_and_time_where_there_is_no_id():
    header, link = "created updated url text", "https://example.org/console?reviewId=7"
    first = table(header, ("2024-01-13 10:00:07", "2024-01-13 10:00:07", link, "Fine."))
    later = table(header, ("2024-01-13 10:00:07", "2024-02-20 09:00:00", link, "It crashes."))
    assert after(first, later) == after(later, first) == ["It crashes."]


def test_where_nothing_says_which_is_later_the_later_load_wins_and_keeps_the_rest(oprank):
    same = {"review_id": "RV-000001", "author": "Ana", "date": "2024-01-05"}
    oprank.load(reviews("The lid is great.", rating=5, title="First", **same))
    key = oprank.export("reviews")["key"][0]
    [account] = oprank.load(reviews("It broke.", rating=2, **same)).itertuples()
    assert (account.loaded, account.updated, account.duplicates) == (1, 1, 0)
    [review] = oprank.export("reviews").itertuples()
    assert (review.key, review.text, review.rating, review.title) == (key, "It broke.", 2, "First")


@pytest.mark.parametrize("dropped", [[], ["review_id"], ["review_id", "author"]])
def test_loading_a_file_again_corrects_every_review(graph, oprank, tmp_path, dropped):
    right = pd.DataFrame(world(random.Random(1))[0]).assign(product="Brewmax").drop(columns=dropped)
    path = tmp_path / "export.csv"
    right.drop(columns=["product", "rating"]).to_csv(path, index=False)
    oprank.load(path)
    assert oprank.load(path, subject="Brewmx")["updated"][0] == len(right)
    assert oprank.load(right.drop(columns="rating"))["updated"][0] == len(right)
    assert oprank.load(right)["updated"][0] == len(right)
    assert oprank.load(right, source="shop")["loaded"][0] == len(right) * ("author" in right)

    stored = oprank.export("reviews").set_index("text")["rating"]
    assert stored.to_dict() == right.set_index("review")["rating"].to_dict()
    assert oprank.subjects().to_numpy()[:, :3].tolist() == [["export", "Brewmax", len(right)]]
    assert oprank.priorities().attrs["rated"] == len(right)
    differing = "MATCH (r)-[:EXPRESSES]->(o) WHERE o.review_rating <> r.rating RETURN o"
    assert graph.values(differing) == []


def test_stock_phrases_under_two_products_stay_with_each(oprank, tmp_path):
    for name, own in (("brewmax", "The lid is sturdy."), ("steamline", "The switch is flimsy.")):
        reviews("Great product", "Love it", "Love it", own).to_csv(tmp_path / f"{name}.csv")
    for _ in range(2):
        oprank.load(tmp_path)
        assert list(oprank.subjects()["reviews"]) == [4, 4]


def test_weekly_exports_join_one_domain_and_one_subject(oprank, tmp_path):
    names = ["tally_week1", "Tally week 2", "tally_2024-03-18 (1)"]
    for name, part in zip(names, PARTS, strict=False):
        reviews(SAYINGS[0].format(part)).to_csv(tmp_path / f"{name}.csv", index=False)
    oprank.load(tmp_path / f"{names[0]}.csv")
    oprank.load(*(tmp_path / f"{name}.csv" for name in names[1:]))
    assert oprank.subjects().to_numpy()[:, :3].tolist() == [["tally", "tally", 3]]


@pytest.mark.parametrize(
    ("stem", "series"),
    [
        ("reviews_com.example.tally_202403", "reviews_com.example.tally"),
        ("2024-03-18_tally", "tally"),
        ("tally March 2024", "tally"),
        ("tally-2024-03-18T10-30-00", "tally"),
        ("tally3", "tally"),
        ("Copy of tally Q1", "tally"),
        ("steam_review_238050", "steam_review_238050"),
        ("B00ZV9PXP2", "B00ZV9PXP2"),
        ("marchand", "marchand"),
    ],
)
def test_a_series_is_the_name_without_dates_and_counters(stem, series):
    assert series_of(stem) == series


@pytest.mark.parametrize("name", ["null", "None", "Anonymous Employee", "Certified Buyer", "0"])
def test_a_placeholder_is_nobody_in_particular(name):
    [reading] = read_reviews(reviews({"text": LONG, "user_id": name}, "Fine.").fillna("u1"))
    assert [review.author for review in reading.items] == [None, "u1"]


def test_a_dry_run_counts_what_files_share(tmp_path):
    frame = reviews(LONG, author="Ana")
    account = Oprank(home=tmp_path).load(frame, frame, domain="kettles", dry_run=True)
    assert list(account["duplicates"]) == [0, 1]
