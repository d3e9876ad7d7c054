"""Telling a difference from noise."""

from statistics import NormalDist

import numpy as np
import pandas as pd

from oprank.analysis.distributions import t_quantile, t_tail

FEWEST_REVIEWS = 5
"""With fewer on either side, a difference is neither estimated nor tested."""

FALSE_DISCOVERY_RATE = 0.05
_UPPER_QUANTILE = 0.975  # of a 95% interval

type Numbers = pd.Series[float]


def sums(values: Numbers, rows: pd.DataFrame) -> pd.DataFrame:
    """The count, sum and summed squares of the known values, by feature and subject."""
    known = values.dropna()
    powers = pd.DataFrame({"count": 1.0, "sum": known, "squares": known**2})
    return powers.join(rows[["feature", "subject"]]).groupby(["feature", "subject"]).sum()


def difference_within_subjects(group: pd.DataFrame, everyone: pd.DataFrame) -> pd.DataFrame:
    """By feature, the mean of a group less the mean of the rest, with its interval and p-value.

    Both frames are `sums` with one index. Reviews are only compared with others of their subject,
    so a feature is not blamed for belonging to a disliked product. The estimate is that of a
    regression with one intercept a subject. `level` is the group's mean, with subjects weighted
    as they are in that.
    """
    comparable = (group["count"] > 0) & (group["count"] < everyone["count"])
    group, everyone = group[comparable], everyone[comparable]
    rest = everyone - group
    share, mean = group["count"] / everyone["count"], everyone["sum"] / everyone["count"]
    weight = share * rest["count"]
    spread = _squares_around(mean, everyone) / (everyone["count"] - 1)
    totals = _by_feature(
        group=group["count"],
        rest=rest["count"],
        weight=weight,
        excess=group["sum"] - group["count"] * mean,
        if_shuffled=weight * spread,
        level=weight * group["sum"] / group["count"],
    )
    difference = totals["excess"] / totals["weight"]

    fitted = difference.reindex(group.index.get_level_values("feature")).to_numpy()
    as_observed = _by_feature(
        variance=(1 - share) ** 2 * _squares_around(mean + (1 - share) * fitted, group)
        + share**2 * _squares_around(mean - share * fitted, rest)
    )["variance"]
    # Either variance alone is too small in a small group: the first when the group is mixed and
    # the rest agree, the second when the group happens to agree.
    variance = np.maximum(totals["if_shuffled"], as_observed)
    fewer = totals[["group", "rest"]].min(axis=1)
    testable = (fewer >= FEWEST_REVIEWS) & (variance > 1e-9)
    difference, freedom = difference[testable], fewer[testable] - 1
    error = np.sqrt(variance[testable]) / totals["weight"][testable]
    margin = error * t_quantile(_UPPER_QUANTILE, freedom)
    found = pd.DataFrame(
        {
            "level": (totals["level"] / totals["weight"])[testable],
            "difference": difference,
            "low": difference - margin,
            "high": difference + margin,
            "p": 2 * t_tail((difference / error).abs(), freedom),
        }
    )
    # pandas cannot align an empty index of many categories with a full one.
    return found.set_axis(found.index.astype(str))


def q_values(p: Numbers) -> Numbers:
    """Benjamini and Hochberg's adjustment, over the tests that were made."""
    made = p.dropna().sort_values(ascending=False)
    adjusted = made * len(made) / np.arange(len(made), 0, -1)
    return adjusted.cummin().reindex(p.index)


def with_share(counts: pd.DataFrame) -> pd.DataFrame:
    """Adds the share of `reviews` that are `negative`, with Wilson's interval."""
    size, z = counts["reviews"].where(counts["reviews"] > 0), NormalDist().inv_cdf(_UPPER_QUANTILE)
    share = counts["negative"] / size
    centre = (counts["negative"] + z**2 / 2) / (size + z**2)
    margin = z * np.sqrt(size * share * (1 - share) + z**2 / 4) / (size + z**2)
    return counts.assign(
        negative_share=share,
        share_low=(centre - margin).clip(0, share),
        share_high=(centre + margin).clip(share, 1),
    )


def _squares_around(centre: Numbers, group: pd.DataFrame) -> Numbers:
    return group["squares"] - 2 * centre * group["sum"] + group["count"] * centre**2


def _by_feature(**columns: Numbers) -> pd.DataFrame:
    return pd.DataFrame(columns).groupby(level="feature").sum()
