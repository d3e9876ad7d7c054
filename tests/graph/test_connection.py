import socket
import threading
import traceback
from dataclasses import replace

import pytest

from oprank.graph import connection
from oprank.graph.connection import Address, address_from_environment, check_version, open_driver
from oprank.records.errors import StoreError

SECRET = "open-sesame"


def refusal(address):
    with pytest.raises(StoreError) as caught:
        open_driver(address)
    message = str(caught.value)
    assert "\n" not in message
    assert SECRET not in "".join(traceback.format_exception(caught.value))
    return message


def address_of(own_socket, scheme="bolt"):
    return Address(f"{scheme}://127.0.0.1:{own_socket.getsockname()[1]}", "neo4j", SECRET)


def test_only_a_uri_selects_another_server(monkeypatch):
    monkeypatch.setenv("NEO4J_PASSWORD", SECRET)
    assert address_from_environment() is None
    monkeypatch.setenv("NEO4J_URI", " ")
    assert address_from_environment() is None
    monkeypatch.setenv("NEO4J_URI", "bolt://db.example ")
    assert address_from_environment() == Address("bolt://db.example", "neo4j", SECRET, None)
    monkeypatch.setenv("NEO4J_USERNAME", "ada")
    monkeypatch.setenv("NEO4J_DATABASE", "reviews")
    assert address_from_environment() == Address("bolt://db.example", "ada", SECRET, "reviews")


def test_an_address_does_not_print_its_password():
    assert SECRET not in repr(Address("bolt://db.example", "ada", SECRET))


@pytest.mark.parametrize("database", [None, "neo4j"])
def test_the_driver_answers_without_notifications(neo4j_address, database):
    with open_driver(replace(neo4j_address, database=database)) as driver:
        result = driver.execute_query("MATCH (n:NeverUsed) RETURN count(n) AS found")
    assert result.records[0]["found"] == 0
    assert not any(status.is_notification for status in result.summary.gql_status_objects)


def test_a_wrong_password(neo4j_address):
    assert "refused the password of 'neo4j'" in refusal(replace(neo4j_address, password=SECRET))


def test_a_missing_database(neo4j_address):
    assert "no database called 'absent'" in refusal(replace(neo4j_address, database="absent"))


@pytest.mark.parametrize(
    "uri",
    [
        "",
        "HERE",
        "bolt://",
        "bolt:/HERE",
        "http://HERE",
        "bolt+x://HERE",
        "bolt://[HERE",
        "bolt://HERE0000",
        "bolt://HERE\nmore",
        f"bolt://neo4j:{SECRET}@HERE",
        f"bolt://neo4j:{SECRET}",
    ],
)
def test_a_malformed_uri(uri):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        uri = uri.replace("HERE", f"127.0.0.1:{listener.getsockname()[1]}")
        assert "must look like bolt://" in refusal(Address(uri, "neo4j", SECRET))


@pytest.mark.parametrize("scheme", ["bolt", "neo4j", "bolt+s"])
def test_a_port_where_nothing_listens(scheme):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert "Cannot reach" in refusal(address_of(closed, scheme))


def test_a_port_that_never_answers(monkeypatch):
    monkeypatch.setattr(connection, "_SIGN_IN_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert "Cannot reach" in refusal(address_of(silent))


@pytest.mark.parametrize("greeting", [b"HTTP/1.1 400 Bad Request\r\n", b"SSH-2.0-x\r\n", b"x", b""])
def test_a_port_of_some_other_program(greeting):
    def greet():
        with listener.accept()[0] as client:
            client.recv(100)
            client.sendall(greeting)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=greet, daemon=True).start()
        assert "Bolt port" in refusal(address_of(listener))


@pytest.mark.parametrize(
    ("agent", "too_old"),
    [
        ("Neo4j/4.4.30", True),
        ("Neo4j/5.9.0", True),
        ("Neo4j/5.25.1", True),
        ("Neo4j/5.26.0", False),
        ("Neo4j/5.27-aura", False),
        ("Neo4j/2025.01.0", False),
    ],
)
def test_versions_before_5_26_are_refused(agent, too_old):
    if too_old:
        with pytest.raises(StoreError, match=r"needs Neo4j 5\.26 or later"):
            check_version(agent, "bolt://db.example")
    else:
        assert check_version(agent, "bolt://db.example") is None
