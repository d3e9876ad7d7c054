"""Features and opinions against public labels, through the API with default settings."""

import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.common import arguments, publish, scratch_home, store
from oprank import Oprank

CUTS = (20, 50, 100)
VALIDATION = {
    "ding2008": ("Linksys Router", "Canon S100", "Diaper Champ"),
    "dmaste": ("Patio_Lawn_and_Garden",),
}

type Products = dict[str, pd.DataFrame]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument(
        "--validation", action="store_true", help="use the subjects that training holds out"
    )
    options = parser.parse_args()
    labelled = options.data / "labelled"
    sparse, dense = (
        (held_out(labelled / "train", source) for source in VALIDATION)
        if options.validation
        else (read_folder(labelled / "measure" / name) for name in ("huliu2004", "dmaste"))
    )
    with scratch_home(options.home), store("accuracy") as oprank:
        for domain, texts in (sparse | dense).items():
            oprank.load(texts[["id", "subject", "text"]], domain=domain)
        figures = pd.concat(
            {domain: feature_figures(oprank, domain, texts) for domain, texts in sparse.items()}
        )
        publish("Features, mean of the products", figures.groupby(level=1, sort=False).mean())
        publish("Features, by product", figures.xs("best", level=1))
        publish("Orientation", orientation_figures(oprank, sparse))
        pairs = {domain: pair_figures(oprank, {domain: texts}) for domain, texts in dense.items()}
        publish("Pairs", pd.DataFrame(pairs | {"all": pair_figures(oprank, dense)}).T)


def read_folder(folder: Path) -> Products:
    return {path.stem: pd.read_json(path, lines=True) for path in sorted(folder.glob("*.jsonl"))}


def held_out(folder: Path, source: str) -> Products:
    texts = pd.read_json(folder / f"{source}.jsonl.gz", lines=True)
    return {subject: texts[texts["subject"] == subject] for subject in VALIDATION[source]}


def labels_of(products: Products) -> pd.DataFrame:
    return pd.DataFrame(
        label | {"review": text}
        for texts in products.values()
        for text, labels in zip(texts["id"], texts["opinions"], strict=True)
        for label in labels
    )


def opinions_of(oprank: Oprank, products: Products) -> pd.DataFrame:
    return pd.concat(oprank.export("opinions", domain=domain) for domain in products)


def comparable(name: str) -> str:
    """Without case, spaces, hyphens or a plural ending. Deliberately not oprank's own rule."""
    return re.sub(r"ies$", "y", re.sub(r"[\s-]", "", name.lower())).removesuffix("s")


def rankings(oprank: Oprank, domain: str) -> dict[str, Iterable[str]]:
    """Each method's list, then the default's features ordered by parts of its score."""
    listed = {
        method: oprank.features(domain=domain, top=None, method=method)
        for method in ("dp", "paper", "best")
    }
    best = oprank.cypher(
        "MATCH (f:Feature {domain: $domain}) WHERE f.score IS NOT NULL RETURN f.name AS name, "
        "f.confidence AS confidence, f.authority AS authority, f.sentences AS sentences "
        "ORDER BY name",
        {"domain": domain},
    ).set_index("name")
    confidence, authority, sentences = (best[name].astype(float) for name in best.columns)
    parts = {
        "confidence alone": confidence,
        "authority alone": authority,
        "frequency alone": sentences,
        "confidence and frequency": confidence * np.log1p(sentences),
        "confidence and authority": confidence * (1 + authority / authority.max() / 4),
    }
    return {method: table["feature"] for method, table in listed.items()} | {
        name: scores.sort_values(ascending=False, kind="stable").index
        for name, scores in parts.items()
    }


def feature_figures(oprank: Oprank, domain: str, texts: pd.DataFrame) -> pd.DataFrame:
    wanted = set(map(comparable, labels_of({domain: texts})["feature"]))
    figures = {}
    for method, ranked in rankings(oprank, domain).items():
        names = list(map(comparable, ranked))
        right = len(wanted.intersection(names))
        figures[method] = {f"P@{n}": len(wanted.intersection(names[:n])) / n for n in CUTS} | {
            "precision": right / len(names),
            "recall": right / len(wanted),
        }
    return pd.DataFrame(figures).T


def orientation_figures(oprank: Oprank, products: Products) -> pd.Series[float]:
    labels, opinions = labels_of(products), opinions_of(oprank, products)
    texts = pd.concat(products.values())["id"]
    unlabelled = texts[~texts.isin(labels["review"])]
    labels = labels[labels["start"].notna() & (labels["orientation"] != "neutral")]
    pairs = labels.reset_index().merge(
        opinions.dropna(subset="start"), on="review", suffixes=("", "_found")
    )
    overlap = (pairs["start"] < pairs["end_found"]) & (pairs["start_found"] < pairs["end"])
    covered = pairs[overlap].sort_values("start_found", kind="stable").drop_duplicates("index")
    right = covered["orientation"] == covered["orientation_found"]
    return pd.Series(
        {
            "labels": len(labels),
            "coverage": len(covered) / len(labels),
            "accuracy": right.mean(),
            "recall of negatives": right[covered["orientation"] == "negative"].mean(),
            "unlabelled sentences given an opinion": unlabelled.isin(opinions["review"]).mean(),
        }
    )


def pair_figures(oprank: Oprank, products: Products) -> dict[str, float]:
    wanted, found = (
        set(table[["review", "start", "end", "orientation"]].dropna().itertuples(index=False))
        for table in (labels_of(products), opinions_of(oprank, products))
    )
    right = len(wanted & found)
    return {
        "labels": len(wanted),
        "precision": right / len(found),
        "recall": right / len(wanted),
        "F1": 2 * right / (len(wanted) + len(found)),
    }


if __name__ == "__main__":
    main()
