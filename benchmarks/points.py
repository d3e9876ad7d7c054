"""Points against labelled groups and themes, and their coverage and steadiness on real corpora."""

import json
from itertools import product
from math import comb
from pathlib import Path

import pandas as pd

from benchmarks.common import arguments, publish, scratch_home, store
from oprank import Oprank
from oprank.records.choices import PointKind

LEADING = 20
CORPORA = ("eight_apps.csv.gz", "pet_insurance.csv.gz", "steam_2026.csv.gz")
_SMALLEST_GROUP = 5
_EXAMPLES = 5


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--only", choices=["labelled", "corpora"])
    options = parser.parse_args()
    measure = options.data / "labelled" / "measure"
    with scratch_home(options.home), store("points") as oprank:
        if options.only != "corpora":
            publish("Ten problems, F1", pd.Series({"netflix": problems_f1(oprank, options.data)}))
            publish("Groups, adjusted Rand", with_mean(group_agreement(oprank, measure / "groups")))
            publish(
                "Users' points, accuracy", with_mean(theme_accuracy(oprank, measure / "oposum"))
            )
        for name in CORPORA if options.only != "labelled" else ():
            kept = names_kept(oprank, options.data / "corpora" / name)
            publish(f"Of the {LEADING} leading points of {name}, those that keep their names", kept)
            publish("Low-rated reviews covered", low_rated_covered(oprank, name))


def with_mean(figures: dict[str, float]) -> pd.Series[float]:
    return pd.Series(figures | {"mean": sum(figures.values()) / len(figures)})


def complaints(oprank: Oprank, domain: str, subject: str | None = None) -> list[str]:
    """The problems and requests, most reviews first."""
    points = oprank.points(domain=domain, subject=subject, top=None)
    return list(points["point"][points["kind"] != "praise"])


def reviews_by_point(oprank: Oprank, domain: str) -> dict[str, set[str]]:
    made = oprank.export("opinions", domain=domain).groupby("point")["review"].agg(set)
    return {point: made[point] for point in complaints(oprank, domain)}


def problems_f1(oprank: Oprank, data: Path) -> float:
    """Problems and points are paired one to one, the best first, and weighted by size."""
    labels = json.loads((data / "labelled/measure/problems/netflix.json").read_bytes())
    export = pd.read_csv(data / labels["file"])
    oprank.load(data / labels["file"], domain="netflix")
    read = set(export["reviewId"][labels["read"]])
    found = [ids & read for ids in reviews_by_point(oprank, "netflix").values()][:LEADING]
    wanted = [set(export["reviewId"][rows]) for rows in labels["problems"].values()]
    pairs = [
        (2 * len(point & problem) / (len(point) + len(problem)), one, other)
        for (one, point), (other, problem) in product(enumerate(found), enumerate(wanted))
    ]
    total = 0.0
    while pairs:
        score, one, other = max(pairs)
        total += score * len(wanted[other])
        pairs = [pair for pair in pairs if pair[1] != one and pair[2] != other]
    return total / sum(map(len, wanted))


def group_agreement(oprank: Oprank, folder: Path) -> dict[str, float]:
    """A text goes with the largest point that it makes, or stands alone."""
    figures = {}
    for path in sorted(folder.glob("*.jsonl")):
        texts = pd.read_json(path, lines=True)
        texts["is_scored"] = texts.groupby("group")["id"].transform("size") >= _SMALLEST_GROUP
        for kind, some in texts[texts["language"] == "en"].groupby("kind"):
            domain = f"{path.stem} {kind}"
            oprank.load(some[["id", "text", "rating"]], domain=domain, subject=path.stem)
            points = reviews_by_point(oprank, domain)
            point_of = {text: point for point in reversed(points) for text in points[point]}
            scored = some[some["is_scored"]]
            found = scored["id"].map(point_of).fillna(scored["id"])
            figures[domain] = adjusted_rand(pd.DataFrame({"a": scored["group"], "b": found}))
    return figures


def adjusted_rand(groups: pd.DataFrame) -> float:
    both, first, second = (
        sum(comb(size, 2) for size in groups.value_counts(columns))
        for columns in (["a", "b"], ["a"], ["b"])
    )
    by_chance = first * second / comb(len(groups), 2)
    return (both - by_chance) / ((first + second) / 2 - by_chance)


def theme_accuracy(oprank: Oprank, folder: Path) -> dict[str, float]:
    """Each theme is a user's point, from its name and its first five examples."""
    figures = {}
    for path in sorted(folder.glob("*.jsonl")):
        clauses = pd.read_json(path, lines=True)
        test = clauses[clauses["split"] == "test"]
        oprank.load(test[["id", "text"]], domain=path.stem, subject=path.stem)
        themed = (
            clauses.explode("themes").dropna(subset="themes").rename(columns={"themes": "point"})
        )
        examples = themed[themed["split"] == "examples"].groupby("point").head(_EXAMPLES)
        examples = examples[["point", "text"]].rename(columns={"text": "example"})
        oprank.load(examples, kind="points", domain=path.stem)
        opinions = oprank.export("opinions", domain=path.stem)
        wanted = themed.loc[themed["split"] == "test", ["id", "point"]]
        right = wanted.merge(opinions, left_on=["id", "point"], right_on=["review", "point"])
        figures[path.stem] = right["review"].nunique() / wanted["id"].nunique()
    return figures


def names_kept(oprank: Oprank, file: Path) -> pd.Series[int]:
    """When a tenth more reviews are added."""
    reviews = pd.read_csv(file, dtype=str, keep_default_na=False).sample(frac=1, random_state=0)
    kinds: list[PointKind | None] = [None, "problem"]

    def names(kind: PointKind | None, top: int | None) -> set[str]:
        return set(oprank.points(kind=kind, domain=file.name, top=top)["point"])

    oprank.load(reviews[: len(reviews) * 10 // 11], domain=file.name)
    before = {kind: names(kind, LEADING) for kind in kinds}
    oprank.load(reviews, domain=file.name)
    return pd.Series({kind or "any": len(before[kind] & names(kind, None)) for kind in kinds})


def low_rated_covered(oprank: Oprank, domain: str) -> pd.Series[float]:
    reviews = oprank.export("reviews", domain=domain)
    opinions = oprank.export("opinions", domain=domain)
    figures = {}
    for subject, low in reviews[reviews["english"] & (reviews["rating"] <= 2)].groupby("subject"):
        leading = complaints(oprank, domain, str(subject))[:LEADING]
        covered = opinions["review_key"][opinions["point"].isin(leading)]
        figures[subject] = low["key"].isin(covered).mean()
    return pd.Series(figures, dtype=float)


if __name__ == "__main__":
    main()
