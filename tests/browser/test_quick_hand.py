"""A quick hand gets the same result as a slow one."""

import json

import pandas as pd
import pytest
from playwright.sync_api import expect

from dashboard.pictures.draw.starts import shapes
from tests.browser.gestures import click_at_once, setting, settings_of
from tests.browser.pictures.test_plane import show
from tests.browser.rig import settle

pytestmark = pytest.mark.slow


def type_seed(page, seed):
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("spinbutton", name="Seed").fill(seed)


def saved_at_once(page, name, **options):
    with page.expect_download(timeout=120_000) as saved:
        click_at_once(page, page.get_by_role("button", name=name).first, **options)
    return pd.read_csv(saved.value.path())


def test_experiments_file_and_link_hold_a_seed_that_was_only_typed(open_page):
    page = open_page("/experiments")
    type_seed(page, "7")
    assert saved_at_once(page, "Download all results", delay=150).made_with.str.contains("; seed=7; ").all()
    type_seed(page, "0")
    click_at_once(page, page.get_by_role("link", name="Wine").first)
    expect(page.get_by_test_id("noise-sentence")).to_contain_text("of 178 labels", timeout=120_000)
    settle(page)
    assert settings_of(page).get("seed", "0") == "0"


def test_a_pictures_download_holds_a_typed_seed_or_says_why_not(open_page):
    page, files = open_page("/noise"), []
    page.on("download", lambda file: files.append(file))
    type_seed(page, "7")
    assert saved_at_once(page, "Download mdrl-curve as CSV", click_count=2).made_with.str.contains("seed=7").all()
    type_seed(page, "-1")
    click_at_once(page, page.get_by_role("button", name="Download mdrl-curve as CSV"))
    expect(page.locator(".gate-note")).to_contain_text("did nothing, because -1 is not between 0 and")
    assert len(files) == 1


def test_share_holds_a_typed_seed_and_plus_repeats(open_page):
    page = open_page("/noise")
    type_seed(page, "7")
    page.get_by_test_id("stNumberInput").filter(has_text="Seed").get_by_label("Increment").dblclick()
    expect(page.get_by_role("spinbutton", name="Seed")).to_have_value("9")
    page.get_by_role("spinbutton", name="Seed").fill("3")
    click_at_once(page, page.get_by_role("button", name="Share"), click_count=2)
    expect(page.get_by_test_id("stPopoverBody").locator("code")).to_contain_text("seed=3")


def test_draws_link_and_back_hold_the_latest_point(open_page):
    page = open_page(f"/draw?points={shapes()[0].points}")
    marks = page.get_by_test_id("points").locator("> *")
    before = marks.count()
    page.get_by_test_id("canvas").click(position={"x": 15, "y": 15})
    click_at_once(page, page.get_by_role("link", name="Add label noise"))
    expect(page.get_by_test_id("noise-sentence")).to_contain_text(f"of {before + 1} labels")
    settle(page)
    page.go_back()
    expect(marks).to_have_count(before + 1)


def test_a_double_click_removes_one_student_and_keeps_the_chosen_one(open_page):
    page = open_page("/students")
    before = page.locator(".roster tbody tr").count()
    page.get_by_label("Remove row 1", exact=True).dblclick()
    settle(page)
    assert len(json.loads(setting(page, "table"))) == before - 1
    expect(page.get_by_test_id("students-sentence")).to_contain_text("Dave is really")


def test_a_double_click_removes_one_pin(open_file):
    page = open_file("/?pins=0,0;1,1;2,0")
    show(page, "Map and pins")
    crosses = page.get_by_label("Remove pin")
    expect(crosses).to_have_count(3)
    crosses.first.dblclick()
    expect(crosses).to_have_count(2)


def test_a_table_edit_keeps_an_unanswered_drag_and_its_note_moves_nothing(open_page):
    page = open_page("/students")
    cell = page.get_by_label("Row 1: m(1)")
    cell.scroll_into_view_if_needed()
    place, before = cell.bounding_box(), float(page.get_by_label("Row 4: m(2)").input_value())
    cell.evaluate("""(cell) => {
        const pad = document.querySelector("[aria-label^='Label of Dave']");
        for (const type of ["keydown", "keyup"]) pad.dispatchEvent(new KeyboardEvent(type, {key: "ArrowRight"}));
        cell.value = "0.5";
        setTimeout(() => cell.dispatchEvent(new Event("change")), 30);
    }""")
    expect(page.get_by_role("alert")).to_contain_text("Alice: the masses sum to 0.5")
    settle(page)
    assert json.loads(setting(page, "table"))[3][6] == pytest.approx(before + 0.05)
    assert cell.bounding_box() == place


def test_a_bad_links_warning_moves_nothing_and_is_clear_of_the_rooms_button(open_page):
    page = open_page("/lessons?step=x")
    warning, opener = page.locator(".stAlert"), page.get_by_role("button", name="Open a room")
    expect(warning).to_be_in_viewport(ratio=1)
    assert opener.bounding_box()["y"] + opener.bounding_box()["height"] < warning.bounding_box()["y"]
    top = page.locator(".st-key-lesson").bounding_box()["y"]
    page.get_by_role("button", name="Next", exact=True).dblclick(delay=100)
    expect(warning).to_have_count(0)
    settle(page)
    assert setting(page, "step") == "2"
    assert page.locator(".st-key-lesson").bounding_box()["y"] == top
