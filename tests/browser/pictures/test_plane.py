import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

from core import cf1, cf2, cf3, idm
from core.atypicality.operators import PAIRS
from tests.browser.gestures import PHONE, download, setting, settings_of, words_on_screen
from tests.browser.rig import follow_menu, move_to, press_at, settle

FIRST_SCREEN = ("plane", "counts", "c-slider", "intervals", "interval-axis", "reason")
CONTROLS = (  # a group of radio buttons is one control
    "button, input:not([type=radio]), [role=radiogroup], select, textarea, summary, a[href], [role=button], "
    "[data-testid=stTooltipIcon], header img"
)


def background(page):
    return page.locator(".map canvas").evaluate("canvas => canvas.toDataURL()")


def show(page, detail):
    page.get_by_role("radio", name=detail).check()


def test_the_first_screen_holds_the_whole_picture_in_few_words_and_controls(open_page):
    page = open_page("/")
    for name in FIRST_SCREEN:
        expect(page.get_by_test_id(name)).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("link", name="Rows uses all features")).to_be_in_viewport(ratio=1)
    words = words_on_screen(page)
    assert {"Research", "Cf3", "Formulas", "exceeds"} <= set(words)
    assert len(words) <= 165
    assert len(re.findall(r"\d\.\d", " ".join(words))) <= 12
    seen = page.locator(CONTROLS).evaluate_all(
        """(all) => all.filter((control) => {
            const { top, bottom, width } = control.getBoundingClientRect();
            const isDrawn = control.checkVisibility({ visibilityProperty: true }) && width > 0;
            return isDrawn && bottom > 0 && top < innerHeight;
        }).map((control) => control.ariaLabel || control.innerText || control.outerHTML.slice(0, 80))"""
    )
    assert {"Conformity C", "Presenter"} <= set(seen)
    assert len(seen) <= 17, seen


@pytest.mark.slow
def test_settings_has_a_way_into_the_course(open_page):
    page = open_page("/")
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("link", name="New here? Start the course").click()
    page.wait_for_url("**/lessons*")


@pytest.mark.slow
@pytest.mark.parametrize("figure", ["Fig. 1", "Fig. 2"])
def test_the_papers_figures_fit_a_projector_with_their_story(open_page, figure):
    page = open_page("/?present=1")
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("button", name=figure).first.click()
    expect(page.locator(".story")).to_contain_text(figure, timeout=30_000)
    settle(page)
    page.keyboard.press("Escape")
    for element in (page.locator(".story"), *map(page.get_by_test_id, FIRST_SCREEN)):
        expect(element).to_be_in_viewport(ratio=0.9999)  # an SVG group's share is rounded in single precision


@pytest.mark.slow
def test_dragging_c_revises_the_probe_alone_until_it_moves(open_page):
    page = open_page("/?probe=1.5,0.2")
    before = background(page)
    slider = page.get_by_test_id("c-slider")
    press_at(page, slider, 0.3)
    c = float(slider.input_value())
    expect(page.get_by_test_id("intervals")).to_contain_text(f"Cf2: setosa [{c * 7 / 9:.3f}, {c:.3f}]")
    page.mouse.up()
    settle(page)
    assert float(setting(page, "probe_c")) == c
    assert background(page) == before
    page.get_by_test_id("plane").press("ArrowUp")
    settle(page)
    assert "c=" not in page.url
    slider.press("Home")
    show(page, "Map and pins")
    page.get_by_label("Use this C for the whole map").check()
    settle(page)
    assert setting(page, "c") == "0"
    assert background(page) != before


def axis_length(page):
    return page.get_by_test_id("interval-axis").bounding_box()["width"]


@pytest.mark.slow
def test_the_bars_stand_on_one_long_axis_that_presenter_lengthens(open_page):
    page = open_page("/?probe_c=0.3")  # 1 versicolor and 6 virginica
    axis = page.get_by_test_id("interval-axis").evaluate("axis => [axis.getBBox().x, axis.getBBox().width]")
    for pair, revise in {"cf1": cf1, "cf2": cf2, "cf3": cf3}.items():
        for marks, mass in {"bar": revise(idm([0, 1, 6]), 0.3), "before": idm([0, 1, 6])}.items():
            boxes = page.locator(f"[data-pair={pair}] .{marks}").evaluate_all(
                "(all) => all.map((bar) => [bar.getBBox().x, bar.getBBox().x + bar.getBBox().width])"
            )
            drawn = (np.array(boxes) - axis[0]) / axis[1]
            assert drawn == pytest.approx(np.column_stack(mass.intervals()), abs=0.007)  # a point is 6 px wide
    expect(page.locator("[data-pair=cf2] .kept")).to_have_text(re.compile("kept.unknown"))
    assert 420 <= axis_length(page) < axis_length(open_page("/?present=1"))


