import subprocess
import sys

import psutil

PARENT = """
import os, time
from oprank.mining import batches

with batches._on_cores(1) as (executor, _):
    print(executor.submit(os.getpid).result(), flush=True)
    executor.submit(time.sleep, 600).result()
"""


def test_a_busy_worker_does_not_outlive_a_killed_parent():
    with subprocess.Popen([sys.executable, "-c", PARENT], stdout=subprocess.PIPE) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
        # The pipe stays open for as long as the worker, which shares it, lives.
        assert parent.communicate(timeout=60)[0] == b""
    assert worker.wait(timeout=60) is None
