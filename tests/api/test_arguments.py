"""Arguments get their natural reading or a clear error, from Python and from JSON."""

import datetime

import numpy as np
import pandas as pd
import pytest

from oprank import InputError


@pytest.mark.parametrize(
    "since", [2025, np.int64(2025), datetime.date(2025, 1, 1), pd.Timestamp("2025-01-01 09:30")]
)
def test_a_date_may_be_given_in_any_natural_way(demo, since):
    expected = demo.query("story", since="2025", top=None)
    assert 0 < len(expected) < len(demo.query("story", top=None))
    assert demo.query("story", since=since, top=np.int64(0)).equals(expected)


def test_a_list_stands_for_its_names(demo):
    names = ["Ashfall Keep", "Lantern Tide"]
    for given in (names, pd.Series(names)):
        assert demo.compare(given).equals(demo.compare(*names))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"user": {"a": 1}}, "not a value for user"),
        ({"user": "\ud800"}, "not a value for user"),
        ({"since": "0000"}, "Write a date as"),
        ({"since": [2024]}, "a day, a month or a year"),
        ({"top": 1.5}, "a whole number, 0 or more"),
        ({"orientation": "up"}, "'positive', 'negative' or 'neutral'"),
        ({"colour": "red"}, "query takes feature, domain"),
    ],
)
def test_a_wrong_argument_is_named_with_its_rule(demo, options, message):
    with pytest.raises(InputError, match=message):
        demo.query("combat", **options)
