"""A real server and a real browser, for the tests, the benchmarks and the README's pictures."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Error, sync_playwright

ROOT = Path(__file__).parents[2]
STREAMLIT = (sys.executable, "-m", "streamlit", "run")
DASHBOARD = (*STREAMLIT, str(ROOT / "dashboard" / "app.py"))
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
UNUSED_FEATURES = [
    # Each new window would spend a second on drawing its own toolbar, which nobody sees.
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
    "WebUIReloadButton",
    # Playwright switches these off too, in a list that ours replaces.
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "ThirdPartyStoragePartitioning",
]


class NoChromium(Exception):
    pass


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serve(command=DASHBOARD, cwd=ROOT, env=None, port=0, rooms=None):
    """Start a server on a free port of localhost, and yield its address and process. Its rooms are kept in the file
    ``rooms``, or in one that goes with it."""
    folder = tempfile.TemporaryDirectory()
    env = {**(env or os.environ), "BELIEF_LAB_ROOMS": str(rooms or Path(folder.name, "rooms.sqlite"))}
    port = port or free_port()
    flags = ["--server.port", str(port), "--server.headless", "true"]
    process = subprocess.Popen([*command, *flags], cwd=cwd, env=env, stdout=subprocess.DEVNULL)
    try:
        for _ in range(3000):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            if process.poll() is not None:
                raise RuntimeError("The server stopped before it listened.")
            time.sleep(0.02)
        yield f"http://localhost:{port}", process
    finally:
        process.kill()
        process.wait()
        folder.cleanup()


@contextmanager
def chromium():
    """The browser named by $CHROMIUM, or else the one on PATH, or else Playwright's own."""
    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    flags = [*QUIET, f"--disable-features={','.join(UNUSED_FEATURES)}"]
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=path, args=flags)
        except Error as error:
            raise NoChromium(
                "Chromium is missing. Install it with your package manager or `playwright install chromium`."
            ) from error
        yield browser
        browser.close()


def settle(page):
    """Wait until Python has answered and every picture is drawn."""
    page.wait_for_selector(".masthead", state="attached", timeout=120_000)
    quiet = """() => document.querySelector('[data-test-script-state=notRunning]')
        && !document.querySelector('.lab[aria-busy], .gate-note.waiting, [data-testid=stSkeleton]')
        && [...document.querySelectorAll('[class*=st-key-live-]')]
            .every((e) => e.querySelector('svg *, .lab input, .lab nav'))"""
    for _ in range(2):
        page.wait_for_function(quiet, timeout=120_000)
        page.wait_for_timeout(120)


def press_at(page, locator, across, down=0.5):
    """Put the mouse down inside an element, at shares of its size."""
    move_to(page, locator, across, down)
    page.mouse.down()


def move_to(page, locator, across, down=0.5):
    box = locator.bounding_box()
    page.mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"], steps=3)


def follow_menu(page, group, title):
    page.get_by_role("button", name=group).click()
    page.get_by_role("menuitem", name=title, exact=True).click()
    page.get_by_role("heading", name=title, exact=True).wait_for()
    settle(page)
