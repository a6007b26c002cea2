"""The main gestures in the oldest Firefox that we support, and in WebKit, the engine of Safari."""

import io
import json
import os
import re
import shutil

import numpy as np
import pytest
import requests
from PIL import Image
from playwright.sync_api import expect

from dashboard import view
from dashboard.room.routes import KEY_HEADER
from tests.browser import offline
from tests.browser.rig import ROOT
from tests.browser.veil import DRAW_SLOWLY, WATCH_FOR_ANSWER

pytestmark = pytest.mark.slow

C_SLIDER, NOISE_SLIDER = "[data-testid=c-slider]", "[data-testid=noise-slider]"
MIDDLE = (0.5, 0.5)
ACCENT = {"light": (0x5B, 0x45, 0xD6), "dark": (0xA9, 0x9D, 0xFF)}


@pytest.fixture(scope="module", params=["old firefox", "webkit"])
def older(request, tmp_path_factory):
    is_webkit = request.param == "webkit"
    program = shutil.which("WebKitWebDriver") if is_webkit else os.environ.get("OLD_FIREFOX")
    if not program:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("WebKitWebDriver is missing." if is_webkit else "OLD_FIREFOX names no Firefox.")
    starting = offline.webkit(program) if is_webkit else offline.firefox(program, tmp_path_factory.mktemp("firefox"))
    with starting as started:
        yield started


def exported(address, folder):
    view(address).save(folder / "view.html")
    return folder / "view.html"


def accent_width(browser, selector, theme="light"):
    """The share of an element's width in which a screenshot has the accent colour."""
    browser.wait_for_paint()
    box = browser.run("return document.querySelector(selector).getBoundingClientRect().toJSON()", selector=selector)
    screen = Image.open(io.BytesIO(browser.screenshot())).convert("RGB")
    pixels = np.asarray(screen.crop([box[side] for side in ("left", "top", "right", "bottom")]))
    return (pixels == ACCENT[theme]).all(axis=2).any(axis=0).mean()


def test_a_click_on_the_plane_and_a_drag_of_c_move_the_intervals(older, tmp_path):
    older.open(exported("/", tmp_path))
    at_first = older.text("intervals")
    older.drag("[data-testid=plane]", (0.22, 0.8))
    after_click = older.text("intervals")
    older.drag(C_SLIDER, (0.95, 0.5), (0.6, 0.5), (0.3, 0.5))
    assert 0.2 < older.value(C_SLIDER) < 0.4
    assert len({at_first, after_click, older.text("intervals")}) == 3
    assert 0.2 < accent_width(older, C_SLIDER) < 0.4
    assert older.run("return document.getElementById('too-old').hidden")


def test_a_drag_of_the_noise_moves_mdrl_and_shows_in_both_themes(older, tmp_path):
    older.open(exported("/noise", tmp_path))
    at_first = float(older.text("mdrl-value"))
    older.drag(NOISE_SLIDER, (0.3, 0.5), (0.7, 0.5))
    assert 60 < older.value(NOISE_SLIDER) < 80
    assert float(older.text("mdrl-value")) > at_first
    assert 0.6 < accent_width(older, NOISE_SLIDER) < 0.8
    older.drag(".top > button", MIDDLE)
    assert 0.6 < accent_width(older, NOISE_SLIDER, "dark") < 0.8


def test_a_lesson_takes_an_answer_and_a_drag(older, own_course):
    older.go(own_course(3).as_uri())
    older.wait_for(".lesson-form")
    for selector in ("[value=dog]", "[value='2']", ".lesson-form button"):
        older.drag(selector, MIDDLE)
    older.wait_for(".lesson-said", "dog, certainty 2")
    older.open(own_course(5))
    older.drag("[aria-label^='Witness 1: mass on butler,']", (0.6, 0.5), (0.8, 0.5), (0.97, 0.5))
    older.drag(".lesson-form button", MIDDLE)
    older.wait_for("[data-testid=verdict]", "✓ Right")


def test_a_page_takes_a_drag_of_c_to_python(older, server):
    older.go(server)
    older.wait_for("[data-testid=intervals]", "setosa")
    older.wait_for("[data-test-script-state=notRunning]")
    older.drag(C_SLIDER, (0.95, 0.5), (0.6, 0.5), (0.3, 0.5))
    older.wait_for(".picture:not([aria-busy])")
    older.wait_for("[data-test-script-state=notRunning]")
    assert 0.2 < accent_width(older, C_SLIDER) < 0.4
    assert f"c={older.value(C_SLIDER)}" in older.run("return location.search")


def test_a_phone_answers(older, server):
    room = requests.post(f"{server}/room/open", json={}).json()
    address = f"{server}/room/{room['code']}"
    question = {"text": "Who did it?", "classes": "Ann, Bo"}
    requests.post(f"{address}/teacher/ask", json=question, headers={KEY_HEADER: room["key"]}).raise_for_status()
    older.go(address)
    older.wait_for("label", "Bo")
    for selector in ("label:last-child", ".scale label:nth-child(3)", ".lesson-form button"):
        older.drag(selector, MIDDLE)
    older.wait_for("#status", "Counted: Bo")
    assert accent_width(older, "label:last-child") > 0.9
    assert accent_width(older, "label:first-of-type") == 0


def test_a_link_to_an_answer_never_shows_it_while_the_room_votes(older, server):
    room = requests.post(f"{server}/room/open", json={}).json()
    step, key = {"lesson": "2-combining", "step": 2}, {KEY_HEADER: room["key"]}
    requests.post(f"{server}/room/{room['code']}/teacher/go", json=step, headers=key).raise_for_status()
    older.go(f"{server}/room/")
    older.run("localStorage.setItem(name, room)", name=f"belief-lab room {server}/room/", room=json.dumps(room))
    older.go(f"{server}/lessons?lesson=2-combining&step=2&guess=0")
    older.run("window.eval(script)", script=f"{WATCH_FOR_ANSWER}; {DRAW_SLOWLY}")
    older.wait_for(".lesson-choices")
    older.wait_for(".basics.covered")
    drawn, seen = json.loads(older.run("return window.eval('JSON.stringify([[...drawn], [...seen]])')"))
    assert drawn and not seen
    older.run("localStorage.clear()")


@pytest.mark.parametrize("host", ["file", "phone"])
def test_a_browser_that_is_too_old_is_told_the_versions_of_the_linters(browser, server, tmp_path, host):
    supported = json.loads((ROOT / "package.json").read_text(encoding="utf-8"))["browserslist"]
    with browser.new_context() as context:
        context.add_init_script("delete HTMLScriptElement.supports; delete Element.prototype.replaceChildren")
        page = context.new_page()
        page.goto(exported("/basics", tmp_path).as_uri() if host == "file" else f"{server}/room/ABCD")
        notice = page.get_by_text("This browser is too old")
        expect(notice).to_be_visible()
        named = re.findall(r"(\w+) (\d+(?:\.\d+)?)", notice.inner_text())
    assert {f"{name} >= {version}" for name, version in named} == set(supported) - {"iOS >= 16.4"}
