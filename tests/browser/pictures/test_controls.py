"""A picture's controls do what they say, and its downloads say what the screen said."""

from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import click_at_once, download, setting, settings_of
from tests.browser.rig import press_at, settle

FIGURE_2 = "/?figure=2&model=tree&pair=cf2-trigger&pins=0.2,0.2;2,0.95;7.8,1.3&probe=2,0.95"


@pytest.mark.slow
def test_downloaded_intervals_name_the_trigger_and_a_grid_cell(open_file):
    def words():
        return " ".join(ElementTree.parse(download(page, "Download intervals as SVG")).getroot().itertext())

    page = open_file(FIGURE_2)
    exact = words()
    assert "Cf2 + trigger" in exact
    assert "grid cell" not in exact
    press_at(page, page.get_by_test_id("plane"), 0.5, 0.2)
    page.mouse.up()
    assert "nearest grid cell" in words()


def test_a_click_on_a_pin_moves_the_ring_onto_it_and_every_pin_is_listed_in_sight(open_file):
    page = open_file(f"{FIGURE_2}&detail=map", viewport={"width": 1280, "height": 650})
    box = page.locator(".pin-number").nth(2).bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2 + 4, box["y"] + box["height"] / 2 + 3)
    expect(page.get_by_label("Probe x")).to_have_value("7.8")
    expect(page.get_by_label("Probe y")).to_have_value("1.3")
    expect(page.get_by_test_id("pins").locator("tbody tr").nth(2)).to_be_in_viewport(ratio=0.99)


@pytest.mark.slow
def test_play_starts_again_from_a_c_that_is_nearly_zero(open_file):
    page = open_file("/?probe_c=0.012")
    page.get_by_role("button", name="Play").click()
    page.wait_for_function("document.querySelector('[data-testid=c-slider]').value > 0.1")


@pytest.mark.slow
def test_the_class_in_the_formulas_is_in_the_address_and_half_a_neighbour_is_refused(open_page):
    page = open_page("/?detail=formulas&class=2&k=3")
    expect(page.get_by_label("Class in the formulas")).to_have_value("versicolor")
    page.get_by_label("Class in the formulas").select_option("setosa")
    settle(page)
    assert setting(page, "class") == "1"
    page.get_by_role("button", name="Settings").click()
    neighbours = page.get_by_role("spinbutton", name="Neighbours K")
    neighbours.fill("1.5")
    neighbours.press("Enter")
    expect(page.get_by_text("must be a whole number, so it stays 3.").first).to_be_visible()
    expect(neighbours).to_have_value("3")
    neighbours.fill("5")
    neighbours.press("Enter")
    page.wait_for_url("**k=5*")


@pytest.mark.slow
def test_while_the_chosen_students_row_has_a_fault_no_other_label_moves(open_page):
    page = open_page("/students")
    page.get_by_label("Row 4: Course 1").fill("ten")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Fix row 4, or choose another student")).to_be_visible()
    settle(page)
    before = settings_of(page)
    click_at_once(page, page.locator(".label-pad"))
    settle(page)
    assert settings_of(page) == before
    page.locator("[data-part=student] select").select_option("Alice")
    expect(page.get_by_label("Label of Alice")).to_be_visible()
