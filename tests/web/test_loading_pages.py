"""From a dropped file to the answer. The reviews are model-written."""

import io
import tempfile
import time

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from oprank.graph.store import locked
from oprank.web import create_app, report
from stores import reviews

HOSTILE = "<script>document.title='run'</script><img/src=x onerror=alert(1)>\"'{{7*7}}"
TEXTS = ["The lid is flimsy.", "The lid feels flimsy.", "The lid is far too flimsy."]


def upload(name, frame):
    return {"name": name, "mimeType": "text/csv", "buffer": frame.to_csv(index=False).encode()}


def stays_text(page):
    assert page.locator("img, body script").count() == 0
    return HOSTILE in page.locator("main").text_content()


def test_files_are_corrected_and_loaded_and_hostile_text_stays_text(oprank, site, page, tmp_path):
    rows = [{"text": f"{text} {HOSTILE}", "plan": HOSTILE, HOSTILE: "x"} for text in TEXTS]
    first = reviews(*rows, author=HOSTILE, day="01/02/2024", thing=HOSTILE, note="private")
    page.goto(f"{site}/priorities")
    expect(page.get_by_role("button", name="Try it on an example")).to_be_visible()
    second = reviews(*TEXTS[:2], product="Plain", plan="free")
    files = [upload(HOSTILE.replace("/", " ") + ".csv", first), upload("more.csv", second)]
    page.get_by_label("Drop files").set_input_files(files)
    expect(page.get_by_role("alert")).to_contain_text("01/02/2024")
    assert "--" not in page.get_by_role("alert").inner_text()
    assert not Axe().run(page).violations_count

    page.reload()
    page.get_by_label("01/02/03 starts with").first.select_option("day")
    page.get_by_label("thing is read as").select_option("subject")
    page.get_by_label("note is read as").select_option("")
    page.get_by_role("button", name="Read it again").first.click()
    expect(page.locator(".byline").first).to_contain_text("1 Feb 2024")
    assert stays_text(page)
    page.get_by_label("Domain").fill(HOSTILE)
    page.get_by_role("button", name="Load").dblclick()
    page.get_by_role("link", name="See what they say").click(timeout=90_000)
    expect(page.locator(".totals dd").first).to_have_text("5")
    assert set(oprank.subjects()["subject"]) == {HOSTILE, "Plain"}
    assert set(oprank.fields()["field"]) == {"plan", HOSTILE}

    oprank.feature_rename("lid", HOSTILE)
    oprank.point_rename(oprank.points()["point"][0], HOSTILE)
    (tmp_path / "report.html").write_text(report(oprank), encoding="utf-8")
    paths = "/ /points /features /priorities /compare /compare?by=plan /subjects /fields /edits"
    paths += " /search?q=lid /feature?feature=lid /quotes?feature=lid /rest?kind=praise"
    paths += f" /review?key={oprank.quotes('lid', subject=HOSTILE)['review_key'][0]}"
    for address in [*(site + p for p in paths.split()), (tmp_path / "report.html").as_uri()]:
        page.goto(address)
        assert stays_text(page), address
    page.goto(site)
    page.locator(".points th a").first.click()
    expect(page.locator("h1")).to_have_text(HOSTILE)


def test_a_load_is_cancelled_and_resumed_and_no_name_is_a_path(
    graph, oprank, tmp_path, monkeypatch
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    http = create_app(oprank, token="t").test_client()
    http.environ_base["HTTP_AUTHORIZATION"] = "Bearer t"

    def job_after(*steps):
        for step in steps:
            assert http.post(f"/api/{step}", json={}).status_code == 200
        return http.get("/api/loading").json["job"]

    def finished():
        while (job := job_after())["is_running"]:
            time.sleep(0.05)
        return job

    data = reviews(*TEXTS).to_csv(index=False).encode()
    for _ in range(2):
        answer = http.post("/api/upload", data={"files": (io.BytesIO(data), "../../kettles.csv")})
    assert [file["name"] for file in answer.json["files"]] == ["kettles.csv"]
    [kept] = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert kept.parent.stat().st_mode & 0o77 == 0
    for body in ({"file": __file__}, {"files": [__file__]}):
        for name in ("load_choose", "load_start", "load"):
            assert http.post(f"/api/{name}", json=body).status_code in (400, 404)

    # The load waits for another writer, so that it is cancelled before it can end.
    oprank.load(reviews({"user": "ana", "friend": "bo"}), kind="friends")
    with locked(graph.database):
        assert job_after("load_start", "load_start", "load_cancel")["state"] == "cancelling"
        assert "Stopping" in http.get("/load").text
    assert finished()["state"] == "cancelled"
    assert "Resume" in http.get("/load").text
    job_after("load_start")
    assert (finished()["state"], list(oprank.domains()["reviews"])) == ("done", [3])
    assert (oprank.domains().attrs["unfinished"], kept.exists()) == ([], False)
