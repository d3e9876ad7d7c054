"""How much memory a local server may take.

These are ceilings. The heap and the page cache grow only as they are used, so a new store can be
given the room that a large load will need, and still take little while it is small.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import psutil
from pydantic import ByteSize, TypeAdapter, ValidationError

from oprank.records.errors import InputError

_MB, _GB = 10**6, 10**9
_LEAST = 1 * _GB
# With a load's own processes, this stays within 6 GB.
_USUAL = 2_800 * _MB
_STORE_BYTES_A_BYTE = 3
# Java's classes, compiled code, threads and network buffers.
_JAVAS_OWN = 450 * _MB
_HEAP_SHARE = 0.6
_LARGEST_HEAP = 8 * _GB


@dataclass(frozen=True)
class Memory:
    """In bytes."""

    heap: int
    page_cache: int

    @classmethod
    def within(cls, total: int) -> Self:
        heap = min(int((total - _JAVAS_OWN) * _HEAP_SHARE), _LARGEST_HEAP)
        return cls(heap, total - _JAVAS_OWN - heap)


def memory_for(store: Path) -> Memory:
    return Memory.within(chosen_total() or fitting_total(_size_of(store), machine_total()))


def fitting_total(store: int, machine: int) -> int:
    """For a store and a machine of these sizes. Half of the machine is left for mining."""
    return max(_LEAST, min(max(_USUAL, store // _STORE_BYTES_A_BYTE), machine // 2))


def chosen_total() -> int | None:
    if not (value := os.getenv("OPRANK_SERVER_MEMORY")):
        return None
    most = max(machine_total(), _LEAST)
    with suppress(ValidationError, OverflowError):
        if _LEAST <= (total := int(TypeAdapter(ByteSize).validate_python(value))) <= most:
            return total
    raise InputError(
        f"OPRANK_SERVER_MEMORY must be a size such as 1500MB, from {_LEAST // _GB}GB to this "
        f"machine's {most // _MB}MB, not {value!r}."
    )


def machine_total(root: Path = Path("/")) -> int:
    """Or less, where a container or a service manager limits this process."""
    limits = [psutil.virtual_memory().total]
    for file in _limit_files(root):
        with suppress(OSError, ValueError):  # absent, or "max"
            limits.append(int(file.read_bytes()))
    return min(limits)


def _limit_files(root: Path) -> Iterator[Path]:
    """Of this process's control groups on Linux and of those above them, in either version."""
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text(errors="replace").splitlines():
            group = Path(line.split(":", 2)[-1].lstrip("/"))
            for level in (group, *group.parents):
                yield root / "sys/fs/cgroup" / level / "memory.max"
                yield root / "sys/fs/cgroup/memory" / level / "memory.limit_in_bytes"


def _size_of(store: Path) -> int:
    return sum(file.stat().st_size for file in store.glob("data/databases/**") if file.is_file())
