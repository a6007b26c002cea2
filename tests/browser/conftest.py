import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from dashboard import view
from dashboard.lesson_reader import files
from tests.browser import offline
from tests.browser.rig import NoChromium, chromium, serve, settle
from tests.browser.tabs import LAPTOP, Tabs
from tests.own_lesson import EVERY_KIND

expect.set_options(timeout=20_000)  # a busy machine is slow, not wrong


@pytest.fixture(scope="package")
def browser():
    with ExitStack() as stack:
        try:
            started = stack.enter_context(chromium())
        except NoChromium as missing:
            if os.environ.get("CI"):
                raise
            pytest.skip(str(missing))
        yield started


@pytest.fixture(scope="package")
def server(browser):
    with serve() as (address, _):
        yield address


@pytest.fixture(scope="package")
def tabs(browser):
    return Tabs(browser)


@pytest.fixture
def open_page(tabs, server):
    """Open a path as a new visitor. A script error or a request to another host fails the test."""

    def open_page(path, **options):
        page = tabs.lend(**options)
        page.goto(path if path.startswith("http") else server + path)
        settle(page)
        return page

    yield open_page
    assert not tabs.take_back()


@pytest.fixture
def page(browser):
    """A Chromium page with the network off. A script error or any request for more than a file fails the test."""
    context, faults = browser.new_context(viewport=LAPTOP, offline=True), []
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on(
        "request", lambda request: request.url.startswith(("file:", "data:", "blob:")) or faults.append(request.url)
    )
    yield page
    context.close()
    assert not faults


@pytest.fixture
def open_file(browser, tmp_path):
    """Export an address, and open the file with the network off. A script error or a logged error fails the test."""
    contexts, faults = [], []

    def open_file(address, **options):
        path = tmp_path / f"view-{len(contexts)}.html"
        view(address).save(path)
        contexts.append(browser.new_context(**{"viewport": LAPTOP, "offline": True, **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.goto(path.as_uri())
        page.wait_for_selector(".picture svg *", state="attached")
        return page

    yield open_file
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    binary = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    if not binary and not os.environ.get("CI"):
        pytest.skip("Firefox is missing.")
    with offline.firefox(binary, tmp_path_factory.mktemp("firefox")) as started:
        yield started


@pytest.fixture
def own_course(tmp_path, monkeypatch):
    """Exports a course of one lesson."""
    monkeypatch.setattr(files, "_BUILT_IN", tmp_path / "none")
    monkeypatch.setenv(files.FOLDER_VARIABLE, str(tmp_path))
    (tmp_path / "mine.toml").write_text(EVERY_KIND, encoding="utf-8")

    def own_course(step):
        view(f"/lessons?step={step}").save(tmp_path / "course.html")
        return tmp_path / "course.html"

    return own_course
