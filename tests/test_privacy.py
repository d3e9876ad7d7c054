"""After the downloads, nothing reaches for the network or marks the machine."""

import os
import subprocess
import sys

import platformdirs
import pytest

# In a namespace with only loopback, the kernel counts each packet that had nowhere to go.
SCRIPT = r"""
import fcntl, socket, struct, subprocess, sys

def stray_packets():
    lines = [line.split() for line in open("/proc/net/snmp")]
    counts = {(a[0], k): v for a, b in zip(lines[::2], lines[1::2]) for k, v in zip(a, b)}
    return int(counts["Ip:", "OutNoRoutes"]) + int(counts["Udp:", "NoPorts"])

SET_FLAGS, UP = 0x8914, 1
fcntl.ioctl(socket.socket(), SET_FLAGS, struct.pack("16sH14x", b"lo", UP))
for words in (["demo"], ["report", "--top", "1"], ["db", "stop"]):
    command = [sys.executable, "-m", "oprank.cli", "--store", "demo", *words]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
print(stray_packets())
# So that a count of nothing means something: one datagram to a closed port on loopback.
socket.socket(type=socket.SOCK_DGRAM).sendto(b"", ("127.0.0.1", 9))
print(stray_packets())
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs network namespaces")
def test_a_load_sends_nothing_and_writes_no_device_id(demo, tmp_path):
    home, cache = tmp_path / "home", tmp_path / "home" / ".cache"
    cache.mkdir(parents=True)
    (cache / "oprank").symlink_to(platformdirs.user_cache_path("oprank"))
    unset = ("ORT_", "HF_", "XDG_", "CI", "GITHUB_")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(unset)}
    environment |= {"HOME": str(home), "OPRANK_HOME": str(tmp_path / "stores")}
    command = ["unshare", "--map-root-user", "--net", sys.executable, "-c", SCRIPT]
    run = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True)
    assert run.stdout.split() == ["0", "1"], run.stderr
    assert sorted(home.glob("*")) + sorted(home.glob("*/*")) == [cache, cache / "oprank"]
