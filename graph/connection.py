"""Where a Neo4j server is, and a driver that is known to reach it."""

import os
import re
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from oprank.records.errors import StoreError

if TYPE_CHECKING:
    import neo4j

_OLDEST_SERVER = (5, 26)
_CONNECT_SECONDS = 5
_SIGN_IN_SECONDS = 8
_RETRY_SECONDS = 3
_HALTED = re.compile("needs to be restarted|not currently available")


class HaltedError(StoreError):
    """After a failed write or start, as on a full disk, Neo4j refuses work until restarted."""


class RefusedPasswordError(StoreError):
    """The server does not accept this user and password."""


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

    try:
        _check_uri(address.uri)
        driver = neo4j.GraphDatabase.driver(
            address.uri,
            auth=(address.username, address.password),
            connection_timeout=_CONNECT_SECONDS,
            max_transaction_retry_time=_RETRY_SECONDS,
            notifications_min_severity=neo4j.NotificationMinimumSeverity.OFF,
            telemetry_disabled=True,
        )
    except neo4j.exceptions.ConfigurationError, ValueError:
        # Neither the URI nor the cause is shown: a password may have been typed into it.
        raise StoreError(
            "NEO4J_URI must look like bolt://localhost:7687 or neo4j+s://host. "
            "The user and password go in NEO4J_USERNAME and NEO4J_PASSWORD."
        ) from None
    with ExitStack() as on_failure:
        on_failure.callback(driver.close)
        check_version(_server_agent(driver, address), address.uri)
        on_failure.pop_all()
    return driver


def check_version(agent: str, uri: str) -> None:
    """Refuse a server whose agent string, such as "Neo4j/5.20.0", says that it is too old."""
    version = re.search(r"/(\d+)\.(\d+)", agent)
    if version and (int(version[1]), int(version[2])) < _OLDEST_SERVER:
        raise StoreError(f"The server at {uri} is {agent}. oprank needs Neo4j 5.26 or later.")


def _check_uri(uri: str) -> None:
    """The driver alone would take an HTTP address, or guess at a missing host."""
    parts = urlsplit(uri)
    is_bolt = parts.scheme.partition("+")[0] in ("bolt", "neo4j")
    if not is_bolt or not parts.hostname or parts.port == 0 or re.search(r"[@\s]", uri):
        raise ValueError("not a Bolt address")


def _server_agent(driver: neo4j.Driver, address: Address) -> str:
    from neo4j import READ_ACCESS, exceptions

    server = f"Neo4j at {address.uri}"
    try:
        with driver.session(
            database=address.database,
            default_access_mode=READ_ACCESS,
            connection_acquisition_timeout=_SIGN_IN_SECONDS,
        ) as session:
            return session.run("RETURN 1").consume().server.agent
    except exceptions.AuthError as error:
        raise RefusedPasswordError(
            f"{server} refused the password of {address.username!r}. "
            "Check NEO4J_USERNAME and NEO4J_PASSWORD."
        ) from error
    except exceptions.Neo4jError as error:
        if error.code == "Neo.ClientError.Database.DatabaseNotFound":
            problem = f"has no database called {address.database!r}. Check NEO4J_DATABASE."
        else:
            problem = f"cannot be used: {' '.join(error.message.split())}"
        kind = HaltedError if _HALTED.search(problem) else StoreError
        raise kind(f"{server} {problem}") from error
    except exceptions.ConfigurationError as error:
        # An unknown protocol, or a Neo4j so old that it cannot turn notifications off.
        raise StoreError(
            f"{address.uri} is not the Bolt port of Neo4j 5.26 or later. Check NEO4J_URI."
        ) from error
    except (exceptions.DriverError, OSError, ValueError) as error:
        raise StoreError(
            f"Cannot reach {server}. Check that it is running, and that NEO4J_URI names its "
            "Bolt port."
        ) from error
