"""Every number of an analysis equals the count of the quotes behind it."""

import pytest

from oprank import InputError
from stores import reviews


def quoted(oprank, feature, **filters):
    return oprank.quotes(feature, **filters).attrs["matches"]


def test_verdicts_and_priorities(demo):
    for row in demo.verdicts(top=5).itertuples():
        assert row.reviews == quoted(demo, row.feature)
        assert row.positive == quoted(demo, row.feature, verdict="positive")
    for row in demo.priorities(of="features", top=5).itertuples():
        assert row.negative == quoted(demo, row.feature, verdict="negative") > 0


def test_comparison(demo):
    table = demo.compare("ashfall keep", "Lantern Tide", of="features", top=3)
    assert list(table["subject"]) == ["Ashfall Keep", "Lantern Tide"] * 3
    for row in table.itertuples():
        assert row.negative == quoted(demo, row.feature, subject=row.subject, verdict="negative")
    with pytest.raises(InputError, match="different subjects"):
        demo.compare("Lantern Tide", "lantern tide")


def test_trends(demo):
    history = demo.trend("combat", period="quarter")
    assert history["reviews"].sum() == quoted(demo, "combat")
    for row in history.itertuples():
        assert row.reviews == quoted(demo, "combat", since=row.since, until=row.until)
    changes = demo.trend(of="features", top=3)
    for row in changes.itertuples():
        assert row.recent_reviews == quoted(demo, row.feature, since=changes.attrs["since"])
        assert row.earlier_reviews == quoted(demo, row.feature, until=changes.attrs["before"])


def test_why_lists_names_indicators_and_opinion_words(demo):
    why = demo.why("visuals").groupby("kind")["text"].agg(list)
    assert {"graphics", "visuals"} <= set(why["name"])
    assert why["indicator"]
    assert quoted(demo, "graphics", word=why["opinion word"][0]) > 0


def test_a_quote_leads_to_its_whole_review(demo):
    quote = demo.quotes("combat").iloc[0]
    review = demo.review(quote["review_key"])
    assert quote["sentence"] in review["text"]
    assert quote["id"] in [opinion["id"] for opinion in review["opinions"]]


def test_a_review_counts_once_and_counts_follow_every_change(oprank):
    def complaints():
        return dict(oprank.verdicts()[["feature", "negative"]].to_numpy())

    texts = ["The lid is awful. The lid is flimsy. I hate the lid.", "The cover is terrible."]
    oprank.load(
        reviews(*({"text": t, "author": f"p{n}"} for n, t in enumerate(texts)), product="K")
    )
    assert complaints() == {"lid": 1, "cover": 1}
    oprank.feature_merge("cover", into="lid")
    assert complaints() == {"lid": 2}
    oprank.forget(person="p0")
    assert complaints() == {"lid": 1}
    assert oprank.trend().empty


@pytest.mark.parametrize(
    "command",
    [
        ["points"],
        ["rest", "--after", "1"],
        ["priorities"],
        ["priorities", "--of", "features"],
        ["compare", "Ashfall Keep", "Lantern Tide", "--of", "features"],
        ["trend", "--of", "features"],
        ["compare", "Ashfall Keep", "Lantern Tide"],
        ["trend"],
        ["trend", "combat"],
        ["why", "combat"],
        ["quotes", "combat"],
    ],
)
def test_commands_print_every_format(demo, cli, command):
    records = cli(*command, "--format", "json").json
    assert cli(*command, "--format", "csv").out.startswith(",".join(records[0]))
    table = cli(*command)
    assert table.code == 0
    assert len(table.out.splitlines()) > 3
