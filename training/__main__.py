"""Train the opinion tagger, then write its weights and calibration."""

import argparse
import json
import logging
import os
from pathlib import Path

from oprank.mining.review.tagger.base import fetch_base_model
from oprank.mining.review.tagger.weights import save_difference
from training.export import export
from training.mix import Mix


def main() -> None:
    package = Path(__file__).parents[1] / "mining" / "review" / "tagger"
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder; see docs/benchmarks.md")
    parser.add_argument(
        "work", type=Path, help="where the trained network is kept, to export again"
    )
    parser.add_argument("--out", type=Path, default=package, help="default: the package")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("training").setLevel(logging.INFO)
    for folder in (options.work, options.out):
        folder.mkdir(parents=True, exist_ok=True)
    base, trained = fetch_base_model(), options.work / "trained.npz"
    sets, corpora = options.data / "labelled" / "train", options.data / "corpora"
    if not trained.exists():
        # Each shape of batch compiles its own kernels, and by default few are kept.
        os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "65536")
        from training.student import train_tagger  # only this needs PyTorch

        learnt = train_tagger(base, Mix(sets, corpora), options.work / "lessons.pt", options.seed)
        save_difference(trained, learnt, base.tensors)
    figures = export(trained, base, sets, corpora, options.out)
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
