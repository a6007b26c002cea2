"""The row above every page."""

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import PHONE, choose, settings_of
from tests.browser.rig import settle


@pytest.mark.parametrize(("options", "lowest"), [({}, 116), (PHONE, 150)])
def test_the_title_and_its_buttons_share_one_row_above_the_picture(open_page, options, lowest):
    page = open_page("/", **options)
    title = page.locator(".masthead h1").bounding_box()
    for name in ["Settings", "Presenter", "Share"]:
        button = page.get_by_role("button", name=name).bounding_box()
        assert button["y"] < title["y"] + title["height"] / 2 < button["y"] + button["height"]
    assert page.locator(".st-key-live-plane").bounding_box()["y"] <= lowest


@pytest.mark.slow
@pytest.mark.parametrize(("path", "width"), [("/noise?present=1", 390), ("/noise", 320)])
def test_buttons_with_no_room_go_under_the_title_and_not_over_it(open_page, path, width):
    page = open_page(path, viewport={"width": width, "height": 700})
    title = page.locator(".masthead h1").bounding_box()
    assert page.get_by_role("button", name="Settings").bounding_box()["y"] >= title["y"] + title["height"] - 1


@pytest.mark.slow
def test_the_lead_ends_with_what_is_chosen(open_page):
    page = open_page("/")
    expect(page.locator(".masthead p")).to_contain_text("Iris, two-feature nearest neighbours.")
    page.get_by_role("button", name="Settings").click()
    choose(page, "Dataset", "Wine")
    expect(page.locator(".masthead p")).to_contain_text("Wine, two-feature nearest neighbours.")


@pytest.mark.slow
@pytest.mark.parametrize("popover", ["Settings", "Share"])
def test_the_click_that_closes_a_popover_does_nothing_else(open_page, popover):
    page = open_page("/")
    plane = page.get_by_test_id("plane").bounding_box()
    place = (plane["x"] + 100, plane["y"] + 100)
    page.get_by_role("button", name=popover).click()
    expect(page.get_by_test_id("stPopoverBody")).to_be_visible()
    settle(page)  # Streamlit ignores a click in the first 50 ms of a popover
    page.mouse.click(*place)
    expect(page.get_by_test_id("stPopoverBody")).to_be_hidden()
    settle(page)
    assert settings_of(page) == {}
    page.mouse.click(*place)
    page.wait_for_url("**probe=*")
