"""Columns, and the values in them."""

import pandas as pd
import pytest

from oprank import InputError
from oprank.mining.review.language import is_english, language_of
from oprank.reading.rating_plan import rate
from oprank.reading.reviews import read_reviews
from oprank.records.reading import ReadOptions
from stores import refused

TEXTS = [
    "The lid is great and the handle stays cool.",
    "It leaked all over my kitchen within a week.",
    "Boils quickly, though it is rather loud.",
    "I would buy this kettle again any day.",
]


def reading_of(options=None, **columns):
    count = len(next(iter(columns.values())))
    [reading] = read_reviews(
        pd.DataFrame({"text": TEXTS[:count]} | columns), ReadOptions(**options or {})
    )
    rate([reading])
    return reading


def values_of(field, **columns):
    return [getattr(review, field) for review in reading_of(**columns).items]


@pytest.mark.parametrize(
    "written",
    [
        "1711843200",
        "1711843200000",
        "2024-03-31",
        "2024-03-31T10:20:30.000Z",
        "2024/3/31",
        "March 31, 2024",
        "31 Mar 2024",
        "Reviewed in Canada on March 31, 2024",
        "45382",
        "31/03/2024",
        "3/31/24",
        "31.03.2024",
    ],
)
def test_dates(written):
    assert [f"{date:%Y-%m-%d}" for date in values_of("date", date=[written])] == ["2024-03-31"]


def test_day_and_month_are_decided_once_a_column():
    assert values_of("date", date=["01/02/2024", "13/02/2024"])[0].month == 2
    assert values_of("date", date=["01/02/2024", "02/13/2024"])[0].month == 1
    with refused(InputError, "--day-first or --month-first"):
        values_of("date", date=["01/02/2024", "03/02/2024"])
    assert values_of("date", options={"day_first": True}, date=["01/02/2024"])[0].month == 2


def test_a_short_year_may_come_first_or_last():
    written = ["24/03/05", "24/04/13"]
    with refused(InputError, "--year-first, --day-first"):
        values_of("date", date=written)
    dates = values_of("date", options={"year_first": True}, date=written)
    assert [f"{date:%Y-%m-%d}" for date in dates] == ["2024-03-05", "2024-04-13"]
    assert [date.year for date in values_of("date", date=["13/03/24", "05/04/24"])] == [2024] * 2


def test_a_relative_date_is_left_unknown():
    assert values_of("date", date=["a month ago", "Edited 3 weeks ago"]) == [None, None]


@pytest.mark.parametrize(
    ("written", "stars"),
    [
        (["1", "4", "5"], [1, 4, 5]),
        (["0", "8", "10"], [1, 4, 5]),
        (["10", "40", "50"], [1, 4, 5]),
        ([False, True], [1, 5]),
        (["Not Recommended", "Recommended"], [1, 5]),
        (["5.0 out of 5 stars", "2,0 von 5 Sternen"], [5, 2]),
    ],
)
def test_ratings(written, stars):
    assert values_of("rating", rating=written) == stars


def test_votes():
    written = ["[13, 14]", "1,204", "7 people found this helpful", ""]
    assert values_of("helpful", helpful=written) == [13, 1204, 7, None]


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("Good lid.<br />Bad <b>handle</b> &amp; base.", "Good lid.\nBad handle & base."),
        ("[h1]Verdict[/h1][b]Great[/b] lid.", "Verdict\nGreat lid."),
        ("It works.The lid is fine.", "It works. The lid is fine."),
        ("Price < value, [red] and <script>x</script>", None),
        ("See www.Example.Com for the U.S.A. model.", None),
    ],
)
def test_markup_goes_and_what_people_typed_stays(written, text):
    assert values_of("text", text=[written]) == [text or written]


def test_placeholder_authors_are_nobody():
    names = ["Amazon Customer", "A Google user", "Anonymous", "NA"]
    assert values_of("author", author=names) == [None, None, None, "NA"]


def test_decoys_are_not_taken_for_the_reviews_own_fields():
    reading = reading_of(
        id=["AVqkIhwDv8e3"] * 4,
        title=["Brewmax 2000"] * 4,
        crawl_date=["2025-01-01"] * 4,
        posted=["2024-03-31"] * 4,
        developer_reply=["Thank you for writing to us, we are so very sorry to hear that."] * 4,
    )
    assert reading.columns == {"text": "text", "subject": "title", "date": "posted"}


@pytest.mark.parametrize("date", ["2024-03-31", "1711843200"])
def test_posted_is_a_date_and_posted_by_a_person(date):
    columns = reading_of(posted=[date], postedBy=["ana"]).columns
    assert columns == {"text": "text", "author": "postedBy", "date": "posted"}


def test_an_ambiguous_text_column_stops_with_the_candidates():
    frame = pd.DataFrame({"q1": TEXTS, "q2": TEXTS[::-1]})
    with refused(InputError, r"'q1', 'q2'.*--column text="):
        read_reviews(frame)
    assert read_reviews(frame, ReadOptions(columns={"text": "Q2"}))[0].items[0].text == TEXTS[-1]


def test_the_same_few_words_are_two_reviews_and_row_numbers_do_not_collide():
    assert len(set(values_of("key", text=["Great!", "Great!"]))) == 2
    first, second = (
        values_of("key", id=["1", "2"], text=texts) for texts in (TEXTS[:2], TEXTS[2:])
    )
    assert set(first).isdisjoint(second)


def test_a_review_keeps_its_key_in_a_later_export():
    earlier = values_of("key", text=TEXTS[:3])
    assert values_of("key", text=TEXTS[1:])[:2] == earlier[1:]


@pytest.mark.parametrize("text", ["Great!", "ok", "10/10", "Nice mic", "gg ez", "Solid amp 👍"])
def test_short_english_is_english(text):
    assert is_english(text)


@pytest.mark.parametrize(
    "text",
    [
        "La comida estaba muy buena pero el servicio fue lento.",
        "Der Deckel klemmt und der Griff wird viel zu heiß.",
        "Отличная игра, всем советую",
        "这个游戏非常好玩",
    ],
)
def test_other_languages_are_not(text):
    assert not is_english(text)


def test_the_language_is_named():
    assert language_of("Der Deckel klemmt und der Griff wird viel zu heiß.") == "de"
