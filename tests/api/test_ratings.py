"""A rating never depends on which other rows its file held."""

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from oprank import InputError
from oprank.reading.rating_plan import rate
from oprank.reading.reviews import read_reviews
from oprank.records.reading import ReadOptions
from oprank.web import report
from stores import refused

PRAISE, COMPLAINT, PLAIN = "The room is lovely", "The bed is awful", "We stayed in room"


def scores(marks, text=PLAIN, hotel="Seaview", first=0, column="score"):
    return pd.DataFrame(
        {"review_id": f"bk-{n:08}", "hotel": hotel, column: mark, "review": f"{text} {n}."}
        for n, mark in enumerate(marks, start=first)
    )


def stars(*frames, **options):
    readings = [each for frame in frames for each in read_reviews(frame, ReadOptions(**options))]
    rate(readings)
    return {review.id: review.rating for reading in readings for review in reading.items}


def stored(oprank):
    return list(oprank.export("reviews").sort_values("id")["rating"])


marks_out_of_ten = st.lists(st.integers(2, 10), min_size=1, max_size=25).map(lambda m: [*m, 8, 9])


@given(marks_out_of_ten, st.randoms(use_true_random=False))
def test_however_an_export_is_cut_into_files(marks, chance):
    whole = scores(marks)
    files = [part for _, part in whole.groupby([chance.randrange(3) for _ in marks])]
    try:
        assert stars(*files) == {f"bk-{n:08}": mark / 2 for n, mark in enumerate(marks)}
    except InputError as error:
        assert error.see == ("rating_scale",)  # noqa: PT017


@settings(max_examples=4, suppress_health_check=list(HealthCheck))
@given(marks_out_of_ten, st.booleans())
def test_an_export_of_only_low_scores_before_or_after_the_rest(graph, oprank, marks, low_first):
    whole = scores([3, 5, *marks])
    low, high = whole[whole["score"] <= 5], whole[whole["score"] > 5]
    graph.clear()
    oprank.load(whole)
    expected = graph.snapshot()
    graph.clear()
    for frame in (low, high) if low_first else (high, low):
        oprank.load(frame)
    assert stored(oprank) == list(whole["score"] / 2)
    assert graph.snapshot() == expected


@pytest.mark.parametrize(
    ("marks", "text", "expected"),
    [
        ([1, 1, 0], COMPLAINT, [1, 1, None]),
        ([1, 1, 0], PRAISE, [5, 5, 1]),
        ([1, -1], PLAIN, [5, 1]),
        ([1], COMPLAINT, [1]),
        ([0.8, 1, 0.2], PLAIN, [4, 5, 1]),
        (["80%"], PLAIN, [4]),
        ([5] * 20 + [1, 6], PRAISE, [5] * 20 + [1, None]),
        ([2, 8, 9] * 4 + [99], PLAIN, [1, 4, 4.5] * 4 + [None]),
        ([10, 10], PRAISE, [5, 5]),
        ([35, 92], PLAIN, [1.75, 4.6]),
    ],
)
def test_the_scale_is_read_from_the_values(marks, text, expected):
    assert list(stars(scores(marks, text)).values()) == expected


@pytest.mark.parametrize(
    ("marks", "text", "doubt"),
    [
        ([10, 10], COMPLAINT, "holds only 10"),
        ([1, 1], PRAISE, "one star or a thumb up"),
        ([4, 5] * 20, COMPLAINT, "only the low marks out of 10"),
        ([6, 7] * 20, PRAISE, "never passes 7"),
        ([12, 17], PLAIN, "no usual scale"),
        ([-2, 2], PLAIN, "no usual scale"),
    ],
)
def test_where_they_cannot_tell_the_load_stops_and_names_the_doubt(marks, text, doubt):
    with refused(InputError, f"'score'.*{doubt}.*--rating-scale"):
        stars(scores(marks, text))


def test_a_given_scale_corrects_a_file_and_is_remembered(oprank):
    oprank.load(scores([4, 5]))
    assert oprank.load(scores([4, 5]), rating_scale=10)["updated"][0] == 2
    oprank.load(scores([4, 5, 3]))
    assert stored(oprank) == [2, 2.5, 1.5]
    assert list(oprank.export("reviews").sort_values("id")["rating_written"]) == ["4", "5", "3"]


def test_another_sites_scale_never_halves_these_ratings(graph, oprank):
    oprank.load(scores([5, 4], PRAISE), domain="hotels")
    before, other = graph.snapshot(), scores([9, 2], hotel="Hilltop", first=2)
    with refused(InputError, "out of 5 for some subjects and 10 for others"):
        oprank.load(other, domain="hotels")
    assert graph.snapshot() == before
    oprank.load(other, domain="hotels", rating_scale="0-10")
    oprank.load(scores([4], first=4), domain="hotels")
    assert stored(oprank) == [5, 4, 4.5, 1, 4]


def test_thumbs_are_shown_as_thumbs(oprank, cli):
    down, up = scores(["Not Recommended"] * 6, COMPLAINT), scores([True] * 6, PRAISE, first=6)
    oprank.load(pd.concat([down, up]))
    quotes, priorities = cli("quotes", "bed"), cli("priorities")
    assert "thumbs down" in quotes.out
    assert "100 (" in priorities.out
    for shown in (quotes.out, priorities.err, report(oprank).partition("<body>")[2]):
        assert "thumbs" in shown
        assert "/5" not in shown
        assert "stars" not in shown
