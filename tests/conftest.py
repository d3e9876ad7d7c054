"""A real Neo4j for the tests, and distance from the user's own."""

import os
import secrets
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from oprank.graph.connection import Address
from oprank.graph.local import java
from oprank.graph.local.server import LocalServer
from oprank.records.reporter import Reporter

CONTAINER_IMAGE = "neo4j:5.26-community"

# A run in the background ignores Ctrl-C, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "quick",
    max_examples=50,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption(
        "--neo4j",
        choices=["local", "container"],
        default="local",
        help="test against oprank's own server (default) or one in Docker",
    )
    parser.addoption(
        "--keep-server",
        type=Path,
        metavar="DIR",
        help="keep the local test server in DIR, and leave it running for the next run",
    )


def _with_lasting_plans(configure):
    """Each test that empties the graph would otherwise have every query planned again."""

    def configure_and_add(folder, *ports):
        configure(folder, *ports)
        with (folder.config / "neo4j.conf").open("a") as settings:
            settings.write("dbms.cypher.min_replan_interval=1h\n")

    return configure_and_add


@pytest.fixture(scope="session", autouse=True)
def oprank_home(tmp_path_factory):
    """The session's OPRANK_HOME. Whatever server a test leaves running in it is stopped."""
    home = tmp_path_factory.mktemp("oprank-home")
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("NEO4J_")]:
            patch.delenv(name)
        patch.delenv("OPRANK_IDLE_MINUTES", raising=False)
        patch.setenv("OPRANK_HOME", str(home))
        # These servers do not live long enough to repay Java's optimising compiler.
        patch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1")
        patch.setattr(java, "configure", _with_lasting_plans(java.configure))
        yield home
    for store in home.glob("stores/*"):
        LocalServer(store.name, home).stop()


@pytest.fixture(scope="session")
def neo4j_address(request, oprank_home, worker_id):
    """One server for each worker. It may hold what other tests left."""
    if request.config.getoption("--neo4j") == "local":
        home = request.config.getoption("--keep-server") or oprank_home
        yield LocalServer(f"pytest-{worker_id}", home).ensure_running(Reporter())
        return

    from testcontainers.community.neo4j import Neo4jContainer

    with Neo4jContainer(CONTAINER_IMAGE, password=secrets.token_hex(16)) as container:
        yield Address(container.get_connection_url(), container.username, container.password)
