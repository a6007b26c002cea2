"""A setting changes when the user changes it, and only then."""

from urllib.parse import urlparse

import pandas as pd
import pytest
from playwright.sync_api import expect

import core
from tests.browser.gestures import PHONE, choose, download, scrolled, settings_of, touch
from tests.browser.rig import follow_menu, serve, settle


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "selector"),
    [("/basics", "input[type=range]"), ("/noise", "input[type=range]"), ("/", "input[type=range]"), ("/", ".surface")],
)
def test_a_swipe_scrolls_and_a_cancelled_drag_is_undone(open_page, path, selector):
    page = open_page(path, **PHONE)
    control, said = page.locator(selector).first, page.locator(".sentence").all_text_contents()
    control.evaluate("element => element.scrollIntoView({block: 'center'})")
    top = scrolled(page)
    touch(page, control, 2, -100, start=(0.15, 0.5))
    assert scrolled(page) > top
    touch(page, control, 60, 0, start=(0.15, 0.5), end="touchCancel")
    settle(page)
    assert (settings_of(page), page.locator(".sentence").all_text_contents()) == ({}, said)
    control.tap(position={"x": 15, "y": 10})
    settle(page)
    assert len(settings_of(page)) == 1


@pytest.mark.slow
def test_a_score_that_was_undone_stays_undone(open_page):
    page = open_page("/")
    page.get_by_role("button", name="Settings").click()
    choose(page, "Conformity score", "Isolation forest")
    settle(page)
    page.locator(".masthead h1").click()
    page.go_back()
    settle(page)
    page.get_by_test_id("plane").click()
    settle(page)
    assert list(settings_of(page)) == ["probe"]


@pytest.mark.slow
def test_a_click_on_the_old_plane_does_not_land_on_new_data(open_page):
    page = open_page("/?score=isolation&k=49")
    page.get_by_role("button", name="Settings").click()
    choose(page, "Dataset", "Banana")
    page.locator(".masthead h1").click()
    page.get_by_test_id("plane").click(position={"x": 300, "y": 40})
    assert "petal" in page.locator(".map").text_content(), "the new plane came too soon to test this"
    settle(page)
    assert settings_of(page) == {"score": "isolation", "k": "49", "data": "banana"}


@pytest.mark.slow
def test_play_stops_at_the_next_step_of_a_lesson(open_page):
    page = open_page("/lessons?lesson=5-labels")
    page.get_by_role("button", name="Play").click()
    page.get_by_role("button", name="Next", exact=True).click()
    settle(page)
    expect(page.get_by_role("button", name="Pause")).to_have_count(0)
    assert settings_of(page) == {"lesson": "5-labels", "step": "2"}


def test_a_typed_cell_counts_before_the_button_clicked_at_once(open_page):
    page = open_page("/students")
    page.get_by_label("Row 1: Course 1").fill("17,25")
    page.get_by_role("button", name="Make all labels “either class”").click()
    expect(page.get_by_text("Proposition 1")).to_be_visible()
    expect(page.get_by_label("Row 1: Course 1")).to_have_value("17.25")


@pytest.mark.slow
def test_keys_held_on_one_slider_and_then_the_next_all_count(open_page):
    page = open_page("/basics")
    for name in ("Witness 1: mass on cook,", "Witness 1: mass on gardener,", "Witness 2: discount"):
        page.get_by_label(name).focus()
        for _ in range(12):
            page.keyboard.down("ArrowRight")
            page.wait_for_timeout(30)
        page.keyboard.up("ArrowRight")
    settle(page)
    assert settings_of(page) == {"m1": "50,12,12,20,0,0,6", "discount2": "12"}


@pytest.mark.slow
def test_a_preset_keeps_the_rule_and_small_masses_show(open_page):
    page = open_page("/basics?rule=conjunctive")
    page.get_by_role("button", name="Zadeh's example").first.click()
    expect(page.get_by_test_id("combined")).to_contain_text("0.0001")
    settle(page)
    assert settings_of(page)["rule"] == "conjunctive"


@pytest.mark.slow
def test_taking_c_by_hand_keeps_its_value(open_page):
    page = open_page("/?probe=6.6,0.22&pair=cf2&detail=map")
    decisions = page.get_by_test_id("decisions").text_content()
    page.get_by_label("Use this C for the whole map").check()
    page.get_by_label("Use this C for the whole map").uncheck()
    settle(page)
    assert 0 < float(settings_of(page)["probe_c"]) < 0.01
    assert page.get_by_test_id("decisions").text_content() == decisions


