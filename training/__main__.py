"""Train the opinion tagger and its vector head, then write their weights and calibration."""

import argparse
import json
import logging
import os
from pathlib import Path

import numpy as np

from oprank.mining.review.tagger.base import fetch_base_model
from oprank.mining.review.tagger.weights import apply_difference, save_difference
from training.export import export


def main() -> None:
    package = Path(__file__).parents[1] / "mining" / "review" / "tagger"
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder; see docs/benchmarks.md")
    parser.add_argument("work", type=Path, help="keeps each stage's result, to go on from there")
    parser.add_argument("--out", type=Path, default=package, help="default: the package")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("training").setLevel(logging.INFO)
    # Each shape of batch compiles its own kernels, and by default few are kept.
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "65536")
    from training.mix import Mix
    from training.student import finish_tagger, read_lessons, train_tagger
    from training.vectors import train_head

    for folder in (options.work, options.out):
        folder.mkdir(parents=True, exist_ok=True)
    stages = ("lessons.pt", "taught.npz", "trained.npz", "head.npz")
    lessons, taught, trained, head = (options.work / name for name in stages)
    sets, corpora = options.data / "labelled" / "train", options.data / "corpora"
    base = fetch_base_model()
    if not trained.exists():
        mix = Mix(sets, corpora)
        if not taught.exists():
            save_difference(taught, train_tagger(base, mix, lessons, options.seed), base.tensors)
        tagger = apply_difference(taught, base.tensors)
        save_difference(
            trained, finish_tagger(base, tagger, mix, lessons, options.seed), base.tensors
        )
    if not head.exists():
        texts = [example.text for example, _ in read_lessons(lessons)]
        tagger = apply_difference(trained, base.tensors)
        tensors = train_head(base, tagger, texts, Mix(sets, corpora).points(), options.seed)
        np.savez(head, allow_pickle=False, **{n: t.astype(np.float16) for n, t in tensors.items()})
    print(json.dumps(export([trained, head], base, sets, corpora, options.out), indent=2))


if __name__ == "__main__":
    main()
