"""How often the digest reports a planted surge, and how often it raises a false alarm."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from benchmarks.common import INSURANCE, STEAM, arguments, publish, scratch_home, session, store
from oprank.analysis.digest import Changes, changes_in, window_of
from oprank.names import scope_of
from oprank.points import listed_points
from oprank.records.review import review_number
from oprank.records.verdicts import Mentions
from oprank.selection import Selection

TRIALS, A_WEEK, LAST_DAY = 200, 300, 739_000
BEFORE, AFTER = 0.02, 0.10
# Problems that are chosen by their words, so that what the tagger misses counts against it.
WORDED = {
    "insurance": [
        r"(?:claim|claims) (?:was |were )?denied",
        r"premiums? (?:\w+ ){0,2}increas",
        r"on hold",
    ],
    "steam": [r"crash(?:es|ed|ing)", r"too short", r"(?:very|too|gets) repetitive"],
}
FILES = {"insurance": INSURANCE, "steam": STEAM}


class Corpus:
    def __init__(self, name: str, texts: pd.DataFrame) -> None:
        with session(name) as under:
            selection = Selection.of(under, scope_of(under, None), {})
            points = listed_points(selection)
            self.mentions = selection.mentions([point.name for point in points])
        self.reviews = self.mentions.reviews
        self.praise = [point.name for point in points if point.kind == "praise"]
        self.problems = [point.name for point in points if point.kind == "problem"]
        by_number = texts.set_axis(texts["key"].map(review_number))["text"]
        self.texts = self.reviews["number"].map(by_number)

    def digest(self, drawn: np.ndarray, days: np.ndarray) -> tuple[Changes, Mentions]:
        """Of some of the reviews, on these days. One may be drawn twice."""
        reviews = self.reviews.loc[drawn].assign(day=days * 1.0).reset_index(names="source")
        places = reviews.reset_index(names="review")[["source", "review", "subject", "day"]]
        made = self.mentions.rows[["review", "point"]].rename(columns={"review": "source"})
        mentions = Mentions(places.merge(made), reviews)
        window = window_of(reviews["day"], None, int(reviews["day"].max()))
        return changes_in(window, mentions, reviews, self.praise), mentions


def main() -> None:
    options = arguments(__doc__).parse_args()
    with scratch_home(options.home):
        for name, file in FILES.items():
            with store(name) as oprank:
                oprank.load(options.data / file)
                corpus = Corpus(name, oprank.export("reviews"))
            publish(f"{name}: surges reported", pd.DataFrame(dict(surges(corpus, WORDED[name]))).T)
            publish(f"{name}: digests with a false alarm", false_alarms(corpus))


def surges(corpus: Corpus, worded: list[str]) -> Iterator[tuple[str, dict[str, float]]]:
    rows, index = corpus.mentions.rows, corpus.reviews.index

    def making(point: str) -> np.ndarray:
        return index.isin(rows["review"][rows["point"] == point])

    problems = {"the ten leading problems": [(making(p), ~making(p)) for p in corpus.problems[:10]]}
    for words in worded:
        has_them = corpus.texts.str.contains(words, case=False).to_numpy()
        made = rows["point"][rows["review"].isin(index[has_them])]
        # Reviews that say the same in other words would raise its share above the planted one.
        problems[words] = [
            (has_them, ~has_them & ~making(made[made.isin(corpus.problems)].mode()[0]))
        ]
    for name, sides in problems.items():
        found = {
            weeks: [is_reported(corpus, sides[n % len(sides)], weeks, n) for n in range(TRIALS)]
            for weeks in (8, 1)
        }
        yield name, {f"after {weeks} weeks": sum(some) / TRIALS for weeks, some in found.items()}


def is_reported(corpus: Corpus, sides: tuple[np.ndarray, ...], weeks: int, seed: int) -> bool:
    """By a new or rising complaint, most of whose recent reviews are the planted ones."""
    random, index = np.random.default_rng(seed), corpus.reviews.index
    days = LAST_DAY - np.arange(A_WEEK * (weeks + 1)) * 7 // A_WEEK
    is_recent = days > LAST_DAY - 7
    is_planted = random.random(len(days)) < np.where(is_recent, AFTER, BEFORE)
    with_it, others = (random.choice(index[side], len(days)) for side in sides)
    changes, mentions = corpus.digest(np.where(is_planted, with_it, others), days)
    risen = changes.points["point"][changes.points["change"] != "falling"]
    rows = mentions.rows[mentions.rows["point"].isin(set(risen) - set(corpus.praise))]
    rows = rows[is_recent[rows["review"]]]
    return bool(
        (pd.Series(is_planted[rows["review"]]).groupby(rows["point"].array).mean() > 0.5).any()
    )


def false_alarms(corpus: Corpus) -> pd.Series[float]:
    """Any row, or a change of the ratings, with the real dates dealt out at random."""
    reviews, shares = corpus.reviews.dropna(subset="day"), {}
    largest = reviews["subject"].value_counts().index[:10]
    for name in ("the whole corpus", "one subject", f"{A_WEEK} a week"):
        alarms = []
        for seed in range(TRIALS):
            random = np.random.default_rng(seed)
            some = reviews[reviews["subject"] == largest[seed % 10]] if "one" in name else reviews
            days = some["day"].to_numpy()
            if "week" in name:
                days = LAST_DAY - np.arange(9 * A_WEEK) * 7 // A_WEEK
            changes, _ = corpus.digest(random.permutation(some.index)[: len(days)], days)
            alarms.append(bool(len(changes.points) or changes.low_ratings))
        shares[name] = float(np.mean(alarms))
    return pd.Series(shares)


if __name__ == "__main__":
    main()