def test_a_panel_can_be_chosen_switched_and_pointed_at(open_file):
    page = open_file("/?probe_c=0.7")
    reason, note, before = page.get_by_test_id("reason"), page.get_by_test_id("interval-note"), background(page)
    trigger = page.get_by_role("radio", name="Cf2 + trigger")
    trigger.click()
    expect(reason).to_contain_text("Cf2 + trigger decides")
    trigger.click()
    expect(reason).to_contain_text("Cf2 decides")
    expect(trigger).not_to_be_checked()
    page.locator("[data-interval='cf1 2']").click()
    expect(reason).to_contain_text("Cf1 decides “versicolor or virginica”")
    assert background(page) != before

    expect(note).to_contain_text("Belief 0.467")
    expect(note).to_contain_text("Plausibility 0.922")
    expect(note).to_contain_text(
        "0.467 on virginica + 0.156 on any known class (Ω) + 0.300 moved to any known class (Ω)."
    )
    for _ in range(3):
        page.get_by_test_id("intervals").press("ArrowDown")
    expect(note).to_contain_text("Cf2, virginica")
    expect(note).to_contain_text("Plausibility 0.622")


@pytest.mark.slow
def test_play_sweeps_c_down_and_the_tick_returns_to_the_datas_own(open_page):
    page = open_page("/?probe_c=0.1")
    page.get_by_role("button", name="Play").click()
    page.wait_for_url("**probe_c=0")
    expect(page.get_by_test_id("c-slider")).to_have_value("0")
    page.get_by_role("button", name="from the data").click()
    settle(page)
    expect(page.get_by_test_id("c-slider")).to_have_value("0.7")
    assert settings_of(page) == {}


def test_each_detail_takes_the_intervals_place(open_file):
    page = open_file("/?probe_c=0.7")
    slider = page.get_by_test_id("c-slider").bounding_box()
    axis = page.get_by_test_id("interval-axis").bounding_box()
    details = {
        "Numbers": "0.467 to 0.622",
        "Formulas": "Pl(unknown) = (1 − 0.700) = 0.300",
        "Along C": "It turns at 0.529, 0.600.",
        "Why this C": "stranger than 147 of 150",
        "Map and pins": "The C = 0.70 that you set holds for the ring alone.",
        "Masses": "1 − C = 0.30 moves to unknown.",
    }
    for detail, words in details.items():
        show(page, detail)
        expect(page.get_by_text(words).first).to_be_in_viewport()
        expect(page.get_by_test_id("intervals")).to_be_hidden()
        assert page.get_by_test_id("c-slider").bounding_box() == slider
    bar = page.get_by_role("img", name="Cf2: 0.078 on versicolor, 0.467 on virginica, 0.156 on any known class (Ω)")
    moved = bar.get_by_title("0.300 on unknown").bounding_box()
    shares = [(moved["x"] - axis["x"]) / axis["width"], moved["width"] / axis["width"]]
    assert shares == pytest.approx([0.7, 0.3], abs=0.005)


@pytest.mark.slow
def test_many_classes_are_folded_and_the_picture_says_so(open_page):
    page = open_page("/?data=ecoli")
    expect(page.get_by_text("“5 others” shows the most plausible")).to_be_in_viewport()
    expect(page.get_by_test_id("reason")).to_be_in_viewport(ratio=1)
    show(page, "Numbers")
    expect(page.get_by_test_id("bounds").locator("tbody").first.locator("tr")).to_have_count(9)


@pytest.mark.slow
def test_on_a_phone_a_tap_shows_its_decision_and_the_slider_shares_a_screen_with_the_intervals(open_page):
    page = open_page("/", **{**PHONE, "viewport": {"width": 390, "height": 664}})
    box = page.get_by_test_id("plane").bounding_box()
    page.touchscreen.tap(box["x"] + 0.22 * box["width"], box["y"] + 0.8 * box["height"])
    expect(page.locator(".verdict-line")).to_have_text("Cf2 decides “setosa”")
    expect(page.locator(".verdict-line")).to_be_in_viewport(ratio=1)
    slider, bars = (page.get_by_test_id(name).bounding_box() for name in ("c-slider", "intervals"))
    assert bars["y"] + bars["height"] - slider["y"] < 664 - 60  # beneath the menu bar


@pytest.mark.slow
def test_the_origin_of_c_follows_the_probe_and_owns_up_to_the_far_away_fade(open_file):
    page = open_file("/?score=isolation&probe=40,1&detail=origin")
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
    expect(page.get_by_test_id("reason")).to_contain_text("Cf2 decides “unknown”")
    assert page.locator("[data-counted]").get_attribute("data-counted") == "7"
    page.locator("[data-interval='cf1 0']").click()
    show(page, "Masses")
    settle(page)
    assert (setting(page, "pair"), setting(page, "detail")) == ("cf1", "masses")


@pytest.mark.slow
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


