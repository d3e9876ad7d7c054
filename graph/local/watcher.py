"""A small process beside each server that stops it when nobody has used it for a while."""

import argparse
import base64
import json
import sys
import time
from contextlib import closing
from dataclasses import replace
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import psutil

from oprank.graph.local.folder import HOST, USERNAME, Launch, StoreFolder
from oprank.graph.local.lock import turn_at
from oprank.graph.local.process import end, has_argument, is_alive, spawn

_POLLS_PER_DELAY = 10
_LONGEST_SLEEP_SECONDS = 2


def ensure_watched(folder: StoreFolder, launch: Launch, idle_seconds: float) -> Launch:
    """Start a watcher for this server unless it has one. The caller holds the folder's lock."""
    if launch.watcher_pid and has_argument(launch.watcher_pid, folder.watcher_argument):
        return launch
    options = [folder.watcher_argument, f"--pid={launch.pid}", f"--seconds={idle_seconds}"]
    pid = spawn([sys.executable, "-m", __name__, *options], folder.watcher_log)
    launch = replace(launch, watcher_pid=pid)
    folder.record(launch)
    return launch


def watch(folder: StoreFolder, server: psutil.Process, idle_seconds: float) -> None:
    interval = idle_seconds / _POLLS_PER_DELAY
    last_poll = time.time()
    newest = -1
    while is_alive(server):
        time.sleep(min(interval, _LONGEST_SLEEP_SECONDS))
        launch = folder.last_launch()
        if launch is None or launch.pid != server.pid:
            # The folder was deleted or moved, so no command could find this server again.
            end(server)
        elif abs(time.time() - last_poll) >= interval:
            last_poll = time.time()
            numbers = _connection_numbers(folder, launch)
            # Neo4j numbers connections in order, so a gap is a client that came and went.
            if numbers and numbers != [newest + 1]:
                folder.last_use_file.touch()
            newest = max(numbers, default=newest)
            with turn_at(folder.path):
                if time.time() - folder.last_use_file.stat().st_mtime > idle_seconds:
                    end(server)


def _connection_numbers(folder: StoreFolder, launch: Launch) -> list[int]:
    """The open connections, this one included; none if the server does not answer."""
    # Over HTTP, because the Bolt driver would keep pandas in this process's memory.
    query = "CALL dbms.listConnections() YIELD connectionId"
    body = json.dumps({"statements": [{"statement": query}]})
    try:
        credentials = base64.b64encode(f"{USERNAME}:{folder.password()}".encode()).decode()
        headers = {"Authorization": f"Basic {credentials}", "Content-Type": "application/json"}
        with closing(HTTPConnection(HOST, launch.http_port, timeout=30)) as http:
            http.request("POST", "/db/system/tx/commit", body, headers)
            rows = json.load(http.getresponse())["results"][0]["data"]
    except OSError, HTTPException, ValueError, LookupError:
        return []
    return [int(row["row"][0].rpartition("-")[2]) for row in rows]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--watch", type=Path, required=True, help="the store's folder")
    parser.add_argument("--pid", type=int, required=True)
    parser.add_argument("--seconds", type=float, required=True)
    options = parser.parse_args()
    watch(StoreFolder(options.watch), psutil.Process(options.pid), options.seconds)


if __name__ == "__main__":
    main()
