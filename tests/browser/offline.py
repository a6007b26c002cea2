"""Chromium and Firefox with the network off, behind the few gestures that the tests of exported files need."""

import time
from contextlib import contextmanager

from marionette_driver.marionette import Marionette

from tests.browser.rig import free_port

_PLACE = """const element = document.querySelector(selector);
element.scrollIntoView({block: "nearest"});
const box = element.getBoundingClientRect();
return [Math.round(box.x + across * box.width), Math.round(box.y + down * box.height)];"""


class Offline:
    def open(self, file):
        self.go(file.as_uri())
        deadline = time.monotonic() + 30
        while not self.run("return Boolean(document.querySelector('.picture svg *'))"):
            assert time.monotonic() < deadline, "The picture was not drawn."
            time.sleep(0.05)

    def text(self, test_id):
        return self.run("return document.querySelector(selector).textContent", selector=f"[data-testid={test_id}]")

    def value(self, selector):
        return self.run("return document.querySelector(selector).valueAsNumber", selector=selector)

    def drag(self, selector, *stops):
        """Press at the first stop and let go at the last. A stop is (across, down), in shares of the element."""
        self.trace([self.run(_PLACE, selector=selector, across=across, down=down) for across, down in stops])


class Chromium(Offline):
    def __init__(self, page):
        self.page = page
        self.go = page.goto

    def run(self, body, **values):
        return self.page.evaluate(f"({{{', '.join(values)}}}) => {{{body}}}", values)

    def trace(self, points):
        self.page.mouse.move(*points[0])
        self.page.mouse.down()
        for point in points[1:]:
            self.page.mouse.move(*point)
        self.page.mouse.up()


class Firefox(Offline):
    def __init__(self, driver):
        self.driver = driver
        self.go = driver.navigate

    def run(self, body, **values):
        return self.driver.execute_script(f"const {{{', '.join(values)}}} = arguments[0]; {body}", [values])

    def trace(self, points):
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(*points[0]).pointer_down()
        for point in points[1:]:
            mouse.pointer_move(*point)
        mouse.pointer_up().perform()


@contextmanager
def firefox(binary, folder):
    prefs = {"network.dns.disabled": True, "network.captive-portal-service.enabled": False}
    driver = Marionette(bin=binary, port=free_port(), headless=True, prefs=prefs, gecko_log=str(folder / "gecko.log"))
    try:
        driver.start_session()
        driver.set_window_rect(width=1366, height=900)
        yield Firefox(driver)
    finally:
        driver.quit(in_app=False, clean=True)
        driver.cleanup()
