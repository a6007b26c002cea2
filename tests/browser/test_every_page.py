import pytest
import segno
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from dashboard.pictures.draw.starts import shapes
from tests.browser.gestures import PHONE, setting
from tests.browser.rig import follow_menu, settle

PATHS = [
    "/?pins=2,1",
    "/basics",
    f"/draw?points={shapes()[0].points}",
    "/lessons?guess=2",
    "/properties",
    "/noise",
    "/students",
    "/experiments",
    "/data",
    "/rows?map=pca",
    "/novelty",
]


def serious_faults(page):
    found = Axe().run(page, context=".lab").response["violations"]
    return [(f["id"], f["nodes"][0]["html"][:150]) for f in found if f["impact"] in ("serious", "critical")]


def cases():
    """The plane on a laptop is the quick one."""
    for path in PATHS:
        yield pytest.param(path, {}, id=f"{path[:20]}-laptop", marks=[pytest.mark.slow] * (path != PATHS[0]))
        yield pytest.param(path, {"color_scheme": "dark", **PHONE}, id=f"{path[:20]}-phone", marks=pytest.mark.slow)


@pytest.mark.parametrize(("path", "options"), list(cases()))
def test_axe_finds_no_serious_fault_and_the_page_fits_the_screen(open_page, path, options):
    page = open_page(path, **options)
    if path == "/data":
        assert not serious_faults(page)
        page.get_by_text("Six ways to write labels").click()
        page.get_by_role("button", name="Try it").nth(2).click()
        expect(page.get_by_test_id("stCode")).to_be_attached(timeout=30_000)
        settle(page)
    assert not serious_faults(page)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def swipe(page, locator, start, end):
    """Put a finger down and move it, at shares of an element's size. Returns how to lift it."""
    locator.scroll_into_view_if_needed()
    box, browser = locator.bounding_box(), page.context.new_cdp_session(page)
    for kind, share in [("touchStart", 0), ("touchMove", 0.4), ("touchMove", 1)]:
        across, down = (a + share * (b - a) for a, b in zip(start, end, strict=True))
        point = {"x": box["x"] + across * box["width"], "y": box["y"] + down * box["height"]}
        browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    return lambda: browser.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_finger_drags_the_probe_and_c(open_page):
    page = open_page("/", **PHONE)
    lift = swipe(page, page.get_by_test_id("plane"), (0.7, 0.3), (0.22, 0.8))
    expect(page.get_by_test_id("reason")).to_contain_text("decides “setosa”")
    lift()
    lift = swipe(page, page.get_by_test_id("c-slider"), (0.95, 0.5), (0.1, 0.5))
    expect(page.get_by_test_id("reason")).to_contain_text("decides “unknown”")
    lift()
    settle(page)
    assert float(setting(page, "probe_c")) < 0.2


@pytest.mark.slow
def test_tab_reaches_the_plane_its_slider_and_its_choices(open_page):
    page, reached = open_page("/"), set()
    for _ in range(70):
        page.keyboard.press("Tab")
        reached.add(page.evaluate("document.activeElement.dataset.testid ?? document.activeElement.value"))
    assert {"plane", "c-slider", "cf2", "intervals"} <= reached


def test_the_presenter_switch_enlarges_type_and_hides_the_menu_until_back(open_page):
    page = open_page("/noise")

    def size():
        return page.locator(".sentence").evaluate("e => parseFloat(getComputedStyle(e).fontSize)")

    usual = size()
    page.get_by_text("Presenter").click()
    expect(page.get_by_test_id("stHeader")).to_be_hidden()
    assert size() >= 1.2 * usual
    assert setting(page, "present") == "1"
    page.go_back()
    expect(page.get_by_test_id("stHeader")).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "answer"),
    [
        ("/?", "reason"),
        ("/rows?map=pca&", "reason"),
        ("/noise?", "noise-sentence"),
        ("/basics?", "basics-sentence"),
        ("/lessons?lesson=2-combining&step=4&guess=1&", "product-grid"),
        ("/lessons?lesson=4-worlds&step=9&guess=1&", "decisions"),
    ],
)
def test_the_answer_fits_a_projector(open_page, path, answer):
    page = open_page(f"{path}present=1")
    expect(page.get_by_test_id(answer)).to_be_in_viewport(ratio=1)
    assert page.get_by_test_id("intervals").evaluate_all("all => all.every(e => e.scrollHeight <= e.clientHeight + 1)")


@pytest.mark.slow
def test_share_gives_the_exact_view_and_its_qr_code(open_page, server):
    page = open_page("/", permissions=["clipboard-read"])
    follow_menu(page, "Rich labels", "Label noise")
    page.get_by_test_id("noise-slider").press("End")
    settle(page)
    page.get_by_role("button", name="Share").click()
    link = f"{server}/noise?level=100"
    expect(page.get_by_test_id("stCode")).to_have_text(link)
    code = segno.make_qr(link).svg_data_uri(light="white", omitsize=True)
    expect(page.get_by_alt_text("QR code")).to_have_attribute("src", code)
    assert page.get_by_alt_text("QR code").evaluate("image => image.decode().then(() => image.width)") > 200
    page.get_by_role("button", name="Copy").press("Enter")
    expect(page.get_by_role("button", name="Copied")).to_be_focused()
    assert page.evaluate("navigator.clipboard.readText()") == link
