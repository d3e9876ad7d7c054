"""A small process beside each server that stops it when nobody has used it for a while.

python -m oprank.graph.local.watcher FOLDER PID SECONDS
"""

import base64
import json
import sys
import time
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import psutil

from oprank.graph.local.folder import HOST, USERNAME, Launch, StoreFolder
from oprank.graph.local.process import end, is_alive

_LONGEST_POLL_SECONDS = 10


def watch(folder: StoreFolder, server: psutil.Process, idle_seconds: float) -> None:
    previous: list[int] = []
    while is_alive(server):
        time.sleep(min(idle_seconds / 4, _LONGEST_POLL_SECONDS))
        launch = folder.last_launch()
        if launch is None or launch.pid != server.pid:
            # The folder was deleted or moved, so no command could find this server again.
            end(server)
            return
        current = _connection_numbers(folder, launch)
        # Neo4j numbers connections in order, so a gap is a client that came and went.
        if current and (not previous or current != [max(previous) + 1]):
            folder.last_use_file.touch()
        previous = current or previous
        with folder.lock():
            if time.time() - folder.last_use_file.stat().st_mtime > idle_seconds:
                end(server)


def _connection_numbers(folder: StoreFolder, launch: Launch) -> list[int]:
    """The open connections, this one included; none if the server does not answer."""
    # Over HTTP, because the Bolt driver would keep pandas in this process's memory.
    query = "CALL dbms.listConnections() YIELD connectionId"
    try:
        credentials = base64.b64encode(f"{USERNAME}:{folder.password()}".encode()).decode()
        headers = {"Authorization": f"Basic {credentials}", "Content-Type": "application/json"}
        with closing(HTTPConnection(HOST, launch.http_port, timeout=30)) as http:
            http.request("POST", "/db/system/query/v2", json.dumps({"statement": query}), headers)
            rows = json.load(http.getresponse())["data"]["values"]
    except (OSError, HTTPException, ValueError, KeyError):
        return []
    return [int(name.rpartition("-")[2]) for (name,) in rows]


if __name__ == "__main__":
    path, pid, seconds = sys.argv[1:]
    watch(StoreFolder(Path(path)), psutil.Process(int(pid)), float(seconds))
