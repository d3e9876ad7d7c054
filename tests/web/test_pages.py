"""The pages, in a real browser."""

import csv

import pytest
from axe_playwright_python.sync_playwright import Axe
from flask import Flask
from playwright.sync_api import expect

from oprank import Oprank

PAGES = [
    "/",
    "/points?kind=praise",
    "/point?point=add+cloud+saves",
    "/features",
    "/feature?feature=combat",
    "/priorities",
    "/compare?of=features",
    "/compare?by=platform",
    "/trend",
    "/search?q=combat&user=mira",
    "/quotes?feature=combat",
    "/rest",
    "/subjects",
    "/fields",
    "/edits",
    "/load",
    "/?subject=nothing",
]


def authors(page):
    return [line.split(" · ")[0] for line in page.locator(".byline").all_inner_texts()]


def press(page, name, place=0):
    """Twice, as many people do."""
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).nth(place).dblclick()
    page.wait_for_load_state()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_the_first_page_answers_and_its_numbers_lead_to_reviews(demo, site, page):
    page.goto(site)
    for words in ("66", "Average rating", "What changed lately", "Requests", "1–2 star reviews"):
        expect(page.locator("main")).to_contain_text(words)
    number = page.locator("td.negative a").first
    count = int(number.inner_text())
    number.click()
    expect(page.locator(".quotes > li.negative")).to_have_count(count)
    expect(page.locator("mark.phrase").first).to_be_visible()
    quote = page.locator("blockquote").first.inner_text()
    page.get_by_text("Whole review").first.click()
    expect(page.locator("#quoted")).to_have_text(quote)
    expect(page.locator("#quoted")).to_be_in_viewport()


