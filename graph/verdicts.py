"""Each subject's verdicts, packed at load so that an analysis reads no review and no opinion."""

from collections.abc import Iterator, Sequence
from itertools import batched

import numpy as np
import pandas as pd

from oprank.graph.database import Database
from oprank.graph.packing import HUNDREDTHS, keys_of, month_and_rating, pack, table_of, unpack
from oprank.graph.statements import Row, read, read_one, write
from oprank.records.opinion import SIGNS
from oprank.records.verdicts import Verdicts

# Part of the store's format: a row for each review and feature, with the sum of their signs.
_LAYOUT = np.dtype(
    [("feature", "<u8"), ("review", "<u4"), ("sum", "<i2"), ("month", "<i4"), ("rating", "<i2")]
)
_SUBJECTS_A_QUERY = 50


def write_verdicts(database: Database, domain: str) -> None:
    """Count again the subjects that changed."""
    for rows in _count_stale(database, domain):
        write(database, "settle/verdicts_write", domain=domain, rows=rows)


def read_verdicts(
    database: Database, domain: str, subjects: Sequence[str] | None, features: Sequence[str]
) -> Verdicts:
    """Each feature takes in its hyponyms. They come back as categories, in the order given."""
    stored = read(database, "analysis/verdicts", domain=domain, subjects=subjects)
    if any(row["verdicts"] is None for row in stored):
        # A change to the domain is under way.
        fresh = {row["subject"]: row for rows in _count_stale(database, domain) for row in rows}
        stored = [fresh.get(row["subject"], row) for row in stored]
        stored = [row for row in stored if row["verdicts"] is not None]
    table, subject = unpack([row["verdicts"] for row in stored], _LAYOUT)
    names, wanted = pd.Index([row["subject"] for row in stored], name="subject"), pd.Index(features)

    family = read_one(database, "read/families", domain=domain, features=list(features))
    members = {"key": keys_of(family["member"]), "feature": wanted.get_indexer(family["feature"])}
    keyed = pd.DataFrame({"key": table["feature"].copy(), "place": np.arange(len(table))})
    joined = keyed.merge(pd.DataFrame(members), on="key")
    place, feature = joined["place"].to_numpy(), joined["feature"].to_numpy()
    review = subject[place] * (int(table["review"].max(initial=0)) + 1) + table["review"][place]
    verdict, distinct = pd.factorize(review * len(wanted) + feature)
    one_of = np.empty(len(distinct), np.intp)
    one_of[verdict] = np.arange(len(verdict))

    facts = month_and_rating(table)
    rows = {
        "subject": pd.Categorical.from_codes(subject[place[one_of]], names),
        "feature": pd.Categorical.from_codes(feature[one_of], wanted),
        "sign": np.sign(np.bincount(verdict, table["sum"][place])).astype(np.int8),
    } | {name: values[place[one_of]] for name, values in facts.items()}
    totals = np.array([row["totals"][:3] for row in stored], float).reshape(-1, 3)
    ratings = pd.DataFrame(totals / HUNDREDTHS ** np.arange(3), names, ["count", "sum", "squares"])
    return Verdicts(pd.DataFrame(rows), ratings, pd.Series(facts["month"]).dropna())


def _count_stale(database: Database, domain: str) -> Iterator[list[Row]]:
    stale = read(database, "settle/verdicts_stale", domain=domain)
    totals = {row["subject"]: row["totals"] for row in stale}
    for subjects in batched(totals, _SUBJECTS_A_QUERY):
        yield [
            {"subject": row["subject"], "verdicts": _pack(row), "totals": totals[row["subject"]]}
            for row in read(
                database, "settle/verdicts_count", domain=domain, subjects=subjects, signs=SIGNS
            )
        ]


def _pack(columns: Row) -> str:
    # Sorted, so that the order of loading leaves no trace.
    reviews, _ = pd.Index(columns["review"]).factorize(sort=True)
    numbers = columns | {"feature": keys_of(columns["feature"]), "review": reviews}
    return pack(np.sort(table_of(_LAYOUT, numbers)))
