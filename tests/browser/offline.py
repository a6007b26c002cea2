"""Chromium, Firefox and WebKit, behind the few gestures that the tests of exported files and old browsers need."""

import base64
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager

import requests
from marionette_driver.marionette import Marionette

from tests.browser.rig import free_port

_PLACE = """const element = document.querySelector(selector);
element.scrollIntoView({block: "nearest"});
const box = element.getBoundingClientRect();
return [Math.round(box.x + across * box.width), Math.round(box.y + down * box.height)];"""


def _wait_until(holds, complaint):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline, complaint
        time.sleep(0.05)


class Offline:
    def open(self, file):
        self.go(file.as_uri())
        self.wait_for(".picture svg *")

    def wait_for(self, selector, text=""):
        holds = "return [...document.querySelectorAll(selector)].some((e) => e.textContent.includes(text))"
        _wait_until(lambda: self.run(holds, selector=selector, text=text), f"No {selector} came with {text!r}.")

    def wait_for_paint(self):
        """A slider is drawn at the next frame, which a screenshot does not wait for."""
        self.run("""const marks = document.documentElement.dataset;
            delete marks.painted;
            requestAnimationFrame(() => requestAnimationFrame(() => { marks.painted = ""; }));""")
        self.wait_for("[data-painted]")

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
        self.driver.actions.release()  # or Marionette takes the next click, anywhere, for the second of a double click

    def screenshot(self):
        return self.driver.screenshot(format="binary", full=False)


class WebKit(Offline):
    """WebKitGTK, over the W3C's WebDriver protocol."""

    def __init__(self, address):
        self.address = f"{address}/session"
        self.address += "/" + self.ask("", capabilities={})["sessionId"]

    def ask(self, command, method="POST", **body):
        reply = requests.request(method, self.address + command, json=body or None, timeout=120)
        assert reply.ok, reply.text
        return reply.json()["value"]

    def go(self, url):
        self.ask("/url", url=url)

    def run(self, body, **values):
        return self.ask("/execute/sync", script=f"const {{{', '.join(values)}}} = arguments[0]; {body}", args=[values])

    def trace(self, points):
        first, *others = ({"type": "pointerMove", "x": x, "y": y} for x, y in points)
        steps = [first, {"type": "pointerDown", "button": 0}, *others, {"type": "pointerUp", "button": 0}]
        self.ask("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def screenshot(self):
        return base64.b64decode(self.ask("/screenshot", "GET"))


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


@contextmanager
def webkit(driver):
    """It has no headless mode, so it gets a virtual screen."""
    port = free_port()
    command = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1000x24", driver, f"--port={port}"]
    process = subprocess.Popen(command, start_new_session=True)

    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        _wait_until(listens, "WebKit's driver did not start.")
        browser = WebKit(f"http://127.0.0.1:{port}")
        browser.ask("/window/rect", width=1366, height=900)
        yield browser
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()