def test_the_browser_decides_as_core_does_at_every_c(open_file):
    page = open_file("/?model=tree&probe=5.5,1.3")  # a leaf of 2 versicolor and 4 virginica, rich in ties
    shown = page.get_by_test_id("c-slider").evaluate(
        """(slider) => Array.from({length: 101}, (_, k) => {
            slider.value = k / 100;
            slider.dispatchEvent(new Event("input"));
            return [...document.querySelectorAll("[data-testid=decisions] .spoken")].map((set) => set.textContent);
        })"""
    )
    names = np.array(["setosa", "versicolor", "virginica", "unknown"])
    for k, decisions in enumerate(shown):
        assert decisions == [" ".join([p.name, *names[p.decide(idm([0, 2, 4]), k / 100)]]) for p in PAIRS.values()]


@pytest.mark.slow
def test_typing_arrow_keys_and_pins(open_page):
    page = open_page("/?probe=1.5,0.2&detail=map")
    page.get_by_role("button", name="Pin", exact=True).click()
    page.get_by_label("Probe x").fill("6")
    page.get_by_label("Probe y").fill("2")
    page.keyboard.press("Enter")
    page.get_by_test_id("plane").press("ArrowUp")
    page.get_by_role("button", name="Pin", exact=True).click()
    settle(page)
    assert setting(page, "pins") == "1.5,0.2;6,2.036"
    expect(page.get_by_test_id("pins")).to_contain_text(re.compile("7 setosa.*7 virginica"))


@pytest.mark.slow
def test_settings_survive_the_menu_and_the_back_button(open_page):
    page = open_page("/?c=0.25&k=3")
    follow_menu(page, "Rich labels", "Label noise")
    expect(page.get_by_test_id("noise-slider")).to_be_visible()
    follow_menu(page, "Atypical instances", "The plane")
    expect(page.get_by_test_id("c-slider")).to_have_value("0.25")
    page.get_by_test_id("c-slider").press("End")
    settle(page)
    assert (setting(page, "c"), setting(page, "k")) == ("1", "3")


def test_downloads_are_complete(open_file):
    page = open_file("/?probe=1.5,0.2&c=0.9")
    svg = ElementTree.parse(download(page, "Download plane as SVG")).getroot()
    assert set(svg.itertext()) >= {
        "petal length (cm)",
        "Samples counted",
        *page.locator(".map text").all_text_contents(),
    }
    assert svg.find("{*}image").get("href").startswith("data:image/png")
    pixels = np.array(Image.open(download(page, "Download plane as PNG")).convert("RGB"))
    assert (pixels.min(axis=2) < 240).mean() > 0.5  # the regions are in it
    show(page, "Formulas")
    words = " ".join(ElementTree.parse(download(page, "Download intervals as SVG")).getroot().itertext())
    assert all(name in words for name in ("Cf1", "Cf2", "Cf3", "setosa", "C = 0.90"))
    numbers = pd.read_csv(download(page, "Download intervals as CSV")).set_index(["operator", "class"])
    assert numbers.loc[("Cf3", "setosa"), "belief"] == pytest.approx(0.9 * 7 / 9)


def test_a_file_follows_a_drag_says_that_it_reads_the_grid_and_refuses_a_point_beyond_it(open_file):
    page = open_file("/?probe=1.5,0.2&pins=6,2&detail=map")
    expect(page.get_by_test_id("grid-note")).to_be_hidden()
    press_at(page, page.get_by_test_id("plane"), 0.22, 0.8)
    expect(page.get_by_test_id("reason")).to_contain_text("decides “setosa”")
    move_to(page, page.get_by_test_id("plane"), 0.7, 0.28)
    page.mouse.up()
    expect(page.get_by_test_id("reason")).to_contain_text("decides “virginica”")
    expect(page.get_by_test_id("grid-note")).to_contain_text("nearest grid cell")
    expect(page.get_by_test_id("grid-note")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Pin", exact=True).click()
    expect(page.get_by_test_id("pins").get_by_text("nearest grid cell")).to_have_count(1)
    assert set(pd.read_csv(download(page, "Download intervals as CSV"))["answer for"]) == {"nearest grid cell"}
    page.get_by_label("Probe x").fill("40")
    page.keyboard.press("Enter")
    assert page.get_by_label("Probe x").evaluate("input => input.validity.rangeOverflow")
    expect(page.get_by_test_id("reason")).to_contain_text("decides “virginica”")


@pytest.mark.slow
def test_a_classifier_shows_its_own_probability_and_counts_no_samples(open_file):
    page = open_file("/?model=logistic&probe=8,3")
    expect(page.get_by_test_id("counts")).to_contain_text("virginica: 100%")
    expect(page.get_by_test_id("reason")).to_contain_text(re.compile("gives “virginica” 100%.*decides “unknown”"))
    press_at(page, page.get_by_test_id("plane"), 0.22, 0.75)
    expect(page.get_by_test_id("reason")).to_contain_text("Logistic regression gives “setosa”")
    expect(page.locator("[data-counted]")).to_have_attribute("data-counted", "0")
