"""The real site in a real Chromium."""

import os
import shutil
import threading
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

from tests.web.desk import PASSWORD, make_dm

# Without these, Chromium calls home at every start.
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
PATIENCE_MS = 30_000


@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("The browser tests need chromium on PATH.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def address(browser, site, service):
    server = make_server("127.0.0.1", 0, site, threaded=True)
    service.config = replace(service.config, public_url=f"http://127.0.0.1:{server.port}")
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    yield service.config.public_url
    server.shutdown()


@pytest.fixture
def visit(browser, address):
    """Opens a page as a new person. A script error, a blocked resource or another host fails the test."""
    contexts, faults = [], []

    def open_page(path, **device):
        permissions = ["clipboard-read", "clipboard-write"]
        contexts.append(browser.new_context(base_url=address, permissions=permissions, **device))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def dm_page(visit, service):
    make_dm(service)
    page = visit("/")
    page.get_by_label("Name").fill("Hoshi")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Fights", exact=True)).to_be_visible()
    return page
