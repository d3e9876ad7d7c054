"""Problems, requests and praise against labels, through the API with default settings."""

from pathlib import Path

import pandas as pd

from benchmarks.common import arguments, publish, scratch_home, store
from oprank import Oprank
from training.corpora import FILES, read_corpus
from training.own_labels import KINDS, read_labels


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument(
        "--validation", action="store_true", help="use the sentences that set the thresholds"
    )
    options = parser.parse_args()
    own = own_sentences(options.data / "corpora", "validation" if options.validation else "measure")
    with scratch_home(options.home), store("kinds") as oprank:
        said = kinds_found(oprank, "own", own)
        publish("Model-labelled sentences", figures(own, said))
        by_corpus = {corpus: figures(rows, said) for corpus, rows in own.groupby("subject")}
        publish("By corpus", pd.concat(by_corpus))
        if not options.validation:
            pan = pd.read_json(options.data / "labelled/measure/kinds/pan.jsonl", lines=True)
            publish("Panichella et al.", figures(pan, kinds_found(oprank, "pan", pan)))


def own_sentences(folder: Path, name: str) -> pd.DataFrame:
    """Each as a review of its own, with the rating that its labeller saw."""
    corpora = {corpus: read_corpus(folder, corpus) for corpus in FILES}
    return pd.DataFrame(
        {"id": f"{name}/{place}", "subject": example.subject, "text": example.text}
        | {"rating": review.rating}
        | {kind: any(one.kind == code for one in example.labels) for kind, code in KINDS.items()}
        for place, (review, _, _, example) in enumerate(read_labels(name, corpora))
    )


def kinds_found(oprank: Oprank, domain: str, texts: pd.DataFrame) -> pd.DataFrame:
    oprank.load(texts.drop(columns=list(KINDS), errors="ignore"), domain=domain)
    return oprank.export("opinions", domain=domain)[["review", "kind"]]


def figures(texts: pd.DataFrame, found: pd.DataFrame) -> pd.DataFrame:
    """A text has a kind if any of its opinions has."""
    rows = {}
    for kind in texts.columns.intersection(list(KINDS)):
        wanted, said = texts[kind], texts["id"].isin(found["review"][found["kind"] == kind])
        rows[kind] = {
            "labels": wanted.sum(),
            "precision": wanted[said].mean(),
            "recall": said[wanted].mean(),
            "F1": 2 * (wanted & said).sum() / (wanted.sum() + said.sum()),
        }
    return pd.DataFrame(rows).T


if __name__ == "__main__":
    main()
