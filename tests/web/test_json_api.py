import subprocess
import sys
import threading
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest
from openapi_spec_validator import validate

from oprank import InputError
from oprank.web import create_app, listen
from oprank.web.json_api import READS, WRITES
from stores import refused


@pytest.fixture
def http(client):
    app = create_app(client)
    http = app.test_client()
    http.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {app.config['TOKEN']}"
    return http


def test_a_query_equals_the_python_api(demo, http):
    answer = http.get("/api/query?feature=combat&user=mira&top=3&explain=true").json
    expected = demo.query("combat", user="mira", top=3)
    assert [row["id"] for row in answer["rows"]] == list(expected["id"])
    assert answer["matches"] == expected.attrs["matches"]
    assert "shares" in answer["rows"][0]["factors"]


@pytest.mark.parametrize(
    "path",
    [
        "domains",
        "subjects",
        "features?method=paper",
        "verdicts",
        "priorities",
        "compare?subjects=Ashfall+Keep&subjects=Lantern+Tide",
        "trend",
        "trend?feature=combat",
        "why?feature=combat",
        "quotes?feature=combat&verdict=negative",
        "complete?what=feature&text=co",
        "fields",
        "compare?by=platform&where=version>=1.0&where=platform!=&rating=1-4",
        "export?what=points",
    ],
)
def test_reads(demo, http, path):
    assert http.get(f"/api/{path}").json["rows"]


def test_lists_come_in_pages(demo, http):
    for path in ("points?top=0", "subjects?", "quotes?feature=combat&top=0"):
        rows, address = [], f"/api/{path.removesuffix('top=0')}&limit=2"
        while address:
            answer = http.get(address).json
            rows, address = rows + answer["rows"], answer["next"]
        assert rows == http.get(f"/api/{path}").json["rows"], path


def test_the_description_is_valid_and_has_every_route(http):
    described = http.get("/api/openapi.json").json
    validate(described)
    assert {path.removeprefix("/api/") for path in described["paths"]} == {
        *READS,
        *WRITES,
        "upload",
    }
    asked = {one["name"]: one for one in described["paths"]["/api/quotes"]["get"]["parameters"]}
    assert (asked["feature"]["required"], asked["top"]["schema"]["default"]) == (True, 10)
    assert {"where", "rating", "since", "until", "limit"} <= asked.keys()


@pytest.mark.parametrize(
    ("path", "status", "message"),
    [
        ("why?feature=combot", 404, "Nearest: combat"),
        ("query?feature=combat&top=many", 400, "not a value for top"),
        ("query?feature=combat&since=0000", 400, "Write a date"),
        ("why", 400, "takes feature"),
        ("features?colour=red", 400, "takes domain"),
        ("forget?domain=games", 404, "GET can ask for"),
        ("trust?user=a&author=ines&image=1", 404, "GET can ask for"),
    ],
)
def test_mistakes_are_explained(demo, http, path, status, message):
    answer = http.get(f"/api/{path}")
    assert answer.status_code == status
    assert message in answer.json["error"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://elsewhere.example"},
        {"Origin": "http://localhost:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
        {"Host": "elsewhere.example"},
    ],
)
def test_other_sites_are_refused(graph, demo, http, headers):
    before = graph.snapshot()
    for answer in (
        http.get("/api/features", headers=headers),
        http.get("/", headers=headers),
        http.post("/api/feature_hide", json={"names": "story"}, headers=headers),
        http.post("/do/feature_hide", data={"names": "story"}, headers=headers),
    ):
        assert answer.status_code in (400, 403)
        assert "story" not in answer.text
    assert graph.snapshot() == before


def test_serve_listens_on_loopback(demo, cli):
    command = [sys.executable, "-m", "oprank.cli", "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:")
            assert b"combat" in urlopen(address).read()
            with refused(InputError, "--port"), listen(demo, urlsplit(address).port):
                pass
        finally:
            server.terminate()


@pytest.mark.parametrize(
    "body",
    [
        '{"user": {"a": 1}, "author": "ines", "image": 1}',
        '{"user": "\\ud800", "author": "ines", "image": 1}',
        '{"user": "new", "author": "ines", "image": NaN}',
        "[" * 20_000 + "]" * 20_000,
    ],
    ids=range(4),
)
def test_a_strange_body_is_refused(graph, demo, http, body):
    before = graph.snapshot()
    answer = http.post("/api/trust", data=body, content_type="application/json")
    assert (answer.status_code, bool(answer.json["error"])) == (400, True)
    assert graph.snapshot() == before


def test_without_the_secret_nothing_is_read_or_changed(graph, demo, monkeypatch):
    monkeypatch.setenv("OPRANK_TOKEN", "open-sesame")
    stranger, before = create_app(demo).test_client(), graph.snapshot()
    for headers in ({}, {"Authorization": "Bearer wrong"}, {"Cookie": "oprank-localhost=wrong"}):
        for answer in (
            stranger.get("/?token=wröng", headers=headers),
            stranger.get("/api/features?token=", headers=headers),
            stranger.post("/api/feature_hide", json={"names": "story"}, headers=headers),
            stranger.post("/do/feature_hide", data={"names": "story"}, headers=headers),
        ):
            assert answer.status_code == 403
            assert "story" not in answer.text
    assert graph.snapshot() == before
    assert "open-sesame" not in stranger.get("/search?q=combat&token=open-sesame").text
    assert stranger.get("/api/features").json["rows"]


def test_the_address_given_to_the_browser_works_once(demo):
    with listen(demo) as server:
        threading.Thread(target=server.run, daemon=True).start()
        assert urlopen(server.url_for_one_visit).headers["Set-Cookie"]
        with pytest.raises(HTTPError, match="403"):
            urlopen(server.url_for_one_visit)


def test_writes(graph, demo, http):
    graph.holds_demo = False
    assert http.post("/api/feature_hide", json={"names": ["story", "combat"]}).status_code == 200
    assert {"story", "combat"}.isdisjoint(demo.features()["feature"])
    http.post("/api/trust", json={"user": "newcomer", "author": "kenji", "image": 1})
    assert demo.query("combat", user="newcomer")["author"][0] == "kenji"
