"""From a student's browser to the teacher's table."""

import json
import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from dashboard.lesson_reader.files import load_all
from dashboard.marking import mark
from tests.browser.rig import settle
from tests.released import FORMAT_2


def hand_in(page, folder):
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download my answers").click()
    saved.value.save_as(folder / saved.value.suggested_filename)
    mark(folder, folder.parent / "marks.csv")
    [marks] = pd.read_csv(folder.parent / "marks.csv").to_dict("records")
    return pd.read_csv(saved.value.path(), keep_default_na=False), marks


def test_a_download_needs_a_name_and_lists_skipped_exercises(page, own_course, tmp_path):
    page.goto(own_course(4).as_uri())
    page.get_by_role("button", name="Download my answers").click()
    expect(page.get_by_text("Type your name or number first")).to_be_visible()
    page.keyboard.type("=Zoë / 007")
    page.get_by_label("Your answer").fill("3/10")
    page.get_by_label("Your answer").press("Enter")
    page.reload()
    answers, marks = hand_in(page, tmp_path / "in")
    assert answers[["step", "answers", "attempts", "homework", "student"]].to_numpy().tolist() == [
        ["exercise 1", "3/10", 1, "yes", "'=Zoë / 007"],
        ["exercise 2", "", 0, "yes", "'=Zoë / 007"],
    ]
    assert list(marks.values())[:5] == ["'=Zoë / 007", "answers-Zoë-007.csv", 1, 2, 0]


def test_answers_kept_under_a_released_course_are_still_handed_in(page, own_course, tmp_path):
    page.goto(own_course(1).as_uri())
    progress = json.loads((FORMAT_2 / "progress.json").read_text(encoding="utf-8"))
    page.evaluate("(kept) => { Object.assign(localStorage, kept); }", progress)
    page.get_by_label("Your name or number").fill("Ann")
    answers, marks = hand_in(page, tmp_path / "in")
    released = pd.read_csv(FORMAT_2 / "student-answers.csv", keep_default_na=False).drop(columns="made_with")
    pd.testing.assert_frame_equal(answers[answers.homework == "no"][list(released)], released)
    assert (marks["right"], marks["out_of"]) == (0, 2)
    assert marks["notes"] == "Answers from another course file, shown but not counted: 3."


@pytest.mark.slow
def test_a_teacher_saves_one_lesson_from_the_page(open_page):
    page = open_page("/lessons?step=1")
    page.get_by_role("button", name="Hand out the course").click()
    boxes = page.get_by_test_id("stCheckbox").locator("label")
    expect(boxes).to_have_count(len(load_all()[0]))
    for box in boxes.all()[1:]:
        box.click()
    settle(page)
    page.get_by_role("button", name="These lessons as one file").click()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save course.html").click()
    data = json.loads(re.search('id="data">(.*?)</script>', saved.value.path().read_text(encoding="utf-8"))[1])
    assert {step["turn"]["lesson"] for step in data["steps"]} == {next(iter(load_all()[0]))}
    boxes.last.click()
    expect(page.get_by_role("button", name="Save course.html")).to_have_count(0)
