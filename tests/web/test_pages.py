"""The pages and the report, in a real browser."""

import pytest
from flask import Flask
from playwright.sync_api import expect

from oprank import Oprank
from oprank.web import report
from stores import reviews

HOSTILE = "<script>document.title='run'</script><img/src=x onerror=alert(1)>\"'{{7*7}}"
PAGES = [
    "/",
    "/features",
    "/priorities?of=features",
    "/compare?of=features",
    "/trend?of=features",
    "/search?q=combat&user=mira",
    "/feature?feature=combat",
    "/quotes?feature=combat",
]


def authors(page):
    return [line.split(" · ")[0] for line in page.locator(".byline").all_inner_texts()]


def test_a_number_leads_to_its_quotes_and_a_quote_to_its_review(demo, site, page):
    page.goto(site)
    number = page.locator("td.negative a").first
    count = int(number.inner_text())
    number.click()
    expect(page.locator(".quotes > li.negative")).to_have_count(count)
    page.get_by_text("whole review").first.click()
    expect(page.locator(".review").first).to_contain_text(
        page.locator("blockquote").first.inner_text()
    )


def test_search_by_keyboard_with_completion(demo, site, page):
    page.goto(site)
    while page.evaluate("document.activeElement.name") != "q":
        page.keyboard.press("Tab")
    page.keyboard.type("com")
    expect(page.locator("#names-0 option").first).to_have_attribute("value", "combat")
    for key in [*"bat", "Tab", "Tab", "Tab", *"mira", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text("Opinions on “combat” for mira")
    assert authors(page) == list(demo.query("combat", user="mira", top=20)["author"])
    expect(page.locator("mark.target").first).to_have_text("combat")
    expect(page.locator("mark.positive, mark.negative").first).to_be_visible()
    expect(page.locator(".reason").first).to_contain_text("friend")


def test_feedback_changes_the_order_and_edits_change_the_list(oprank, site, page):
    oprank.demo()
    page.goto(f"{site}/search?q=combat&user=newcomer")
    before = authors(page)
    page.get_by_role("button", name="Not useful").first.click()
    expect(page.locator("li:target [aria-pressed=true]")).to_have_text("Not useful")
    assert authors(page)[-1] == before[0]
    place, last = [pair for pair in enumerate(authors(page)) if pair[1] != before[0]][-1]
    page.get_by_role("button", name="Trust author").nth(place).click()
    expect(page.locator("li:target .reason")).to_contain_text("you trust this author")
    assert authors(page)[0] == last

    page.goto(f"{site}/feature?feature=soundtrack")
    page.get_by_label("Merge into").fill("music")
    page.get_by_role("button", name="Merge").click()
    expect(page.locator("h1")).to_have_text("music")
    page.get_by_role("button", name="Hide").click()
    expect(page.get_by_role("button", name="Restore")).to_be_visible()
    assert {"music", "soundtrack"}.isdisjoint(oprank.features(top=None)["feature"])


def test_points_are_edited_and_added_on_their_pages(oprank, site, page):
    oprank.demo()
    first = oprank.points(kind="problem")["point"][0]
    page.goto(site)
    page.get_by_role("link", name=first).click()
    page.get_by_label("New name").fill(HOSTILE)
    page.get_by_role("button", name="Rename").click()
    expect(page.locator("h1")).to_have_text(HOSTILE)
    for path in ("/", "/priorities", "/compare", "/trend?since=2025-06"):
        page.goto(site + path)
        assert HOSTILE in page.locator("main").inner_text(), path
        assert page.locator("img, body script").count() == 0
    page.goto(site)
    page.get_by_label("Name", exact=True).fill("Tunes")
    page.get_by_label("Example 1").fill("the soundtrack")
    page.get_by_role("button", name="Add").click()
    expect(page.get_by_role("link", name="Tunes")).to_be_visible()


def test_a_wrong_name_offers_the_nearest(demo, site, page):
    page.goto(f"{site}/priorities?subject=Ashfal")
    page.get_by_role("link", name="Ashfall Keep").click()
    expect(page.locator("h1")).to_have_text("What to fix first in Ashfall Keep")


def test_pages_fit_a_phone_and_load_nothing_from_elsewhere(demo, site, page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.set_viewport_size({"width": 360, "height": 700})
    for path in [*PAGES, "/rest", "/priorities", "/compare", "/trend"]:
        assert page.goto(site + path).ok
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path
    assert all(url.startswith(site) for url in asked)


def test_an_empty_store_says_what_to_do(oprank, site, page):
    for path in PAGES:
        page.goto(site + path)
        expect(page.locator("pre").first).to_contain_text("oprank load")


def test_hostile_text_stays_text(oprank, site, page, tmp_path):
    text = f"The lid is terrible {HOSTILE}"
    rows = [{"product": name, "text": text} for name in (HOSTILE, "Plain")]
    oprank.load(reviews(*rows, author=HOSTILE, review_title=HOSTILE), domain=HOSTILE)
    oprank.feature_rename("lid", HOSTILE)
    (tmp_path / "report.html").write_text(report(oprank), encoding="utf-8")
    key = oprank.quotes("lid")["review_key"][0]
    paths = [path.replace("combat", "lid") for path in PAGES] + [
        f"/review?key={key}",
        "/rest?kind=praise",
    ]
    for address in [*(site + path for path in paths), (tmp_path / "report.html").as_uri()]:
        page.goto(address)
        assert HOSTILE in page.locator("main").inner_text(), address
        assert page.locator("img, body script").count() == 0


def test_another_site_can_neither_read_nor_change(graph, demo, site, page, hosting):
    other = Flask("other")
    form = f'<form method=post action="{site}/do/feature_hide"><button name=names value=story>Go'
    other.get("/")(lambda: form)
    before = graph.snapshot()
    with hosting(other) as address:
        page.goto(address)
        read = "url => fetch(url).then(answer => answer.text(), () => 'refused')"
        assert page.evaluate(read, f"{site}/api/features") == "refused"
        page.get_by_role("button").click()
        expect(page.locator("h1")).to_have_text("Forbidden")
    assert graph.snapshot() == before


def test_the_report_is_one_file_whose_links_all_lead_somewhere(demo, cli, page, tmp_path):
    file = tmp_path / "report.html"
    assert cli("report", file).code == 0
    assert cli("report", file).code != 0
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(file.as_uri())
    links = page.eval_on_selector_all("main a", "links => links.map(a => a.getAttribute('href'))")
    assert set(links) == {
        f"#{name}"
        for name in page.evaluate("[...document.querySelectorAll('.panel')].map(p => p.id)")
    }
    page.locator("td.negative a").first.click()
    expect(page.locator(".panel:target blockquote").first).to_be_visible()
    assert asked == [file.as_uri()]


def test_the_report_names_authors_only_if_asked(demo):
    assert ("tobias" in report(demo), "tobias" in report(demo, names=True)) == (False, True)


@pytest.fixture
def local_demo():
    with Oprank("browser") as oprank:
        oprank.demo()
        yield oprank
        oprank.db_stop()


def test_neo4j_browser_draws_a_readers_network_from_this_machine_alone(local_demo, page):
    view = local_demo.browse(user="mira")
    answered = []
    page.on("response", lambda response: answered.append(response.url))
    page.set_default_timeout(90_000)
    page.goto(view.url)
    page.get_by_test_id("password").fill(view.password)
    page.get_by_test_id("connect").click()
    page.get_by_text("text-color-external").first.wait_for()
    page.get_by_test_id("editor-Run").first.click()
    reader = page.locator("g.node", has_text="mira").locator("circle.b-outline")
    expect(reader).to_have_attribute("fill", "#1B4F8A", timeout=60_000)
    assert page.locator("g.node").count() > 5
    assert all(url.startswith(("http://127.0.0.1:", "blob:", "data:")) for url in answered)
