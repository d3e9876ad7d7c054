"""Kills loads at random moments, resumes them, and compares the graph with an undisturbed one."""

import gzip
import random
import signal
import subprocess
import sys
from collections import Counter
from itertools import islice

import pandas as pd
import psutil

from benchmarks.common import COMMAND, STEAM, arguments, publish, scratch_home, seconds, store
from oprank import Oprank, StoreError
from tests.stores import Listener, local_graph

REVIEWS = 600
FAULTS = ("Ctrl-C", "kill -9 of oprank", "kill -9 of the server")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    # In the background, the loads would otherwise inherit a deafness to Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    chance = random.Random(options.seed)
    with scratch_home(options.home) as home, store("faults") as oprank:
        file = home / "reviews.jsonl"
        with gzip.open(options.data / STEAM) as lines:
            file.write_bytes(b"".join(islice(lines, REVIEWS)))
        load = [*COMMAND, "load", str(file), "--store", "faults"]
        for _ in range(2):  # the first run also warms the server
            local_graph("faults").clear()
            duration = seconds(subprocess.run, load, capture_output=True, check=True)
        whole, features = local_graph("faults").snapshot(), oprank.features()

        counts = Counter({"graphs that differ": 0, "wrong answers": 0, "tracebacks": 0})
        while sum(counts[fault] for fault in FAULTS) < options.kills:
            local_graph("faults").clear()
            while True:
                is_calm = sum(counts[fault] for fault in FAULTS) == options.kills
                command = subprocess.Popen(load, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
                try:
                    command.communicate(timeout=None if is_calm else chance.uniform(1, duration))
                    break
                except subprocess.TimeoutExpired:
                    counts[fault := chance.choice(FAULTS)] += 1
                    print(fault, file=sys.stderr)
                    strike(fault, command, oprank)
                counts["tracebacks"] += b"Traceback" in command.communicate()[1]
                counts["wrong answers"] += not is_honest(oprank, features)
            counts["loads finished"] += 1
            counts["graphs that differ"] += local_graph("faults").snapshot() != whole
    publish("Faults", pd.Series(counts))
    raise SystemExit(counts["graphs that differ"] + counts["wrong answers"] > 0)


def strike(fault: str, command: subprocess.Popen[bytes], oprank: Oprank) -> None:
    if fault == "kill -9 of the server":
        server = psutil.Process(int(oprank.db_status()["pid"][0]))
        server.kill()
        server.wait()
    else:
        command.send_signal(signal.SIGINT if fault == "Ctrl-C" else signal.SIGKILL)


def is_honest(oprank: Oprank, features: pd.DataFrame) -> bool:
    """The store answers as the finished one does, or says that it is empty or unfinished."""
    heard = Listener()
    try:
        with oprank.reporting_to(heard):
            return oprank.features().equals(features) or "unfinished" in " ".join(heard.warnings)
    except StoreError as error:
        return "no reviews yet" in str(error)


if __name__ == "__main__":
    main()
