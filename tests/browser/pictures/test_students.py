import json

import pytest
from playwright.sync_api import expect

from core import mdrl
from core.paper_values import STUDENTS
from core.rich_labels import as_table, usable
from tests.browser.gestures import PHONE, scrolled, touch
from tests.browser.rig import move_to, press_at, settle


def mdrl_once_dave_is_sure():
    data, _ = usable(as_table([*STUDENTS[:3], [*STUDENTS[3][:5], 1, 0, 0], *STUDENTS[4:]]))
    return f"{mdrl(data.X, data.labels)[2]:.3f}"


def drag_to_class_1(page):
    pad = page.get_by_label("Label of Dave")
    expect(page.get_by_test_id("students-mdrl")).to_have_text("6.797")
    before = page.get_by_test_id("pair-graph").inner_html()
    press_at(page, pad, 0.5, 0.3)
    move_to(page, pad, 0, 0.9)
    expect(page.get_by_test_id("students-mdrl")).to_have_text(mdrl_once_dave_is_sure())
    assert page.get_by_test_id("pair-graph").inner_html() != before
    page.mouse.up()


def test_a_dragged_label_counts_at_once_and_lands_in_the_table(open_page):
    page = open_page("/students?present=1")
    expect(page.get_by_test_id("students-sentence")).to_be_in_viewport(ratio=1)
    drag_to_class_1(page)
    settle(page)
    expect(page.get_by_label("Row 4: m(1)")).to_have_value("1")
    expect(page.get_by_role("region", name="Mean distances")).to_contain_text(mdrl_once_dave_is_sure())
    page.get_by_label("Row 1: Course 1").fill("17")
    page.get_by_label("Label of Dave").press("ArrowRight")
    settle(page)
    expect(page.get_by_label("Row 4: m(2)")).to_have_value("0.05")
    assert json.loads(page.evaluate("new URLSearchParams(location.search).get('table')"))[0][1] == 17


def test_the_exported_file_follows_a_drag_the_class_and_a_click_on_a_student(open_file):
    page = open_file("/students")
    drag_to_class_1(page)
    page.get_by_role("radio", name="class 1").check()
    expect(page.get_by_test_id("students-sentence")).to_contain_text("weighs 1.00 in class 1")
    alice = page.get_by_test_id("pair-graph").locator(".lit").first.bounding_box()
    page.mouse.click(alice["x"], alice["y"])
    expect(page.get_by_label("Label of Alice")).to_be_visible()


@pytest.mark.parametrize(
    ("address", "answer"), [("/students?readouts=0", "6.797"), ("/noise?level=50&readouts=0", "1.971")]
)
def test_without_readouts_no_answer_is_on_screen(open_file, address, answer):
    page = open_file(address)
    expect(page.locator(".picture")).to_contain_text("Ground truth")
    expect(page.locator(".sentence")).to_be_hidden()
    assert answer not in page.locator(".picture").inner_text()


@pytest.mark.slow
def test_a_swipe_over_the_triangle_scrolls_and_a_cancelled_drag_is_undone(open_page):
    page = open_page("/students", **PHONE)
    pad = page.get_by_label("Label of Dave")
    pad.evaluate("element => element.scrollIntoView({block: 'center'})")
    top = scrolled(page)
    touch(page, pad, 2, -100, start=(0.15, 0.5))
    assert scrolled(page) > top
    touch(page, pad, 60, 0, start=(0.15, 0.5), end="touchCancel")
    settle(page)
    expect(page.get_by_test_id("students-mdrl")).to_have_text("6.797")
    pad.tap(position={"x": 15, "y": 200})
    expect(page.get_by_label("Row 4: m(1)")).to_have_value("1")
