"""What to fix first: the complaints that are common, and that go with lower ratings."""

import pandas as pd

from oprank.analysis.counting import count_by
from oprank.analysis.inference import (
    FALSE_DISCOVERY_RATE,
    difference_within_subjects,
    q_values,
    sums,
)
from oprank.records.verdicts import Verdicts


def priorities(verdicts: Verdicts) -> pd.DataFrame:
    """The features that reviews complain of, the highest `cost` first, then the most complaints.

    `gap` is how many stars lower those reviews rate than the others of their subject. `cost` is
    the complaints times the least that the gap is likely to be, or 0 if the gap may be noise.
    """
    complaints = verdicts.rows[verdicts.rows["sign"] < 0]
    group = sums(complaints["rating"], complaints)
    rating = verdicts.reviews["rating"]
    powers = pd.DataFrame({"count": rating.notna(), "sum": rating, "squares": rating**2})
    ratings = powers.groupby(verdicts.reviews["subject"], observed=False).sum()
    everyone = ratings.reindex(group.index.get_level_values("subject"))
    found = difference_within_subjects(group, everyone.set_axis(group.index))

    table = count_by(verdicts.rows, "feature").assign(
        rated=complaints.groupby("feature", observed=False)["rating"].count(),
        gap=-found["difference"],
        gap_low=-found["high"],
        gap_high=-found["low"],
        q=q_values(found["p"]),
    )
    table["marked"] = (table["q"] < FALSE_DISCOVERY_RATE) & (table["gap"] > 0)
    table["cost"] = (table["negative"] * table["gap_low"]).where(table["marked"], 0.0)
    table = table[table["negative"] > 0].drop(columns=["positive", "neutral"]).reset_index()
    return table.sort_values(["cost", "negative", "feature"], ascending=[False, False, True])
