"""Mapping the miner over many reviews: here, on every core, or on a Dask cluster."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager, suppress
from itertools import chain, islice

import psutil

from oprank.mining.review.miner import mine
from oprank.records.errors import InputError, OprankError
from oprank.records.opinion import Findings
from oprank.records.review import Review

type Batch = list[Review]

# About two seconds of work: the most that an interrupted load repeats for each worker.
_BATCH_CHARACTERS = 60_000
_BATCH_REVIEWS = 500
# Starting a worker costs as much as mining a batch, and 400 MB.
_BATCHES_PER_WORKER = 2
_MOST_WORKERS = 16
_MOST_IN_FLIGHT_A_WORKER = 3
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"), "1")
_CONNECT_SECONDS = 10


def mine_in_batches(
    reviews: Iterable[Review], seeds: dict[str, int] | None, cluster: str | None = None
) -> Generator[tuple[Batch, list[Findings]]]:
    """Each batch with its findings, with at most a few batches a worker in flight."""
    from loky import cpu_count

    rest = _batches(reviews)
    first = list(islice(rest, _BATCHES_PER_WORKER * min(cpu_count(), _MOST_WORKERS)))
    batches, workers = chain(first, rest), len(first) // _BATCHES_PER_WORKER
    if cluster is None and workers < 2:
        yield from ((batch, mine(batch, seeds)) for batch in batches)
        return

    with _on_cluster(cluster) if cluster else _on_cores(workers) as (executor, slots):
        in_flight: deque[tuple[Batch, Future[list[Findings]]]] = deque()
        for number, batch in enumerate(batches):
            in_flight.append((batch, executor.submit(mine, batch, seeds)))
            # Few at first, which leaves the cores free for a load's first answers.
            if len(in_flight) >= min(slots + number // 4, _MOST_IN_FLIGHT_A_WORKER * slots):
                oldest, future = in_flight.popleft()
                yield oldest, future.result()
        yield from ((batch, future.result()) for batch, future in in_flight)


def _batches(reviews: Iterable[Review]) -> Iterator[Batch]:
    batch: Batch = []
    characters = 0
    for review in reviews:
        batch.append(review)
        characters += len(review.text)
        if characters >= _BATCH_CHARACTERS or len(batch) == _BATCH_REVIEWS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


@contextmanager
def _on_cores(workers: int) -> Iterator[tuple[Executor, int]]:
    # Unlike multiprocessing, loky needs no `__main__` guard in the user's script.
    from loky import ProcessPoolExecutor

    executor = ProcessPoolExecutor(
        workers, initializer=_follow_parent, initargs=(os.getpid(),), env=ONE_THREAD
    )
    try:
        yield executor, workers
    except BrokenExecutor as error:
        raise OprankError(
            "A mining process was killed, perhaps for lack of memory. "
            "Run the same command again to resume."
        ) from error
    finally:
        executor.shutdown(kill_workers=True)


def _follow_parent(pid: int) -> None:
    """Leave Ctrl-C to the parent, and go when it does: if it is killed, it cannot say so."""

    def wait_then_exit() -> None:
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(pid)
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait_then_exit, daemon=True).start()


@contextmanager
def _on_cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError("A cluster needs Dask: install oprank with the extra `dask`.") from error

    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler with workers answers at {address}. Check the address."
        ) from error
    with client:
        yield client.get_executor(pure=False), sum(client.nthreads().values())
