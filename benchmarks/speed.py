"""Times every feature on 100 reviews, the insurance corpus and the whole Steam corpus."""

import gzip
import random
from pathlib import Path

import pandas as pd

from benchmarks import common
from benchmarks.answers import answer_times
from benchmarks.baselines import measure_baselines
from benchmarks.common import publish, store
from benchmarks.processes import disk_megabytes, load
from oprank.reading.reviews import read_reviews

CORPORA = ("hundred", "insurance", "steam")


def main() -> None:
    parser = common.arguments(__doc__)
    parser.add_argument("--only", nargs="+", choices=CORPORA, default=CORPORA)
    options = parser.parse_args()
    with common.scratch_home(options.home) as home:
        home.mkdir(exist_ok=True)
        files = corpora(options.data, home)
        for name in options.only:
            with store(name) as oprank:
                if name == "steam":
                    oprank.load(options.data / common.FRIENDS, kind="friends")
                figures = load(oprank, name, files[name])
                figures["disk MB"] = disk_megabytes(oprank)
                figures["again, seconds"] = load(oprank, name, files[name])["seconds"]
                if name == "steam":
                    figures["100 more, seconds"] = load(oprank, name, files["hundred"])["seconds"]
                    figures |= against_baselines(files[name], figures["seconds"])
                publish(f"Loading {name}", pd.Series(figures))
                publish("Answers, ms", answer_times(oprank, name, home).round().astype(int))


def against_baselines(file: Path, seconds: float) -> dict[str, float]:
    texts = [review.text for reading in read_reviews(file) for review in reading.items]
    baselines = measure_baselines(texts)
    publish("Baselines, sentences/s", pd.Series(baselines._asdict()))
    rate = baselines.sentences_a_character * sum(map(len, texts)) / seconds
    return {"sentences/s": rate, "times BERT-base": rate / baselines.bert}


def corpora(data: Path, folder: Path) -> dict[str, Path]:
    """`hundred` is drawn from Steam, and kept out of `steam` to be added afterwards."""
    lines = gzip.decompress((data / common.STEAM).read_bytes()).splitlines(keepends=True)
    order = random.Random(0).sample(range(len(lines)), len(lines))
    parts = {"hundred": order[:100], "steam": order[100:]}
    files = {name: folder / f"{name}.jsonl" for name in parts}
    for name, numbers in parts.items():
        files[name].write_bytes(b"".join(lines[number] for number in sorted(numbers)))
    return {"insurance": data / common.INSURANCE} | files


if __name__ == "__main__":
    main()
