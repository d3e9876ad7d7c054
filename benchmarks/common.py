"""Arguments, scratch stores and output, for every benchmark."""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import pandas as pd

from oprank import Oprank
from oprank.session import Session

STEAM = "corpora/steam_games.jsonl.gz"
FRIENDS = "corpora/steam_friends.csv.gz"
INSTRUMENTS = "corpora/musical_instruments.csv.gz"
INSURANCE = "corpora/pet_insurance.csv.gz"
COMMAND = [sys.executable, "-m", "oprank.cli"]


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the data folder; see docs/benchmarks.md")
    parser.add_argument("--home", type=Path, help="keep the stores here, and reuse them")
    return parser


@contextmanager
def scratch_home(kept: Path | None) -> Iterator[Path]:
    """Points oprank, here and in subprocesses, away from the user's own stores."""
    with tempfile.TemporaryDirectory() as temporary:
        for name in [name for name in os.environ if name.startswith("NEO4J_")]:
            del os.environ[name]
        home = kept or Path(temporary)
        os.environ["OPRANK_HOME"] = str(home)
        yield home


@contextmanager
def store(name: str) -> Iterator[Oprank]:
    """A running store, whose server stops afterwards."""
    with Oprank(name) as oprank:
        oprank.db_start()
        try:
            yield oprank
        finally:
            oprank.db_stop()


@contextmanager
def session(name: str) -> Iterator[Session]:
    """For measuring the layers under the API."""
    with closing(Session(name)) as opened:
        yield opened


@contextmanager
def steam_store(data: Path) -> Iterator[Oprank]:
    with store("steam") as oprank:
        oprank.load(data / STEAM)
        oprank.load(data / FRIENDS, kind="friends")
        yield oprank


def seconds(work: Callable[..., object], *args: Any, **options: Any) -> float:
    started = time.perf_counter()
    work(*args, **options)
    return time.perf_counter() - started


def publish(title: str, table: pd.DataFrame | pd.Series[Any]) -> None:
    print(f"\n{title}\n{table.to_string(float_format='{:.3f}'.format)}", flush=True)
