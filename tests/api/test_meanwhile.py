"""What goes on during a load: readers, feedback, and faults of the network."""

import socket
import threading
from contextlib import suppress

import pytest

from oprank import Oprank, Reporter, StoreError
from oprank.mining import batches
from stores import reviews

FIRST = reviews("The lid is terrible.", "The cover is flimsy.", author="ana", product="Brewmax")
MORE = reviews(
    *({"text": f"The handle is great after {n} days.", "author": f"p{n}"} for n in range(8)),
    product="Brewmax",
)


class When(Reporter):
    """Acts once, in the middle of a load's mining."""

    def __init__(self, act):
        self._act = act

    def progress(self, task, done, total):
        if (task, done) == ("Mining reviews", 4):
            self._act()


class Relay:
    """Passes loopback connections on to the test server, and drops them when told."""

    def __init__(self, address):
        self._target = ("127.0.0.1", int(address.uri.rpartition(":")[2]))
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = []
        self.uri = f"bolt://127.0.0.1:{self._listener.getsockname()[1]}"
        self.is_down = self.loses_a_commits_answer = False
        threading.Thread(target=self._accept, daemon=True).start()

    def drop(self, *, only_the_clients_side=False):
        for each in self._sockets[:: 2 if only_the_clients_side else 1]:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.drop()
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while client := self._listener.accept()[0]:
                if self.is_down:
                    client.close()
                    continue
                server = socket.create_connection(self._target)
                self._sockets += [client, server]
                for pair in ((client, server), (server, client)):
                    pair[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._pass_on, args=pair, daemon=True).start()

    def _pass_on(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65_536):
                # Only the answer to a COMMIT has a bookmark and nothing else.
                if self.loses_a_commits_answer and b"\xb1\x70\xa1\x88bookmark" in data:
                    self.loses_a_commits_answer = False
                    sink.shutdown(socket.SHUT_RDWR)
                sink.sendall(data)


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(batches, "_BATCH_REVIEWS", 4)


@pytest.fixture
def relay(neo4j_address):
    relay = Relay(neo4j_address)
    yield relay
    relay.close()


def in_another_thread(act):
    thread = threading.Thread(target=act, daemon=True)
    thread.start()
    thread.join(60)
    assert not thread.is_alive()


def test_feedback_and_edits_are_saved_while_a_load_holds_the_lock(graph, oprank):
    def give_feedback():
        oprank.trust("dee", "ana", 0.9)
        oprank.judge("dee", "lid", oprank.query("lid")["id"][0], 1)
        oprank.feature_hide("cover")
        reasons.append(oprank.query("lid", user="dee")["reason"][0])

    reasons = []
    oprank.load(FIRST, MORE)
    give_feedback()
    expected = graph.snapshot()
    graph.clear()
    oprank.load(FIRST)
    with oprank.reporting_to(When(lambda: in_another_thread(give_feedback))):
        oprank.load(MORE)
    assert ["you trust this author" in reason for reason in reasons] == [True, True]
    assert graph.snapshot() == expected


def test_an_edit_of_another_domain_is_applied_when_the_load_ends(oprank):
    def hide():
        oprank.feature_hide("cover", domain="kettles")

    oprank.load(FIRST, domain="kettles")
    with oprank.reporting_to(When(lambda: in_another_thread(hide))):
        oprank.load(MORE, domain="others")
    assert list(oprank.features(domain="kettles")["feature"]) == ["lid"]


@pytest.mark.parametrize("fault", ["drop", "half-open", "outage", "lost answer"])
def test_a_load_rides_out_the_network(graph, oprank, relay, neo4j_address, fault):
    def strike():
        relay.loses_a_commits_answer = fault == "lost answer"
        relay.is_down = fault == "outage"
        if fault != "lost answer":
            relay.drop(only_the_clients_side=fault == "half-open")
        # Longer than the driver itself tries.
        threading.Timer(6, setattr, (relay, "is_down", False)).start()

    oprank.load(MORE)
    expected = graph.snapshot()
    graph.clear()
    with Oprank(uri=relay.uri, password=neo4j_address.password, reporter=When(strike)) as remote:
        remote.load(MORE)
    assert not relay.loses_a_commits_answer
    assert graph.snapshot() == expected


def test_a_load_gives_way_to_a_writer_that_came_in_between(oprank, relay, neo4j_address):
    def lose_the_lock():
        relay.drop()
        in_another_thread(lambda: oprank.forget(domain="reviews"))

    remote = Oprank(uri=relay.uri, password=neo4j_address.password, reporter=When(lose_the_lock))
    with remote, pytest.raises(StoreError, match="Another command wrote"):
        remote.load(MORE)
    assert oprank.domains().empty
