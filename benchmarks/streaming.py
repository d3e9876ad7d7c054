"""Memory and time for a dry run and a sample of a large file, made from Steam's. Linux only."""

import gzip
import os
import subprocess
import tempfile
import time
from itertools import count
from pathlib import Path

import orjson
import pandas as pd

from benchmarks.common import COMMAND, STEAM, arguments, publish, scratch_home, store


def write_copies(corpus: Path, path: Path, size: float) -> None:
    """Each copy has its own ids, authors, games and texts, so none is a duplicate."""
    with gzip.open(corpus) as lines:
        records = list(map(orjson.loads, lines))
    with path.open("wb") as file:
        for copy in count(100):
            for record in records:
                author = record["author"]
                varied = record | {
                    "recommendationid": f"{copy}{record['recommendationid']}",
                    "app_name": f"{record['app_name']} {copy}",
                    "author": author | {"steamid": f"{copy}{author['steamid']}"},
                    "review": f"{record['review']} ({copy})",
                }
                size -= file.write(orjson.dumps(varied, option=orjson.OPT_APPEND_NEWLINE))
                if size <= 0:
                    return


def cost_of(*words: str) -> dict[str, float]:
    """Of oprank's own largest process, and not of Neo4j."""
    started = time.perf_counter()
    with subprocess.Popen([*COMMAND, *words]) as command:
        _, status, usage = os.wait4(command.pid, 0)
    if status:
        raise SystemExit("The load failed.")
    return {
        "seconds": time.perf_counter() - started,
        "CPU seconds": usage.ru_utime + usage.ru_stime,
        "peak MB": usage.ru_maxrss / 1000,
    }


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--gigabytes", type=float, default=5)
    parser.add_argument("--sample", type=int, default=5000, help="0 for only the dry run")
    asked = parser.parse_args()
    with scratch_home(asked.home), tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.jsonl")
        write_copies(asked.data / STEAM, path, asked.gigabytes * 1e9)
        rows = {"dry run": cost_of("load", str(path), "--dry-run")}
        if asked.sample:
            with store("large"):
                sample = ("--sample", str(asked.sample))
                rows["sample"] = cost_of("load", str(path), *sample, "--store", "large")
    publish(f"A file of {asked.gigabytes:g} GB", pd.DataFrame(rows).T)


if __name__ == "__main__":
    main()
