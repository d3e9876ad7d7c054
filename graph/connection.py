"""Where a Neo4j server is, and a driver that is known to reach it."""

from __future__ import annotations

import os
import re
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from oprank.records.errors import StoreError

if TYPE_CHECKING:
    import neo4j

OLDEST_SERVER = (5, 26)
_CONNECT_SECONDS = 5
_RETRY_SECONDS = 3


@dataclass(frozen=True)
class Address:
    """A server and how to sign in to it. Without `database`, the user's default one is meant."""

    uri: str
    username: str
    password: str = field(repr=False)
    database: str | None = None


def address_from_environment() -> Address | None:
    """The server that NEO4J_URI and its siblings name, if they name one."""
    uri = os.environ.get("NEO4J_URI", "").strip()
    if not uri:
        return None
    return Address(
        uri=uri,
        username=os.environ.get("NEO4J_USERNAME") or "neo4j",
        password=os.environ.get("NEO4J_PASSWORD", ""),
        database=os.environ.get("NEO4J_DATABASE") or None,
    )


def open_driver(address: Address) -> neo4j.Driver:
    """A driver that has signed in and reached the database. The caller closes it."""
    # The driver imports pandas, which `oprank db status` should not wait for.
    import neo4j

    # Checked before any message quotes the URI.
    if "@" in address.uri:
        raise StoreError(
            "NEO4J_URI must not hold a user or password; set NEO4J_USERNAME and NEO4J_PASSWORD."
        )
    try:
        driver = neo4j.GraphDatabase.driver(
            address.uri,
            auth=(address.username, address.password),
            connection_timeout=_CONNECT_SECONDS,
            connection_acquisition_timeout=_CONNECT_SECONDS,
            max_transaction_retry_time=_RETRY_SECONDS,
            notifications_min_severity=neo4j.NotificationMinimumSeverity.OFF,
            telemetry_disabled=True,
        )
    except (neo4j.exceptions.ConfigurationError, ValueError) as error:
        raise StoreError(
            f"{address.uri!r} is not a Neo4j address. Set NEO4J_URI like bolt://localhost:7687."
        ) from error
    with ExitStack() as on_failure:
        on_failure.callback(driver.close)
        _check_version(_server_agent(driver, address), address.uri)
        on_failure.pop_all()
    return driver


def _server_agent(driver: neo4j.Driver, address: Address) -> str:
    from neo4j import READ_ACCESS, exceptions

    try:
        with driver.session(database=address.database, default_access_mode=READ_ACCESS) as session:
            return session.run("RETURN 1").consume().server.agent
    except exceptions.AuthError as error:
        problem = (
            f"refused the password of {address.username!r}. "
            "Check NEO4J_USERNAME and NEO4J_PASSWORD."
        )
        raise StoreError(f"Neo4j at {address.uri} {problem}") from error
    except exceptions.Neo4jError as error:
        if error.code == "Neo.ClientError.Database.DatabaseNotFound":
            problem = f"has no database called {address.database!r}. Check NEO4J_DATABASE."
        else:
            problem = f"cannot be used: {' '.join(error.message.split())}"
        raise StoreError(f"Neo4j at {address.uri} {problem}") from error
    except (exceptions.DriverError, OSError, ValueError) as error:
        raise StoreError(
            f"Cannot reach Neo4j at {address.uri}. Check that it is running, and NEO4J_URI."
        ) from error


def _check_version(agent: str, uri: str) -> None:
    version = re.search(r"/(\d+)\.(\d+)", agent)
    if version and (int(version[1]), int(version[2])) < OLDEST_SERVER:
        raise StoreError(f"The server at {uri} is {agent}. oprank needs Neo4j 5.26 or later.")
