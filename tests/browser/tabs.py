"""Tabs that serve one test after another. A tab that has compiled Streamlit's scripts opens a page twice as fast."""

from urllib.parse import urlparse

LAPTOP = {"width": 1366, "height": 768}
LOCAL = ("http://localhost:", "blob:", "data:")


class Tab:
    """It notes script errors and requests to other hosts in `faults`."""

    def __init__(self, browser, device):
        self.device, self.faults, self.origins = device, [], set()
        self.page = browser.new_context(**device).new_page()
        self.devtools = self.page.context.new_cdp_session(self.page)
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("request", self._note)

    def _note(self, request):
        if not request.url.startswith(LOCAL):
            self.faults.append(request.url)
        elif request.is_navigation_request() and request.url.startswith("http"):
            self.origins.add(f"http://{urlparse(request.url).netloc}")

    def forget_visitor(self):
        """Drop all but the browser's caches."""
        self.page.goto("about:blank")
        self.page.mouse.up()
        self.page.mouse.move(0, 0)
        self.page.context.clear_cookies()
        self.devtools.send("Page.resetNavigationHistory")
        while self.origins:
            stored = {"origin": self.origins.pop(), "storageTypes": "local_storage,indexeddb"}
            self.devtools.send("Storage.clearDataForOrigin", stored)


class Tabs:
    def __init__(self, browser):
        self.browser, self.idle, self.lent = browser, [], []

    def lend(self, viewport=LAPTOP, color_scheme="light", **device):
        """A blank page. `device` takes the other options of Playwright's `new_context`."""
        tab = next((tab for tab in self.idle if tab.device == device), None)
        if tab:
            self.idle.remove(tab)
        else:
            tab = Tab(self.browser, device)
        self.lent.append(tab)
        tab.page.set_viewport_size(viewport)
        tab.page.emulate_media(color_scheme=color_scheme)
        return tab.page

    def take_back(self):
        """Make the lent tabs ready for another test, and return their faults."""
        returned, self.lent = self.lent, []
        faults = [fault for tab in returned for fault in tab.faults]
        for tab in returned:
            if tab.page.is_closed():
                tab.page.context.close()
            else:
                tab.forget_visitor()
                tab.faults.clear()
                self.idle.append(tab)
        return faults
