"""Mining on a real Dask scheduler with two worker processes."""

import os
import signal
from importlib.resources import files

import pytest
from distributed import Client, LocalCluster

from oprank import InputError, Reporter
from oprank.mining import batches

GAMES = str(files("oprank.examples") / "games.csv")


class Killer(Reporter):
    """Kills a worker once the first batch is stored."""

    def __init__(self, pid):
        self.pid = pid

    def progress(self, task, done, total):
        if task == "Mining reviews" and done and self.pid:
            os.kill(self.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
            self.pid = None


def test_a_cluster_gives_the_local_graph_even_if_a_worker_is_killed(graph, oprank, monkeypatch):
    oprank.load(GAMES)
    expected = graph.snapshot()
    monkeypatch.setattr(batches, "_BATCH_REVIEWS", 2)
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster, set_as_default=False) as client:
        killer = Killer(min(client.run(os.getpid).values()))
        for reporter in (Reporter(), killer):
            graph.clear()
            with oprank.reporting_to(reporter):
                oprank.load(GAMES, cluster=cluster.scheduler_address)
            assert graph.snapshot() == expected
    assert killer.pid is None


def test_a_wrong_address_is_explained(oprank):
    with pytest.raises(InputError, match="No Dask scheduler"):
        oprank.load(GAMES, cluster="nonsense://")