def test_back_restores_a_typed_probe_and_one_outside_is_marked(open_page):
    page = open_page("/?probe=2,1&detail=map")
    page.get_by_label("Probe x").fill("40")
    page.keyboard.press("Enter")
    settle(page)
    expect(page.locator(".map")).to_contain_text("outside the picture, at 40, 1")
    page.go_back()
    expect(page.get_by_label("Probe x")).to_have_value("2")


@pytest.mark.slow
def test_back_takes_one_press_after_the_menu_restored_a_view(open_page):
    page = open_page("/?k=3")
    follow_menu(page, "Learn", "Basics")
    follow_menu(page, "Atypical instances", "The plane")
    page.wait_for_url("**/?k=3")
    page.go_back()
    assert urlparse(page.url).path == "/basics"
    expect(page.get_by_role("heading", name="Basics", exact=True)).to_be_visible()


@pytest.mark.slow
def test_the_first_action_after_a_restart_counts(open_page):
    with serve() as (address, _):
        page = open_page(f"{address}/?k=3")
    expect(page.get_by_test_id("stApp")).not_to_have_attribute("data-test-connection-state", "CONNECTED")
    page.get_by_test_id("c-slider").press("Home")
    with serve(port=urlparse(address).port):
        page.wait_for_url("**c=0**", timeout=90_000)
        settle(page)
        assert settings_of(page) == {"k": "3", "probe_c": "0"}
        page.get_by_role("button", name="Settings").click()
        choose(page, "Dataset", "Wine")
        settle(page)
        assert settings_of(page) == {"k": "3", "data": "wine"}


@pytest.mark.slow
def test_downloads_of_the_plane_say_what_made_them(open_page):
    page = open_page("/?c=0.25&pins=1.5,0.2")
    cells = pd.read_csv(download(page, "Download plane as CSV"))
    assert set(cells["C used"]) == {0.25}
    assert cells.made_with[0].startswith(f"Belief Lab {core.__version__}; data=iris")
    bounds = pd.read_csv(download(page, "Download intervals as CSV")).set_index(["operator", "class"])
    assert bounds.belief["Cf2", "unknown"] == pytest.approx(0.75)
    assert "c=0.25" in bounds.made_with.iloc[0]
    assert "c=0.25" in download(page, "Download plane as SVG").read_text(encoding="utf-8")


@pytest.mark.slow
def test_tab_enters_an_open_popover(open_page):
    page = open_page("/")
    for button in page.get_by_test_id("stPopoverButton").all():
        button.press("Enter")
        settle(page)
        page.keyboard.press("Tab")
        expect(page.get_by_test_id("stPopoverBody").locator(":focus")).to_have_count(1)
        page.keyboard.press("Escape")
        expect(button).to_be_focused()


@pytest.mark.slow
def test_the_phone_menu_closes_on_the_chosen_page(open_page):
    page = open_page("/", **PHONE)
    page.get_by_test_id("stExpandSidebarButton").tap()
    page.get_by_role("link", name="Basics").tap()
    expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")
    expect(page.get_by_role("heading", name="Basics", exact=True)).to_be_visible()


@pytest.mark.slow
def test_a_chosen_theme_follows_a_link(open_page, server):
    page = open_page("/", color_scheme="light")
    page.get_by_test_id("stMainMenu").click()
    page.get_by_test_id("stMainMenuItem-theme-Dark").click()
    page.wait_for_timeout(400)
    page.goto(f"{server}/noise?present=1")
    expect(page.get_by_test_id("stApp")).to_have_css("color-scheme", "dark")


@pytest.mark.slow
def test_the_focus_and_the_screen_follow_a_counterexample_to_the_sandbox(open_page):
    page = open_page("/properties")
    page.get_by_role("button", name="Load it into the sandbox").press("Enter")
    expect(page.get_by_test_id("reason")).to_contain_text("Cf2 decides “c or unknown”")
    expect(page.get_by_test_id("reason")).to_be_in_viewport()
    page.keyboard.press("Tab")
    expect(page.get_by_role("spinbutton", name="Samples of a")).to_be_focused()
