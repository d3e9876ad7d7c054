"""Downloads, from a small Maven mirror that the tests run themselves."""

import hashlib
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from oprank.graph.local.download import Jar, fetch, pinned_jars
from oprank.records.errors import DownloadError
from oprank.records.reporter import Reporter

ONE, TWO = "/org/example/one/1.0/one-1.0.jar", "/org/example/two/2.0/two-2.0-linux.jar"
CONTENT = {ONE: b"first" * 9000, TWO: b"second" * 9000}
JARS = [
    Jar(hashlib.sha256(CONTENT[ONE]).hexdigest(), "org.example", "one", "1.0"),
    Jar(hashlib.sha256(CONTENT[TWO]).hexdigest(), "org.example", "two", "2.0", "linux"),
]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path not in self.server.content:
            self.send_error(404)
            return
        self.server.requested.append(self.path)
        self.send_response(200)
        self.send_header("Content-Length", str(len(CONTENT[self.path])))
        self.end_headers()
        self.wfile.write(self.server.content[self.path])

    def log_message(self, *_):
        pass


class Steps(Reporter):
    def __init__(self):
        self.seen = []

    def progress(self, task, done, total):
        self.seen.append((done, total))


@pytest.fixture
def mirror(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.content, server.requested = dict(CONTENT), []
        monkeypatch.setenv("OPRANK_MAVEN_URL", f"http://me:secret@127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def download(tmp_path):
    def run():
        steps = Steps()
        fetch({jar: tmp_path / jar.artifact for jar in JARS}, tmp_path / "staging", steps)
        assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {
            "one": CONTENT[ONE],
            "two": CONTENT[TWO],
        }
        return steps.seen

    return run


def test_jars_are_fetched_once_with_progress(mirror, download):
    assert download() == [(0, 2), (1, 2), (2, 2)]
    assert download() == []
    assert mirror.requested == [ONE, TWO]


@pytest.mark.parametrize(
    ("served", "message"),
    [
        pytest.param(CONTENT[TWO][:20000], "Could not download", id="cut short"),
        pytest.param(CONTENT[TWO].upper(), "does not match its pinned checksum", id="altered"),
    ],
)
def test_a_bad_download_is_not_kept_and_the_next_run_resumes(
    mirror, download, tmp_path, served, message
):
    mirror.content[TWO] = served
    with pytest.raises(DownloadError, match=message):
        download()
    assert not (tmp_path / "two").exists()

    mirror.content[TWO] = CONTENT[TWO]
    download()
    assert mirror.requested == [ONE, TWO, TWO]


def test_a_jar_damaged_in_the_cache_is_fetched_again(mirror, download, tmp_path):
    download()
    (tmp_path / "one").write_bytes(b"")
    download()
    assert mirror.requested == [ONE, TWO, ONE]


def test_a_missing_jar_is_named_but_the_mirrors_password_is_not(mirror, download):
    del mirror.content[TWO]
    with pytest.raises(DownloadError, match=r"two-2\.0-linux\.jar") as caught:
        download()
    assert "secret" not in str(caught.value)


def test_every_pinned_jar_has_a_checksum_and_a_file_of_its_own():
    jars = pinned_jars()
    assert all(re.fullmatch(r"[0-9a-f]{64}", jar.sha256) for jar in jars)
    assert len({jar.filename for jar in jars}) == len(jars) > 200
