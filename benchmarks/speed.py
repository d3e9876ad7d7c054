"""Times every feature on 100 reviews, the instrument corpus and the whole Steam corpus."""

import contextlib
import gzip
import random
import subprocess
import time
from pathlib import Path

import pandas as pd
import psutil

from benchmarks import common
from benchmarks.answers import answer_times
from benchmarks.baselines import measure_baselines
from benchmarks.common import COMMAND, publish, seconds, store
from oprank import Oprank
from oprank.reading.reviews import read_reviews


def main() -> None:
    options = common.arguments(__doc__).parse_args()
    with common.scratch_home(options.home) as home:
        home.mkdir(exist_ok=True)
        files = corpora(options.data, home)
        demo = [*COMMAND, "demo"]
        with store("warm-up") as oprank:
            oprank.demo()
        print(
            f"`oprank demo`: {seconds(subprocess.run, demo, capture_output=True, check=True):.1f} s"
        )
        Oprank("demo").db_stop()

        texts = {name: texts_in(file) for name, file in files.items()}
        baselines = measure_baselines(texts["steam"])
        publish("Baselines on Steam, sentences/s", pd.Series(baselines._asdict()))
        loads, answers = {}, {}
        for name, file in files.items():
            with store(name) as oprank:
                if name == "steam":
                    oprank.load(options.data / common.FRIENDS, kind="friends")
                took, peak = load(oprank, name, file)
                loads[name] = {"reviews": len(texts[name]), "seconds": took, "peak GB": peak}
                loads[name]["again, seconds"] = load(oprank, name, file)[0]
                if name == "steam":
                    loads[name]["100 more, seconds"] = load(oprank, name, files["hundred"])[0]
                if name != "tenth":
                    answers[name] = answer_times(oprank, name, home)
            stored = (home / "stores" / name).glob("data/databases/**/*")
            loads[name]["disk MB"] = sum(path.stat().st_size for path in stored) / 1e6
            publish(name, pd.Series(loads[name]))

    rate = (
        baselines.sentences_a_character * sum(map(len, texts["steam"])) / loads["steam"]["seconds"]
    )
    ratios = {
        "sentences/s": rate,
        "times BERT-base": rate / baselines.bert,
        "share of bare spaCy": rate / baselines.spacy,
        "share of bare spaCy and tagger": rate / baselines.spacy_and_tagger,
        "times the time of a tenth": loads["steam"]["seconds"] / loads["tenth"]["seconds"],
    }
    publish("Loading Steam", pd.Series(ratios))
    publish("Answers, ms", pd.DataFrame(answers).round().astype(int))


def corpora(data: Path, folder: Path) -> dict[str, Path]:
    """`hundred` is drawn from Steam, and kept out of `steam` to be added afterwards."""
    lines = gzip.decompress((data / common.STEAM).read_bytes()).splitlines(keepends=True)
    order = random.Random(0).sample(range(len(lines)), len(lines))
    parts = {"hundred": order[:100], "tenth": order[100::10], "steam": order[100:]}
    files = {name: folder / f"{name}.jsonl" for name in parts}
    for name, numbers in parts.items():
        files[name].write_bytes(b"".join(lines[number] for number in sorted(numbers)))
    return {"instruments": data / common.INSTRUMENTS} | files


def texts_in(file: Path) -> list[str]:
    return [review.text for reading in read_reviews(file) for review in reading.items]


def load(oprank: Oprank, name: str, file: Path) -> tuple[float, float]:
    """The command's seconds, and the peak of its processes' and the server's resident memory."""
    server = psutil.Process(int(oprank.db_status()["pid"][0]))
    started, peak = time.perf_counter(), 0
    command = psutil.Popen([*COMMAND, "load", file, "--store", name], stdout=subprocess.DEVNULL)
    while command.poll() is None:
        with contextlib.suppress(psutil.NoSuchProcess):
            processes = [server, command, *command.children(recursive=True)]
            peak = max(peak, sum(process.memory_info().rss for process in processes))
        time.sleep(0.2)
    if command.returncode:
        raise SystemExit(f"The load of {file} failed.")
    return time.perf_counter() - started, peak / 1e9


if __name__ == "__main__":
    main()