def test_search_by_keyboard_with_completion(demo, site, page):
    page.goto(f"{site}/search")
    while page.evaluate("document.activeElement.name") != "q":
        page.keyboard.press("Tab")
    page.keyboard.type("com")
    expect(page.locator("#names-0 option").first).to_have_attribute("value", "combat")
    for key in [*"bat", "Tab", "Tab", *"mira", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text("Opinions on “combat” for mira")
    assert authors(page) == list(demo.query("combat", user="mira", top=20)["author"])
    expect(page.locator("mark.target").first).to_have_text("combat")
    expect(page.locator(".reason").first).to_contain_text("friend")


def test_every_choice_holds_across_links_forms_and_downloads(demo, site, page):
    chosen = {"since": "2024-02-01", "rating": "3", "where": "platform=desktop"}
    page.goto(f"{site}/search?q=combat&orientation=negative")
    page.get_by_label("From").fill(chosen["since"])
    page.get_by_label("Rating").select_option(chosen["rating"])
    page.get_by_label("Field").select_option(chosen["where"])
    page.get_by_role("button", name="Show").click()
    expected = demo.query("combat", orientation="negative", **chosen)
    assert authors(page) == list(expected["author"]) != []

    for view in ("Compare", "Trends", "Features"):
        page.get_by_role("link", name=view, exact=True).click()
        page.get_by_role("button", name="Show").click()
        expect(page.get_by_label("From")).to_have_value(chosen["since"])
        expect(page.locator(".chosen")).to_contain_text(chosen["where"])
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [row["feature"] for row in rows] == list(demo.verdicts(top=None, **chosen)["feature"])

    page.goto(f"{site}/compare?subjects=Tin+Orchard&subjects=Lantern+Tide&of=features")
    page.get_by_role("button", name="Show").click()
    expect(page.locator(".comparison thead b")).to_have_text(["Tin Orchard", "Lantern Tide"])
    page.goto(f"{site}/features")
    page.get_by_role("link", name="Next").click()
    expect(page.locator("tbody th").first).to_have_text(demo.verdicts(top=21)["feature"][20])


def test_part_of_a_name_is_enough_and_a_typo_gets_suggestions(demo, site, page):
    page.goto(f"{site}/priorities?subject=ashfal")
    expect(page.locator("h1")).to_have_text("What to fix first in Ashfall Keep")
    page.goto(f"{site}/priorities?subject=Tin+Orchrad&where=platform%3Dlaptpo")
    expect(page.get_by_label("Subject")).to_have_value("Tin Orchrad")
    page.get_by_role("link", name="Tin Orchard").click()
    page.get_by_role("link", name="laptop", exact=True).click()
    expect(page.locator("h1")).to_have_text("What to fix first in Tin Orchard")


@pytest.mark.parametrize(("width", "scheme"), [(1_200, "light"), (360, "dark")])
def test_pages_fit_are_accessible_and_load_nothing_from_elsewhere(demo, site, page, width, scheme):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.set_viewport_size({"width": width, "height": 700})
    page.emulate_media(color_scheme=scheme)
    for path in PAGES[:: 1 if scheme == "light" else 2]:
        assert page.goto(site + path).status == (404 if "nothing" in path else 200)
        assert page.evaluate("document.documentElement.scrollWidth") == width, path
        found = Axe().run(page)
        assert not found.violations_count, (path, found.generate_report())
    assert all(url.startswith(site) for url in asked)


@pytest.mark.parametrize("scripts", [True, False])
def test_a_double_click_acts_once_and_every_edit_is_undone(graph, demo, site, chromium, scripts):
    """Without scripts, nothing in the browser holds back the second click."""
    before, graph.holds_demo = graph.snapshot(), False
    with chromium.new_context(java_script_enabled=scripts) as context:
        page = context.new_page()
        page.goto(f"{site}/search?q=combat&user=newcomer&token=for-tests")
        first = authors(page)[0]
        press(page, "Not useful")
        expect(page.get_by_role("status")).to_contain_text("moves it down")
        assert authors(page)[-1] == first
        press(page, "Trust author")
        for name in ("Trust author", "Not useful"):
            with page.expect_navigation():
                page.get_by_role("button", name=name, pressed=True).first.dblclick()
        expect(page.locator("[aria-pressed=true]")).to_have_count(0)

        page.goto(f"{site}/point?point=add+cloud+saves")
        press(page, "Not this point")
        expect(page.locator(".quotes > li")).to_have_count(2)
        if scripts:
            press(page, "Undo")
            expect(page.locator(".quotes > li")).to_have_count(3)
        else:
            edit_everything(page, site)
            assert len(demo.edits()) == 11
            page.goto(f"{site}/edits")
            with page.expect_navigation():
                page.get_by_role("button", name="Undo").first.dblclick()
            assert len(demo.edits()) == 10
            demo.undo(*demo.edits()["id"])
    assert graph.snapshot() == before
    graph.holds_demo = True


def edit_everything(page, site):
    page.get_by_text("Correct it").first.click()
    press(page, "It is no opinion")
    for path, into in (("", "add a co-op mode"), ("/feature?feature=soundtrack", "graphics")):
        if path:
            page.goto(site + path)
        page.get_by_label("New name").fill(f"{into} too")
        press(page, "Rename")
        press(page, "Hide from the lists")
        page.get_by_label("Merge into").fill(into)
        press(page, "Merge")
        expect(page.locator("h1")).to_have_text(into)
    page.get_by_label("Not the same thing").select_option("visuals")
    press(page, "Split off")
    page.goto(f"{site}/search?q=too+expensive")
    press(page, "Save as a point")
    page.goto(f"{site}/points")
    page.get_by_label("Name", exact=True).fill("Tunes")
    press(page, "Add")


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


@pytest.fixture
def local_demo(request, graph, demo, oprank_home, worker_id):
    """The tests' own server as a local store. Drawing a reader labels its people."""
    graph.holds_demo = False
    home = request.config.getoption("--keep-server") or oprank_home
    with Oprank(f"pytest-{worker_id}", home=home) as oprank:
        oprank.demo()  # in case the other tests use a container
        yield oprank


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
    assert 5 < page.locator("g.node").count() > page.locator("g.relationship").count() / 2
    colours = page.eval_on_selector_all(
        "circle.b-outline", "all => all.map(c => c.getAttribute('fill'))"
    )
    assert (colours.count("#1B4F8A"), {"#0B7A62", "#FBE3E6"} <= set(colours)) == (1, True)
    assert all(url.startswith(("http://127.0.0.1:", "blob:", "data:")) for url in answered)
