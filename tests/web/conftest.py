import shutil
import threading
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server

from oprank.web import create_app


@pytest.fixture(scope="package")
def chromium():
    """The machine's own Chromium or Chrome, else the one from `playwright install chromium`."""
    programs = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=next(filter(None, programs), None))
        yield browser
        browser.close()


@pytest.fixture
def page(chromium):
    with chromium.new_context() as context:
        yield context.new_page()


@pytest.fixture
def hosting():
    @contextmanager
    def host(app):
        server = make_server("127.0.0.1", 0, app, threaded=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.port}"
        finally:
            server.shutdown()

    return host


@pytest.fixture
def site(client, hosting, page):
    """The address of the pages for the store that `oprank` or `demo` fills, signed in."""
    with hosting(create_app(client, token="for-tests")) as address:
        page.goto(f"{address}/static/style.css?token=for-tests")
        yield address
