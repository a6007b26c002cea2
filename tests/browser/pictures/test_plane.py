import re
from urllib.parse import parse_qs, urlparse
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

from core import cf2, idm
from core.atypicality.operators import PAIRS
from dashboard import view
from tests.browser.rig import follow_menu, move_to, press_at, settle

FIRST_SCREEN = ("plane", "counts", "origin-of-c", "c-slider", "mass-bars", "intervals", "decisions", "reason")
CONTROLS = "button, input, select, textarea, summary, a[href], [role=button], [data-testid=stTooltipIcon], header img"


def setting(page, name):
    return parse_qs(urlparse(page.url).query)[name][0]


def background(page):
    return page.locator(".map canvas").evaluate("canvas => canvas.toDataURL()")


def download(page, label):
    with page.expect_download() as saved:
        page.get_by_role("button", name=label).first.click()
    return saved.value.path()


def test_the_picture_its_slider_and_its_answer_fit_the_screen(open_page):
    page = open_page("/")
    for name in FIRST_SCREEN:
        expect(page.get_by_test_id(name)).to_be_in_viewport(ratio=1)


def test_the_first_screen_has_at_most_16_controls_and_a_way_into_the_course(open_page):
    page = open_page("/")
    seen = page.locator(CONTROLS).evaluate_all(
        """(all) => all.filter((control) => {
            const { top, bottom, width } = control.getBoundingClientRect();
            const isDrawn = control.checkVisibility({ visibilityProperty: true }) && width > 0;
            return isDrawn && bottom > 0 && top < innerHeight;
        }).map((control) => control.ariaLabel || control.innerText || control.outerHTML.slice(0, 80))"""
    )
    assert {"Conformity C", "Presenter"} <= set(seen)
    assert len(seen) <= 16, seen
    page.get_by_role("link", name="New here? Start the course").click()
    page.wait_for_url("**/lessons*")


@pytest.mark.parametrize("figure", ["Fig. 1", "Fig. 2"])
def test_the_papers_figures_fit_a_projector_with_their_story(open_page, figure):
    page = open_page("/?present=1")
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("button", name=figure).first.click()
    expect(page.locator(".story")).to_contain_text(figure, timeout=30_000)
    settle(page)
    for element in (page.locator(".story"), *map(page.get_by_test_id, FIRST_SCREEN)):
        expect(element).to_be_in_viewport(ratio=1)


def test_dragging_c_revises_the_probe_alone_until_it_moves(open_page):
    page = open_page("/?probe=1.5,0.2")
    before = background(page)
    slider = page.get_by_test_id("c-slider")
    press_at(page, slider, 0.3)
    c = float(slider.input_value())
    masses = f"Cf2: {c * 7 / 9:.3f} on ● setosa, {c * 2 / 9:.3f} on any known class, {1 - c:.3f} moved to ? unknown."
    expect(page.get_by_test_id("mass-bars")).to_contain_text(masses)
    page.mouse.up()
    settle(page)
    assert float(setting(page, "probe_c")) == c
    assert background(page) == before
    page.get_by_test_id("plane").press("ArrowUp")
    settle(page)
    assert "c=" not in page.url
    slider.press("Home")
    page.get_by_label("Where C comes from").select_option("map")
    settle(page)
    assert setting(page, "c") == "0"
    assert background(page) != before


def test_pointing_at_an_interval_lights_the_masses_of_its_ends(open_page):
    page = open_page("/?probe_c=0.7")  # 1 versicolor and 6 virginica

    def lit():
        return page.locator("[data-lit]").evaluate_all("(all) => all.map((piece) => piece.dataset.lit)")

    page.locator("[data-row='1'][data-column='2']").hover()
    assert lit() == ["neither", "belief", "plausibility", "plausibility"]
    expect(page.get_by_test_id("interval-note")).to_contain_text("0.467 + 0.156 + 0.300 = 0.922")
    page.get_by_test_id("intervals").press("ArrowDown")
    assert lit() == ["neither", "belief", "plausibility", "neither"]


def test_the_origin_of_c_follows_the_probe_and_owns_up_to_the_far_away_fade(open_page):
    page = open_page("/?score=isolation&probe=40,1")
    origin = page.get_by_test_id("origin-of-c")
    expect(origin).to_contain_text("great distance cuts it to C < 0.01")
    press_at(page, page.get_by_test_id("plane"), 0.22, 0.8)
    expect(origin).to_contain_text("the curve gives C = 1.00")


def test_a_click_on_empty_space_places_the_probe_there(open_page):
    page = open_page("/")
    press_at(page, page.get_by_test_id("plane"), 0.1, 0.2)
    page.mouse.up()
    settle(page)
    # Petals span 1 to 6.9 cm by 0.1 to 2.5 cm, and the plane adds a quarter on each side.
    assert [float(v) for v in setting(page, "probe").split(",")] == pytest.approx([0.41, 2.38], abs=0.03)
    expect(page.get_by_test_id("reason")).to_contain_text("Cf2 decides {unknown}")
    assert page.locator("[data-counted]").get_attribute("data-counted") == "7"
    assert (
        open_page(page.url).get_by_test_id("intervals").text_content()
        == page.get_by_test_id("intervals").text_content()
    )


