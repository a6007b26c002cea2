import os
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.rig import NoChromium, chromium, serve, settle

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


@pytest.fixture
def open_page(browser, server):
    """Open a path as a new visitor. A script error or a request to another host fails the test."""
    contexts, faults = [], []

    def open_page(path, **options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1366, "height": 768}, **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        local = ("http://localhost:", "blob:", "data:")
        page.on("request", lambda request: request.url.startswith(local) or faults.append(request.url))
        page.goto(path if path.startswith("http") else server + path)
        settle(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
