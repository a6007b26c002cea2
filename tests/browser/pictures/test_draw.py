from itertools import combinations

import numpy as np
import pytest
from playwright.sync_api import expect

from core import read_table
from dashboard.pictures.draw.starts import face, shapes
from dashboard.settings.drawing import Point, as_dataset, decode, encode
from tests.browser.gestures import PHONE, download, settings_of, touch
from tests.browser.rig import move_to, press_at, settle

MOONS = shapes()[0].points


def points_of(page):
    settle(page)
    return decode(settings_of(page).get("points", ""))


def click_at(page, across, down):
    press_at(page, page.get_by_test_id("canvas"), across, down)
    page.mouse.up()


def pick(page, tool):
    page.get_by_role("radio", name=tool, exact=True).check()


@pytest.mark.slow
def test_a_mouse_adds_moves_erases_and_undoes_and_quick_clicks_lose_nothing(open_page, tmp_path):
    page = open_page("/draw?points=")
    expect(page.get_by_test_id("reason")).to_contain_text("no points yet")
    for row, tool in enumerate(["A", "B", "Several classes", "Don't know"], 1):
        pick(page, tool)
        for column in range(1, 5):
            click_at(page, column / 5, row / 5)
    points = points_of(page)
    assert [point.label for point in points] == ["A"] * 4 + ["B"] * 4 + ["AB"] * 4 + [""] * 4
    assert points[0][:2] == (48, 128)
    expect(page.get_by_test_id("reason")).to_contain_text("the classifier")

    with page.expect_download() as saved:
        page.get_by_role("button", name="Download CSV").click()
    saved.value.save_as(tmp_path / "drawing.csv")
    read, drawn = read_table(tmp_path / "drawing.csv"), as_dataset(points)
    assert read.X.to_numpy() == pytest.approx(drawn.X.to_numpy())
    assert read.labels.frame == drawn.labels.frame
    assert np.allclose(read.labels.intervals(), drawn.labels.intervals())

    press_at(page, page.get_by_test_id("canvas"), 0.2, 0.2)
    move_to(page, page.get_by_test_id("canvas"), 0.1, 0.1)
    page.mouse.up()
    assert points_of(page) == [Point(24, 144, "A"), *points[1:]]
    pick(page, "Erase")
    click_at(page, 0.1, 0.1)
    assert points_of(page) == points[1:]
    page.get_by_role("button", name="Undo").dblclick()
    assert points_of(page) == points

    page.get_by_role("link", name="Probe it on the plane").click()
    page.get_by_test_id("plane").wait_for()
    assert points_of(page) == points
    page.go_back()
    page.get_by_test_id("canvas").wait_for()
    settle(page)
    page.get_by_role("button", name="Undo").click()
    assert points_of(page) == points[:-1]


@pytest.mark.slow
def test_it_opens_on_a_drawing_and_an_emptied_canvas_has_its_own_link(open_page):
    page = open_page("/draw")
    expect(page.get_by_test_id("reason")).to_contain_text("the classifier")
    assert settings_of(page) == {}
    page.get_by_role("button", name="Nothing").click()
    page.wait_for_url("**/draw?points=")
    expect(open_page(page.url).get_by_test_id("count")).to_have_text("0 of 200 points")
    page.get_by_role("button", name="Undo").click()
    page.wait_for_url("**/draw")


@pytest.mark.slow
def test_share_saves_the_drawing_that_the_page_opens_on(open_page):
    page = open_page("/draw")
    page.get_by_role("button", name="Share").click()
    assert face() in download(page, "Save as one HTML file").read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_keyboard_draws_and_the_point_past_the_limit_is_refused(open_page):
    full = [Point(k, 10 + k % 7, "AB"[k % 2]) for k in range(199)]
    page = open_page(f"/draw?points={encode(full)}")
    canvas = page.get_by_test_id("canvas")
    for key in ["Enter", "ArrowUp", "Enter"]:
        canvas.press(key)
    expect(page.get_by_text("at most 200 points")).to_be_visible()
    for key in ["ArrowDown", "m", "ArrowRight", "Shift+ArrowUp", "Enter"]:
        canvas.press(key)
    assert points_of(page) == [*full, Point(125, 81, "A")]
    canvas.press("Delete")
    assert points_of(page) == full
    canvas.press("Control+z")
    assert points_of(page) == [*full, Point(125, 81, "A")]


@pytest.mark.slow
def test_a_finger_taps_and_drags_but_a_swipe_or_a_cancelled_touch_changes_nothing(open_page):
    page = open_page("/draw?points=", **PHONE)
    canvas = page.get_by_test_id("canvas")
    touch(page, canvas, 0, 0)
    assert points_of(page) == [Point(120, 80, "A")]
    touch(page, canvas, 60, 0, end="touchCancel")
    touch(page, canvas, 0, -80, start=(0.2, 0.8))
    assert points_of(page) == [Point(120, 80, "A")]
    touch(page, canvas, 0, 50)
    [moved] = points_of(page)
    assert moved.column == 120
    assert moved.row < 60


def test_a_file_still_draws_and_says_when_its_regions_need_python(open_file, tmp_path):
    page = open_file(f"/draw?points={MOONS}")
    expect(page.get_by_test_id("reason")).to_contain_text("the classifier")
    page.get_by_test_id("canvas").dblclick(position={"x": 20, "y": 20})  # it adds one point
    expect(page.get_by_test_id("reason")).to_contain_text("need Python")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download CSV").click()
    saved.value.save_as(tmp_path / "drawing.csv")
    assert len(read_table(tmp_path / "drawing.csv").X) == 81
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_test_id("reason")).to_contain_text("the classifier")


def test_the_bars_are_in_proportion_to_mdrl_and_few_points_get_a_reason_for_their_stripes(open_file):
    pairs = [Point(column, 40 * k, "ABCD"[k]) for k in range(4) for column in (0, 30 * (k + 1))]
    page = open_file(f"/draw?points={encode(pairs)}")
    widths = [bar.bounding_box()["width"] for bar in page.get_by_test_id("mdrl-value").locator(".bar").all()]
    assert widths == pytest.approx([widths[0] * n for n in (1, 2, 3, 4)], abs=0.5)
    expect(page.get_by_test_id("reason")).to_contain_text("lead by more than 2 among the 7 nearest points")


@pytest.mark.slow
def test_the_names_of_the_regions_keep_apart_on_a_phone(open_file):
    names = open_file(f"/draw?points={face()}", **PHONE).get_by_test_id("canvas").locator(".map-name")
    boxes = [name.bounding_box() for name in names.all()]
    assert len(boxes) >= 4
    for a, b in combinations(boxes, 2):
        beside = a["x"] + a["width"] <= b["x"] or b["x"] + b["width"] <= a["x"]
        assert beside or abs(a["y"] - b["y"]) >= a["height"]
