"""The digest's power and its false alarms, and when a change began, on simulated reviews."""

from datetime import date

import numpy as np
import pandas as pd
import pytest

from oprank.analysis import onset, periods
from oprank.analysis.digest import changes_in, window_of
from oprank.records.verdicts import Mentions

LAST = date(2024, 6, 30).toordinal()
CHANCES = np.append(0.02, np.geomspace(0.1, 0.001, 99))


def simulated(seed, *, surge=0.02, first=0.02, weeks=9, days=7):
    """300 reviews a week of two subjects. In the last days, p0 has the chance `surge`."""
    rng, count = np.random.default_rng(seed), 300 * weeks
    day = LAST - np.arange(count) * 7 // 300
    subject = (rng.random(count) < np.where(day > LAST - 7, 0.7, 0.3)).astype(int)
    chances = np.outer(1 + subject, CHANCES)
    chances[:, 0] = np.where(day > LAST - days, surge, first)
    rating = np.where(rng.random(count) < 0.1 + 0.2 * subject, 1.0, 5.0)
    reviews = pd.DataFrame({"subject": pd.Categorical(subject), "day": day * 1.0, "rating": rating})
    review, point = np.nonzero(rng.random(chances.shape) < chances)
    names = pd.Categorical.from_codes(point, [f"p{n}" for n in range(len(CHANCES))])
    return Mentions(reviews.iloc[review].reset_index(names="review").assign(point=names), reviews)


def changes(mentions, praise=()):
    window = window_of(mentions.reviews["day"], None, LAST)
    return changes_in(window, mentions, mentions.reviews, praise)


def test_a_surge_is_reported_nine_times_in_ten():
    found = (changes(simulated(seed, surge=0.1)).points for seed in range(40))
    assert sum(list(table["point"][:1]) == ["p0"] for table in found) >= 36


def test_a_shift_between_subjects_seldom_raises_an_alarm():
    found = (changes(simulated(seed)) for seed in range(100))
    assert sum(bool(len(one.points) or one.low_ratings) for one in found) <= 5


@pytest.mark.parametrize(
    ("first", "surge", "change"), [(0, 0.04, "new"), (0.02, 0.15, "rising"), (0.2, 0.02, "falling")]
)
def test_each_change_has_its_name(first, surge, change):
    [row] = changes(simulated(0, first=first, surge=surge)).points.itertuples()
    assert (row.change, row.recent_total, row.earlier_total) == (change, 300, 2_400)


@pytest.mark.parametrize(("a_day", "length"), [(50, 7), (10, 14), (2, 91), (0.1, 365)])
def test_the_period_is_longer_where_reviews_are_few(a_day, length):
    days = pd.Series(LAST - np.arange(3_000) // a_day)
    assert window_of(days, None, LAST).since == LAST - length + 1


def test_a_change_is_dated_and_noise_is_not():
    def began(**options):
        found = simulated(0, days=20, **options)
        day = onset.any_onset(found.rows[found.rows["point"] == "p0"], found.reviews)
        return day and LAST - date.fromisoformat(day).toordinal()

    assert began(surge=0.12) == pytest.approx(19, abs=2)
    assert began() is None


def test_a_late_surge_moves_the_cut_and_noise_does_not():
    def days_after_the_cut(surge):
        found = simulated(0, surge=surge, weeks=90)
        third = onset.newest_third(found.reviews["day"])
        hits = found.rows.rename(columns={"point": "topic"})
        return LAST - onset.hidden_surge(hits, found.reviews, third)[1]

    assert days_after_the_cut(0.12) < 15
    assert days_after_the_cut(0.02) > 200


@pytest.mark.parametrize(
    ("step", "first"),
    [
        ("week", ["2023-12-25", "2023-12-25", "2023-12-31"]),
        ("month", ["2023-12", "2023-12", "2023-12"]),
        ("quarter", ["2023 Q4", "2023-10", "2023-12"]),
        ("year", ["2023", "2023-01", "2023-12"]),
    ],
)
def test_periods_part_the_days(step, first):
    eve = date(2023, 12, 31).toordinal()
    found = periods.periods_of(pd.Series([eve, eve + 1, np.nan]), step)
    assert list(found.iloc[0]) == first
    days = pd.Series([eve - 400, eve, eve + 1, eve + 400, np.nan])
    assert list(periods.placed_in(found, days).cat.codes) == [-1, 0, 1, -1, -1]
