"""The course file's outline and definitions, and the pictures that it keeps."""

import re

import pytest
from playwright.sync_api import expect

from dashboard import view

GOAL = """
title = "Mine"
[[step]]
title = "Hello"
text = "Words."
[[exercise]]
title = "Move"
question = "Move it."
hint = "Move."
solution = "Moved."
view = "{}"
controls = ["{}"]
goal = ["{}"]
then = "{}"
"""


def test_the_outline_comes_first_and_shows_how_far_one_has_come(page, own_course, tmp_path):
    view("/lessons").save(tmp_path / "course.html")
    page.goto((tmp_path / "course.html").as_uri())
    expect(page.locator(".outline li")).to_contain_text("3 steps, 2 exercises")
    page.keyboard.press("PageDown")
    page.get_by_role("button", name="Next").click()
    page.get_by_label("Lesson", exact=True).select_option(label="Outline")
    expect(page.locator(".outline li")).to_contain_text("1 of 5 done")
    page.get_by_role("button", name="Continue").click()
    expect(page.locator(".lesson-words h2")).to_have_text("Opinion")


@pytest.mark.slow
def test_the_courses_definitions_print_on_one_page(page, tmp_path):
    view("/lessons").save(tmp_path / "course.html")
    page.goto((tmp_path / "course.html").as_uri())
    page.get_by_role("button", name="Definitions").click()
    expect(page.locator(".definitions")).to_contain_text("The plausibility of a subset is")
    for paper in ("A4", "Letter"):
        printed = page.pdf(format=paper, margin=dict.fromkeys(["top", "right", "bottom", "left"], "1cm"))
        assert len(re.findall(rb"/Type /Page\b", printed)) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    "exercise",
    [
        ("/?c=0.5", "c", "c > 0.8", "c=0.9"),
        ("/noise?level=0", "level", "reaching share > 0.05", "level=50"),
        ("/students?student=7&class=1&labels=7,1,0,0", "class", "weight < 0.5", "class=2"),
    ],
)
def test_a_met_goal_keeps_the_students_picture(page, own_course, tmp_path, exercise):
    (tmp_path / "mine.toml").write_text(GOAL.format(*exercise), encoding="utf-8")
    page.add_init_script("document.addEventListener('belief-facts', ({detail}) => { window.told = detail; })")
    page.goto(own_course(2).as_uri())
    page.wait_for_function("() => window.told")
    start = page.evaluate("JSON.stringify(window.told)")
    if exercise[1] == "class":
        page.locator("[data-part=class] label").last.click()
    else:
        page.locator(".course-picture input[type=range]:visible").first.press("End")
    page.wait_for_function("start => JSON.stringify(window.told) !== start", arg=start)
    page.get_by_role("button", name="Check my picture").click()
    expect(page.get_by_test_id("verdict")).to_contain_text("✓ Right")
    own = page.evaluate("JSON.stringify(window.told)")
    page.reload()
    page.wait_for_function("own => JSON.stringify(window.told) === own", arg=own)
