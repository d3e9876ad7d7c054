"""Which of a subject's reviews make which points, packed so that counting reads no opinion."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from oprank.cypher import statement
from oprank.graph.database import Database
from oprank.graph.packing import keys_of, month_and_rating, numbers_of, pack, table_of, unpack
from oprank.graph.statements import read, read_one, write_rows
from oprank.records.opinion import SIGNS
from oprank.records.points import Grouping, Mentions, Statements

# Part of the store's format: a subject's reviews, a space, and a row for each review and point.
_REVIEWS = np.dtype([("month", "<i4"), ("rating", "<i2")])
_ROWS = np.dtype(
    [("point", "<u8"), ("review", "<u4"), ("sign", "i1"), ("fit", "u1"), ("opinion", "<u8")]
)
_FIT_STEPS = 100


def write_mentions(
    database: Database, domain: str, statements: Statements, grouping: Grouping
) -> None:
    reviews, is_made = statements.reviews, grouping.made >= 0
    made = statements.rows[is_made]
    rows = pd.DataFrame(
        {
            "subject": made["subject"],
            "point": keys_of(point.name for point in grouping.points)[grouping.made[is_made]],
            "review": reviews.groupby("subject").cumcount().to_numpy()[made["review"]],
            "sign": made["orientation"].map(SIGNS).astype(int),
            "fit": (grouping.fit[is_made] * _FIT_STEPS).round().clip(0),
            "opinion": numbers_of(made["id"]),
        }
    )
    keys = ["subject", "point", "review"]
    rows["sign"] = np.sign(rows.groupby(keys)["sign"].transform("sum"))
    rows = rows.sort_values([*keys, "fit"]).drop_duplicates(keys, keep="last")

    def by_subject(frame: pd.DataFrame, layout: np.dtype[np.void]) -> list[str]:
        bounds = frame["subject"].searchsorted(range(1, len(statements.subjects)))
        return [*map(pack, np.split(table_of(layout, frame), bounds))][: len(statements.subjects)]

    reviews = reviews.sort_values("subject", kind="stable")
    packed = map(" ".join, zip(by_subject(reviews, _REVIEWS), by_subject(rows, _ROWS), strict=True))
    stored = read(database, "points/mentions", domain=domain, subjects=None)
    before = {row["subject"]: row["mentions"] for row in stored}
    changed = (
        {"subject": subject, "mentions": mentions}
        for subject, mentions in zip(statements.subjects, packed, strict=True)
        if before[subject] != mentions
    )
    write_rows(database, statement("points/mentions_write"), changed, domain=domain)


def read_mentions(
    database: Database, domain: str, subjects: Sequence[str] | None, points: Sequence[str]
) -> Mentions:
    """Subjects and points come back as categories, the points in the order given."""
    stored = read(database, "points/mentions", domain=domain, subjects=subjects)
    names = pd.Index([row["subject"] for row in stored], name="subject")
    halves = [row["mentions"].partition(" ") for row in stored]
    facts, subject = unpack([half[0] for half in halves], _REVIEWS)
    reviews = pd.DataFrame(
        {"subject": pd.Categorical.from_codes(subject, names), **month_and_rating(facts)}
    )

    table, row_subject = unpack([half[2] for half in halves], _ROWS)
    point = pd.Index(keys_of(points)).get_indexer(pd.Index(table["point"].copy()))
    table, row_subject, point = table[point >= 0], row_subject[point >= 0], point[point >= 0]
    review = np.searchsorted(subject, row_subject) + table["review"]
    rows = reviews.iloc[review].reset_index(names="review")
    rows["point"] = pd.Categorical.from_codes(point, pd.Index(points, dtype=str))
    return Mentions(rows.assign(**{key: table[key] for key in ("sign", "fit", "opinion")}), reviews)


def months_of(database: Database, opinions: Sequence[str]) -> pd.Series[float]:
    """Of each dated review that holds one of these opinions."""
    return pd.Series(np.array(read_one(database, "search/months", ids=opinions)["months"], float))
