"""How much memory the local server is given."""

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oprank.graph.local.memory import Memory, fitting_total, machine_total, memory_for
from oprank.graph.local.server import LocalServer
from oprank.records.errors import InputError
from oprank.records.reporter import Reporter

GB = 10**9


@given(store=st.integers(0, 1_000 * GB), machine=st.integers(GB // 2, 1_000 * GB))
def test_the_server_fits_the_machine_and_has_room_for_its_store_to_grow(store, machine):
    total = fitting_total(store, machine)
    memory = Memory.within(total)
    assert min(memory.heap, memory.page_cache) > GB // 5
    assert memory.heap + memory.page_cache < total <= max(machine // 2, GB)
    assert fitting_total(min(store, 7 * GB), machine) == fitting_total(0, machine) < 3 * GB


def test_a_larger_store_gets_more_where_there_is_more():
    assert fitting_total(60 * GB, 64 * GB) > fitting_total(60 * GB, 16 * GB) > 3 * GB


@pytest.mark.parametrize(
    ("groups", "limits"),
    [
        ("0::/", {"memory.max": "1000"}),
        ("0::/a/b", {"a/b/memory.max": "max", "a/memory.max": "1000", "c/memory.max": "5"}),
        ("5:cpu:/\n4:memory:/docker/a", {"memory/memory.limit_in_bytes": "1000"}),
    ],
)
def test_a_containers_limit_is_the_machines_size(groups, limits, tmp_path):
    assert machine_total(tmp_path) == psutil.virtual_memory().total
    files = {f"sys/fs/cgroup/{name}": limit for name, limit in limits.items()}
    for name, text in (files | {"proc/self/cgroup": groups}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert machine_total(tmp_path) == 1000


@pytest.mark.parametrize("size", ["1.5GB", "1500 mb", "1.5g"])
def test_the_setting_decides(size, monkeypatch, tmp_path):
    monkeypatch.setenv("OPRANK_SERVER_MEMORY", size)
    assert memory_for(tmp_path) == Memory.within(1_500_000_000)


@pytest.mark.parametrize("size", ["lots", "4", "-2GB", "512MB", "900TB", "2 cups", "9" * 400])
def test_a_bad_setting_creates_no_store(size, monkeypatch, tmp_path):
    monkeypatch.setenv("OPRANK_SERVER_MEMORY", size)
    server = LocalServer(home=tmp_path)
    with pytest.raises(InputError, match="OPRANK_SERVER_MEMORY must be a size"):
        server.ensure_running(Reporter())
    assert not server.exists
