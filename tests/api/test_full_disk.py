"""A server that cannot write, as on a full disk."""

import psutil
import pytest

from oprank import Oprank, StoreError
from stores import local_graph, reviews

FIRST = reviews("The lid is terrible.", product="Brewmax")
SECOND = reviews("The handle is great.", product="Brewmax")


def test_a_load_that_cannot_be_written_is_finished_by_running_it_again(graph, oprank):
    oprank.load(FIRST, SECOND, domain="kettles")
    with Oprank("full") as local:
        local.load(FIRST, domain="kettles")
        server = psutil.Process(int(local.db_status()["pid"][0]))
        server.rlimit(psutil.RLIMIT_FSIZE, (0, 0))
        with pytest.raises(StoreError, match="disk is not full"):
            local.load(SECOND, domain="kettles")
        local.load(SECOND, domain="kettles")
        assert local_graph("full").snapshot() == graph.snapshot()
        local.db_stop()
