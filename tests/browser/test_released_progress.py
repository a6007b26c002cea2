"""A student began the course under an earlier release, and the teacher has since exported it again."""

import json
import shutil
from contextlib import contextmanager

import pandas as pd
from playwright.sync_api import expect

from dashboard import view
from dashboard.lesson_reader import files
from tests.released import FORMAT_2, FORMAT_3, RESULTS_3

ADDRESS = "http://localhost/course.html"


@contextmanager
def course_begun_under(release, browser, tmp_path, monkeypatch):
    for key in ("1-mass", "2-combining"):
        shutil.copy(release / "lessons" / f"{key}.toml", tmp_path)
    monkeypatch.setattr(files, "_BUILT_IN", tmp_path / "none")
    monkeypatch.setenv(files.FOLDER_VARIABLE, str(tmp_path))
    course = view("/lessons").html
    progress = json.loads((release / "progress.json").read_text(encoding="utf-8"))
    kept = [{"name": name, "value": value} for name, value in progress.items()]
    storage = {"origins": [{"origin": "http://localhost", "localStorage": kept}]}

    with browser.new_context(storage_state=storage) as context:
        context.route(ADDRESS, lambda route: route.fulfill(body=course, content_type="text/html; charset=utf-8"))
        page = context.new_page()
        page.goto(ADDRESS)
        yield page


def handed_in(page):
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download my answers").click()
    table = pd.read_csv(saved.value.path())
    return table.assign(answers=table.answers.str[1:-1]).drop(columns="out_of")


def test_a_student_keeps_their_name_their_place_and_their_homework(browser, tmp_path, monkeypatch):
    with course_begun_under(FORMAT_3, browser, tmp_path, monkeypatch) as page:
        expect(page.locator(".lesson-words h2")).to_have_text(RESULTS_3["student is at"])
        present = handed_in(page)
    released = pd.read_csv(FORMAT_3 / "hand-ins" / "zoe.csv")
    pd.testing.assert_frame_equal(present.drop(columns="made_with"), released.drop(columns="made_with"))


def test_a_student_goes_on_where_they_were_and_hands_in_the_same_answers(browser, tmp_path, monkeypatch):
    with course_begun_under(FORMAT_2, browser, tmp_path, monkeypatch) as page:
        expect(page.locator(".lesson-words h2")).to_have_text("Dempster's rule by hand")
        expect(page.get_by_test_id("hint")).to_contain_text("90%")
        page.get_by_label("Lesson", exact=True).select_option("1-mass")
        expect(page.get_by_test_id("verdict")).to_contain_text("✓ Right")
        page.get_by_label("Your name or number").fill("Ann")
        present = handed_in(page)

    released = pd.read_csv(FORMAT_2 / "student-answers.csv")
    answered = present[present.attempts > 0].drop(columns=["homework", "student"]).reset_index(drop=True)
    pd.testing.assert_frame_equal(answered.drop(columns="made_with"), released.drop(columns="made_with"))
    assert present[present.attempts == 0].step.tolist() == ["exercise 2"]
