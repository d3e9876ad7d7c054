import pandas as pd
import pytest

from oprank.reading.reviews import read_reviews
from oprank.records.reading import ReadOptions


def fields(column, value, **options):
    rows = pd.DataFrame({"text": ["The lid leaks badly."], "author": "ana", column: [value]})
    [reading] = read_reviews(rows, ReadOptions(**options))
    return dict(reading.items[0].fields)


@pytest.mark.parametrize(
    ("column", "value"),
    [
        ("appVersion", "9.2.1.4"),
        ("build", "10.0.22621.1"),
        ("reviewCreatedVersion", "9.2.1 build 6 63128"),
        ("review_device", "Samsung Galaxy Tab Ultra"),
        ("Country", "NA"),
        ("phone model", "Galaxy S21"),
        ("Phone", "iPhone 13"),
        ("email_opt_in", "true"),
        ("account type", "pro"),
        ("author.playtime_forever", "1234567"),
        ("reviewer_country", "Chile"),
        ("order total", "1299.00"),
        ("scraped at", "2024-03-08 05:40:39"),
        ("scraped on", "03-08-2024"),
        ("plan", "=SUM(A1)"),
    ],
)
def test_other_columns_are_kept_as_written(column, value):
    assert fields(column, value) == {column: value}


@pytest.mark.parametrize(
    ("column", "value"),
    [
        ("E-Mail", "ana@example.org"),
        ("extra", "Ana <ana@example.org>"),
        ("ip", "203.0.113.7"),
        ("origin", "2001:db8::7"),
        ("phone", "5550101234"),
        ("customerPhoneNumber", "5550101234"),
        ("extra", "+44 20 7946 0123"),
        ("extra", "(555) 010-1234"),
        ("extra", "555-010-1234"),
        ("extra", "020 7946 0123"),
        ("Shipping Address", "1 Mill Lane"),
        ("ZIP code", "90210"),
        ("Surname", "Okafor"),
        ("date_of_birth", "1980"),
        ("userImage", "https://example.org/ana.png"),
    ],
)
def test_personal_data_stays_out_unless_asked_for(column, value):
    assert fields(column, value) == {}
    assert fields(column, value, fields=[column.upper()]) == {column: value}


def test_an_author_who_is_switched_off_is_no_field():
    assert fields("plan", "pro", columns={"author": ""}) == {"plan": "pro"}


def test_a_stray_address_goes_and_the_load_says_so():
    rows = pd.DataFrame({"text": ["Good.", "Bad.", "Fine."], "plan": ["pro", "a@b.org", "free"]})
    [reading] = read_reviews(rows.reset_index())
    assert [dict(r.fields).get("plan") for r in reading.items] == ["pro", None, "free"]
    assert reading.fields == ["plan"]
    assert "1 of the values in 'plan' are left out" in reading.notices[0]
