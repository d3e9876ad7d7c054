import numpy as np
import pandas as pd
import pytest
from scipy import stats

from oprank.analysis import inference, trends
from oprank.analysis.comparison import comparison
from oprank.analysis.excess import Cases, excess
from oprank.analysis.priorities import priorities
from oprank.records.verdicts import Verdicts

FEATURES = [f"f{number}" for number in range(40)]
REVIEWS = 1_500


def simulate(seed, *, planted):
    """Subjects differ in their ratings. If planted, f0 costs a star, f1 worsens, f2 splits them."""
    random = np.random.default_rng(seed)
    subject, month = random.integers(0, 3, REVIEWS), random.integers(0, 24, REVIEWS)
    chance = np.full((REVIEWS, len(FEATURES)), 0.3)
    chance[:, 1] += planted * 0.4 * (month >= 16)
    chance[:, 2] += planted * 0.4 * (subject == 0)
    speaks = random.random(chance.shape) < np.geomspace(0.3, 0.005, len(FEATURES))
    complains = speaks & (random.random(chance.shape) < chance)
    stars = 3 + subject - planted * complains[:, 0] + random.integers(-1, 2, REVIEWS)
    stars = pd.Series(np.clip(stars, 1, 5), dtype=float)
    review, feature = np.nonzero(speaks)
    names = pd.Index(list("ABC"), name="subject")
    rows = pd.DataFrame(
        {
            "subject": pd.Categorical.from_codes(subject[review], names),
            "feature": pd.Categorical.from_codes(feature, FEATURES),
            "sign": np.where(complains[review, feature], -1, 1),
            "day": month[review].astype(float),
            "rating": stars.to_numpy()[review],
        }
    )
    subjects = pd.Categorical.from_codes(subject, names)
    return Verdicts(rows, pd.DataFrame({"subject": subjects, "rating": stars}))


def marked(verdicts):
    costly, changes, differences = (
        priorities(verdicts),
        trends.changes(verdicts, 16),
        comparison(verdicts),
    )
    return (
        set(costly["feature"][costly["marked"]]),
        set(changes.dropna(subset="mark")["feature"]),
        set(differences.dropna(subset="mark")["feature"]),
    )


def test_next_to_nothing_is_marked_in_noise():
    marks = sum(len(found) for seed in range(10) for found in marked(simulate(seed, planted=0)))
    assert marks <= 2  # of 1,200 features tested


def test_real_differences_are_found_and_sized():
    verdicts = simulate(0, planted=1)
    assert marked(verdicts) == ({"f0"}, {"f1"}, {"f2"})
    first = priorities(verdicts).iloc[0]
    assert first["feature"] == "f0"
    assert first["gap_low"] < 0.9 < first["gap_high"]


def test_three_angry_reviews_do_not_top_the_list():
    verdicts = simulate(0, planted=1)
    rows = verdicts.rows
    rows.loc[rows["feature"] == "f39", "sign"] = 1
    rows.loc[:2, ["feature", "sign", "rating"]] = "f39", -1, 1.0
    table = priorities(verdicts).set_index("feature")
    assert table.index[0] == "f0"
    assert (table["negative"]["f39"], table["cost"]["f39"]) == (3, 0)


def test_a_feature_is_not_blamed_for_its_subjects_rating():
    verdicts = simulate(0, planted=0)
    rows = verdicts.rows
    is_f0 = rows["feature"] == "f0"
    rows.loc[is_f0 & (rows["subject"] != "A"), "sign"] = 1
    assert not priorities(verdicts).set_index("feature")["marked"]["f0"]


def test_many_features_with_nothing_to_compare():
    verdicts = simulate(0, planted=0)
    rows = verdicts.rows[:1].assign(sign=1)
    rows["feature"] = rows["feature"].cat.add_categories([f"rare{n}" for n in range(200)])
    assert marked(Verdicts(rows, verdicts.reviews)) == (set(), set(), set())


def test_intervals_and_tests_equal_scipy():
    counts = inference.with_share(pd.DataFrame({"negative": [3], "reviews": [20]}))
    wilson = stats.binomtest(3, 20).proportion_ci(method="wilson")
    assert tuple(counts[["share_low", "share_high"]].iloc[0]) == pytest.approx(tuple(wilson))
    hits, among = (np.repeat([0, 1], sizes) for sizes in ([3, 15], [20, 25]))
    fewer, _ = excess(Cases(0 * hits, hits), Cases(0 * among, among), 1, 2).chances()
    assert fewer[0, 0] == pytest.approx(stats.fisher_exact([[3, 17], [15, 10]], "less").pvalue)
