"""Whether files past each limit are refused quickly under a 2 GB cap on memory. Linux only."""

import gzip
import resource
import subprocess
import tempfile
import time
from pathlib import Path

import pandas as pd

from benchmarks.common import COMMAND, publish

CAP = 2 * 2**30
# The opening of each file, a part that repeats, and how many megabytes that comes to.
FILES = {
    "size.csv": (b"text\n", b"The lid is fine. " * 50 + b"\n", 3_000),
    "line.csv": (b"text\n", b"x", 400),
    "quote.csv": (b'id,text\n1,"', b"never closed " * 20 + b"\n", 400),
    "records.csv": (b"text\n", b"ok\n", 400),
    "columns.csv": (b"text", b",a", 5),
    "nesting.json": (b"", b"[", 400),
    "huge.csv": (b"text\n", b"The lid is fine. " * 50 + b"\n", 100_000),
    "blank.jsonl": (b'{"text":"ok"}\n' * 5, b"\n", 400),
    "values.json": (b"[", b"{},", 400),
    "records.jsonl": (b"", b'{"text":"ok"}\n', 400),
    "string.json": (b'[{"text":"', b"x", 400),
}


def main() -> None:
    rows = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, (opening, part, megabytes) in FILES.items():
            path = Path(folder, f"{name}.gz")
            block = gzip.compress(part * (1_000_000 // len(part)))
            path.write_bytes(gzip.compress(opening) + block * megabytes)
            started = time.perf_counter()
            result = subprocess.run(
                [*COMMAND, "load", "--dry-run", path.name],
                cwd=folder,
                capture_output=True,
                text=True,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP)),
            )
            rows[name] = {
                "seconds": time.perf_counter() - started,
                "said": result.stderr[:110].strip(),
            }
    publish("Limits", pd.DataFrame(rows).T)


if __name__ == "__main__":
    main()
