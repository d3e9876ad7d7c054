"""Searches in any words against judged ones, and what naming a reader gains."""

from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.common import arguments, publish, scratch_home, store
from oprank import Oprank

_FEWEST_RELEVANT = 2
_FEWEST_RATINGS, _FEWEST_RATERS, _AUTHORS_SHOWN = 6, 15, 3
_VERDICTS = ("terrible", "poor", "okay", "good", "excellent")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--only", choices=["yelp", "ciaodvd"])
    options = parser.parse_args()
    measure = options.data / "labelled" / "measure"
    with scratch_home(options.home), store("search") as oprank:
        if options.only != "ciaodvd":
            precisions = average_precisions(oprank, measure / "search" / "yelp.jsonl.gz")
            publish("Yelp statements", pd.Series({"queries": len(precisions)}).astype(int))
            publish("Yelp statements", pd.Series({"MAP": np.mean(precisions)}))
        if options.only != "yelp":
            publish("CiaoDVD, gap in stars", with_gain(star_gaps(oprank, measure / "ciaodvd")))


def average_precisions(oprank: Oprank, file: Path) -> list[float]:
    """Each sentence is a review. One that is not returned counts as missed."""
    pairs = pd.read_json(file, lines=True)
    oprank.load(pairs[["subject", "text"]].drop_duplicates(), domain="yelp")
    text_of = oprank.export("reviews", domain="yelp").set_index("key")["text"].map(_squeezed)
    precisions = []
    for (subject, query), judged in pairs.groupby(["subject", "query"]):
        relevant = judged.groupby(judged["text"].map(_squeezed))["relevant"].any()
        if relevant.sum() >= _FEWEST_RELEVANT:
            found = oprank.query(query, domain="yelp", subject=subject, top=None, spans=True)
            hits = found["review_key"].drop_duplicates().map(text_of).map(relevant).dropna()
            ranks = np.flatnonzero(hits.to_numpy(bool)) + 1
            precisions.append((np.arange(1, len(ranks) + 1) / ranks).sum() / relevant.sum())
    return precisions


def _squeezed(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def star_gaps(oprank: Oprank, folder: Path) -> pd.DataFrame:
    """One rating of each reader is left out, and set against the first authors shown to them."""
    ratings = pd.read_csv(folder / "ratings.csv.gz").drop_duplicates(["user", "film"], keep="last")
    friends = "u" + pd.read_csv(folder / "friends.csv.gz").astype(str)
    reviews = pd.DataFrame(
        {
            "author": "u" + ratings["user"].astype(str),
            "subject": "film " + ratings["film"].astype(str),
            "rating": ratings["stars"],
            "date": ratings["date"],
            "text": [f"This film is {_VERDICTS[stars - 1]}." for stars in ratings["stars"]],
        }
    )
    is_eligible = (
        reviews["author"].isin(friends.to_numpy().ravel())
        & (reviews.groupby("author")["rating"].transform("size") >= _FEWEST_RATINGS)
        & (reviews.groupby("subject")["rating"].transform("size") >= _FEWEST_RATERS)
    )
    hidden = reviews[is_eligible].sample(frac=1, random_state=0).drop_duplicates("author")
    oprank.load(reviews.drop(hidden.index), domain="films")
    oprank.load(friends, kind="friends")
    stars = reviews.set_index(["subject", "author"])["rating"].to_dict()

    def gap(film: str, rating: int, user: str | None) -> float:
        found = oprank.query("overall", domain="films", subject=film, user=user)
        authors = found["author"].drop_duplicates()[:_AUTHORS_SHOWN]
        return float(np.mean([abs(stars[film, author] - rating) for author in authors]))

    rows = [
        [gap(review.subject, review.rating, user) for user in (None, review.author)]
        for review in hidden.itertuples()
    ]
    return pd.DataFrame(rows, columns=["without --user", "with"])


def with_gain(figures: pd.DataFrame) -> pd.Series[float]:
    """The two columns' means, and the second's change from the first with its 95% interval."""
    without, named = (figures[column] for column in figures)
    change, error = ((named - without).agg(how) / without.mean() for how in ("mean", "sem"))
    return pd.Series({"readers": len(figures), **figures.mean(), "change": change, "±": 2 * error})


if __name__ == "__main__":
    main()
