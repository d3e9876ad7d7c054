import datetime
import io

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

from oprank.web import report


def test_it_is_one_file_whose_links_all_lead_somewhere(demo, cli, page, tmp_path):
    file = tmp_path / "report.html"
    assert cli("report", file, "--top", "3", "--rating", "1-3").code == 0
    assert cli("report", file).code != 0
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(file.as_uri())
    expect(page.locator(".lead").first).to_contain_text("rated 1-3")
    links = page.eval_on_selector_all("main a", "links => links.map(a => a.hash.slice(1))")
    assert set(links) - {"closed"} == set(
        page.eval_on_selector_all("[id]", "all => all.map(e => e.id)")
    )
    assert not Axe().run(page).violations_count
    page.locator("td.negative a").first.click()
    expect(page.locator(".panel:target blockquote").first).to_be_visible()
    assert asked == [file.as_uri()]


def test_it_prints_whole_on_a4_and_names_authors_only_if_asked(demo, page):
    subjects = list(demo.subjects()["subject"])
    html = report(demo, compare=subjects, top=3)
    assert ("tobias" in html, "tobias" in report(demo, top=3, names=True)) == (False, True)
    page.set_content(html)
    pages = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert {(round(one.mediabox.width), round(one.mediabox.height)) for one in pages} == {
        (595, 842)
    }
    printed = "".join("".join(one.extract_text() for one in pages).split()).replace("ﬁ", "fi")
    first = demo.points(kind="problem")["point"][0]
    sides = printed[printed.index("Subjectssidebyside") : printed.index("Whatpeoplediscuss")]
    assert all("".join(subject.split()) in sides for subject in subjects)
    for words in (
        f"{datetime.date.today():%b %Y}",
        f"{demo.export('reviews')['date'].max():%b %Y}",
        "Average rating in stars",
        *demo.quotes(first, top=3, typical_first=True)["sentence"],
    ):
        assert "".join(words.split()) in printed