def test_the_answer_follows_a_dragged_probe(open_page):
    page = open_page("/")
    press_at(page, page.get_by_test_id("plane"), 0.22, 0.8)
    expect(page.get_by_test_id("reason")).to_contain_text("decides {setosa}")
    move_to(page, page.get_by_test_id("plane"), 0.7, 0.28)
    expect(page.get_by_test_id("reason")).to_contain_text("decides {virginica}")
    assert int(page.locator("[data-counted]").get_attribute("data-counted")) >= 7


def test_intervals_and_regions_move_before_the_slider_is_released(open_page):
    page = open_page("/?probe=1.5,0.2&c=1")
    slider = page.get_by_test_id("c-slider")
    press_at(page, slider, 0.95)
    before = background(page)
    move_to(page, slider, 0.3)
    c = float(slider.input_value())
    bel, pl = cf2(idm([7, 0, 0]), c).intervals()
    expect(page.get_by_test_id("intervals")).to_contain_text(f"[{bel[0]:.3f}, {pl[0]:.3f}]")
    assert background(page) != before
    assert setting(page, "c") == "1"
    page.mouse.up()
    settle(page)
    assert float(setting(page, "c")) == c


def test_the_browser_decides_as_core_does_at_every_c(open_page):
    page = open_page("/?model=tree&probe=5.5,1.3")  # a leaf of 2 versicolor and 4 virginica, rich in ties
    shown = page.get_by_test_id("c-slider").evaluate(
        """(slider) => Array.from({length: 101}, (_, k) => {
            slider.value = k / 100;
            slider.dispatchEvent(new Event("input"));
            return [...document.querySelectorAll(".rows .set")].map((set) => set.textContent.trim());
        })"""
    )
    names = np.array(["setosa", "versicolor", "virginica", "unknown"])
    assert shown == [[" ".join(names[p.decide(idm([0, 2, 4]), k / 100)]) for p in PAIRS.values()] for k in range(101)]


def test_typing_arrow_keys_and_pins(open_page):
    page = open_page("/?probe=1.5,0.2")
    page.get_by_role("button", name="Pin", exact=True).click()
    page.get_by_label("Probe x").fill("6")
    page.get_by_label("Probe y").fill("2")
    page.keyboard.press("Enter")
    page.get_by_test_id("plane").press("ArrowUp")
    page.get_by_role("button", name="Pin", exact=True).click()
    settle(page)
    assert setting(page, "pins") == "1.5,0.2;6,2.036"
    expect(page.get_by_test_id("pins")).to_contain_text(re.compile("7 setosa.*7 virginica"))


def test_settings_survive_the_menu_and_the_back_button(open_page):
    page = open_page("/?c=0.25&k=3")
    follow_menu(page, "Uncertain labels", "Label noise")
    expect(page.get_by_test_id("noise-slider")).to_be_visible()
    follow_menu(page, "Atypical instances", "The plane")
    expect(page.get_by_test_id("c-slider")).to_have_value("0.25")
    page.get_by_test_id("c-slider").press("End")
    settle(page)
    assert (setting(page, "c"), setting(page, "k")) == ("1", "3")


def test_downloads_are_complete(open_page):
    page = open_page("/?probe=1.5,0.2&c=0.9")
    svg = ElementTree.parse(download(page, "Download plane as SVG")).getroot()
    assert "petal length (cm)" in "".join(svg.itertext())
    assert svg.find("{*}image").get("href").startswith("data:image/png")
    pixels = np.array(Image.open(download(page, "Download plane as PNG")).convert("RGB"))
    assert (pixels.min(axis=2) < 240).mean() > 0.5  # the regions are in it
    numbers = pd.read_csv(download(page, "Download intervals as CSV")).set_index(["operator", "class"])
    assert numbers.loc[("Cf3", "setosa"), "belief"] == pytest.approx(0.9 * 7 / 9)


def test_a_c_just_above_zero_is_not_shown_as_zero(open_page):
    expect(open_page("/?probe=6.6,0.22").get_by_test_id("reason")).to_contain_text("at C < 0.01")
    expect(open_page("/?c=0").get_by_test_id("reason")).to_contain_text("at C = 0.00")


def test_a_file_says_when_it_reads_the_grid_and_refuses_a_point_beyond_it(browser, tmp_path):
    view("/?probe=1.5,0.2&pins=6,2").save(tmp_path / "plane.html")
    with browser.new_context(viewport={"width": 1366, "height": 768}, offline=True) as context:
        page = context.new_page()
        page.goto((tmp_path / "plane.html").as_uri())
        expect(page.get_by_test_id("reason")).to_contain_text("decides {setosa}")
        expect(page.get_by_test_id("grid-note")).to_be_hidden()
        press_at(page, page.get_by_test_id("plane"), 0.7, 0.28)
        page.mouse.up()
        expect(page.get_by_test_id("reason")).to_contain_text("decides {virginica}")
        expect(page.get_by_test_id("grid-note")).to_contain_text("nearest grid cell")
        expect(page.get_by_test_id("grid-note")).to_be_in_viewport(ratio=1)
        page.get_by_role("button", name="Pin", exact=True).click()
        expect(page.get_by_test_id("pins").get_by_text("nearest grid cell")).to_have_count(1)
        decisions = pd.read_csv(download(page, "Download decisions as CSV"))
        assert decisions["answer for"].tolist() == ["nearest grid cell", "exact point", "nearest grid cell"]
        before = page.get_by_label("Probe x").input_value()
        page.get_by_label("Probe x").fill("40")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("outside the picture")
        expect(page.get_by_label("Probe x")).to_have_value(before)
