"""Train the opinion tagger, then write its weights and calibration."""

import argparse
import json
import logging
from pathlib import Path

import torch

from oprank.mining.review.tagger.base import fetch_base_model
from training.export import export
from training.mix import Mix
from training.student import train_tagger


def main() -> None:
    package = Path(__file__).parents[1] / "mining" / "review" / "tagger"
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("data", type=Path, help="folder of labelled sets; see the model card")
    parser.add_argument("work", type=Path, help="folder for checkpoints; reuse it to resume")
    parser.add_argument("corpora", type=Path, nargs="+", help="files of unlabelled reviews")
    parser.add_argument("--out", type=Path, default=package, help="default: the package")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()

    logging.basicConfig(format="%(message)s")
    logging.getLogger("training").setLevel(logging.INFO)
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    for folder in (options.work, options.out):
        folder.mkdir(parents=True, exist_ok=True)
    base = fetch_base_model()
    trained = train_tagger(base, Mix(options.data, options.corpora), options.work, options.seed)
    figures = export(trained, base, options.data, options.work, options.out)
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
