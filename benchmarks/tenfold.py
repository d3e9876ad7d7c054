"""Times every feature on a store of 700,000 reviews: Steam's, ten times over.

Each copy has its own ids, subjects and authors. Its findings are replayed, not mined again.
"""

import gzip
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import orjson
import pandas as pd
import psutil

from benchmarks import common
from benchmarks.answers import answer_times, median_seconds
from benchmarks.common import publish, store
from benchmarks.processes import disk_megabytes, load, watching
from benchmarks.replay import recording, replaying
from oprank import Oprank

COPIES = 10


def main() -> None:
    options = common.arguments(__doc__).parse_args()
    with common.scratch_home(options.home) as home:
        home.mkdir(exist_ok=True)
        steam, findings = options.data / common.STEAM, home / "findings"
        if not findings.exists():
            with store("recorded") as oprank, recording(findings):
                oprank.load(steam)
        with (home / "large.jsonl").open("wb") as file:
            file.writelines(line for copy in range(COPIES) for line in copied(steam, copy))
        more = [*copied(steam, 0, as_copy=COPIES)][::700]
        (home / "more.jsonl").write_bytes(b"".join(more))

        with store("large") as oprank:
            with watching(oprank, psutil.Process()) as figures, replaying(findings):
                oprank.load(home / "large.jsonl", domain="large")
            oprank.load(options.data / common.FRIENDS, kind="friends")
            publish("Loading, without mining", pd.Series(figures | {"MB": disk_megabytes(oprank)}))
            added = load(oprank, "large", home / "more.jsonl", "--domain", "large")
            publish(f"Adding {len(more)}", pd.Series(added))
            with watching(oprank, psutil.Process()) as figures:
                publish("One subject, ms", one_subject(oprank).round().astype(int))
                publish("Answers, ms", answer_times(oprank, "large", home).round().astype(int))
            publish("While answering", pd.Series(figures))


def copied(steam: Path, copy: int, as_copy: int | None = None) -> Iterator[bytes]:
    """The first copy keeps its names, so that the friends apply. `as_copy` gives other authors."""
    own = copy if as_copy is None else as_copy
    with gzip.open(steam) as lines:
        for review in map(orjson.loads, lines):
            review["recommendationid"] += f"{own:02}" * bool(own)
            review["author"]["steamid"] += f"{own:02}" * bool(own)
            review["app_name"] += f" (copy {copy})" * bool(copy)
            yield orjson.dumps(review) + b"\n"


def one_subject(oprank: Oprank) -> pd.Series[float]:
    """The most reviewed, for one of its authors."""
    subject = oprank.subjects()["subject"][0]
    user = oprank.export("reviews", subject=subject)["author"][0]
    feature = oprank.features(subject=subject)["feature"][0]
    lists: list[Any] = [oprank.points, oprank.features, oprank.priorities, oprank.trend]
    work = {one.__name__: partial(one, subject=subject) for one in (*lists, oprank.digest)}
    work["quotes"] = partial(oprank.quotes, feature, subject=subject)
    for words in (feature, "overall", "too hard for me", None):
        work[f"query {words}"] = partial(oprank.query, words, subject=subject, user=user)
    return 1000 * pd.Series({name: median_seconds(step) for name, step in work.items()})


if __name__ == "__main__":
    main()
