"""Tests of points' shares, on simulated reviews."""

import numpy as np
import pandas as pd
import pytest

from oprank.analysis import points
from oprank.records.verdicts import Mentions


def simulated(seed, chances, subjects=("A",), count=600):
    """`chances` gives each point's chance in a review, by its subject and whether it is recent."""
    rng = np.random.default_rng(seed)
    subject = rng.choice(subjects, count)
    # Subject B is reviewed later.
    month = (rng.random(count) < np.where(subject == "B", 0.8, 0.3)).astype(float)
    reviews = pd.DataFrame({"subject": pd.Categorical(subject), "day": month, "rating": 3.0})
    rows = pd.concat(
        reviews[rng.random(count) < chance(subject, month)].assign(point=name, sign=-1)
        for name, chance in chances.items()
    ).reset_index(names="review")
    return Mentions(rows.assign(point=pd.Categorical(rows["point"], list(chances))), reviews)


def test_a_new_problem_surges_and_rising_praise_is_better():
    def new(_, is_recent):
        return 0.1 * is_recent

    table = points.changes(simulated(0, {"won't open": new, "looks good": new}), 1, ["looks good"])
    assert list(table["point"]) == ["won't open", "looks good"]
    assert list(table["mark"]) == ["worse", "better"]
    assert list(table["earlier"]) == [0, 0]
    assert (table["earlier_total"] + table["recent_total"] == 600).all()


def test_a_point_is_not_blamed_for_its_subject_being_reviewed_later():
    chances = {f"p{n}": lambda subject, _: np.where(subject == "B", 0.2, 0.01) for n in range(10)}
    tables = (points.changes(simulated(seed, chances, ("A", "B")), 1, []) for seed in range(20))
    assert sum(table["mark"].notna().any() for table in tables) <= 2


def test_a_change_follows_from_the_shares_beside_it():
    chances = {"slow": lambda subject, day: np.where(subject == "B", 0.4 - 0.1 * day, 0.01)}
    [row] = points.changes(simulated(0, chances, ("A", "B"), 3_000), 1, []).itertuples()
    assert row.recent / row.recent_total > row.earlier / row.earlier_total
    assert 0 > row.change == pytest.approx(row.recent_share - row.earlier_share)


def test_a_segment_is_not_blamed_for_the_subjects_that_it_holds():
    chances = {
        "of B": lambda subject, _: np.where(subject == "B", 0.3, 0.01),
        "of the segment": lambda _, day: 0.02 + 0.1 * day,
    }
    found = simulated(0, chances, ("A", "B"), 3_000)
    sides = (rows.assign(side=pd.Categorical(rows["day"])) for rows in (found.rows, found.reviews))
    table = points.comparison(Mentions(*sides), [], "side")
    assert table["share"][1] > 2 * table["share"][0]
    assert list(table["mark"].fillna("")) == ["", "", "better", "worse"]


def test_a_comparison_is_of_shares_of_all_reviews():
    chances = {"slow": lambda subject, _: np.where(subject == "B", 0.2, 0.02)}
    table = points.comparison(simulated(0, chances, ("A", "B")), [])
    assert list(table["mark"]) == ["better", "worse"]
    assert table["total"].sum() == 600
    assert list(table["share"]) == list(table["reviews"] / table["total"])
