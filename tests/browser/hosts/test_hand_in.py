"""From a student's browser to the teacher's table."""

import json
import os
import re
import shutil
import subprocess

import pandas as pd
import pytest
from playwright.sync_api import expect

from dashboard.lesson_reader.files import load_all
from dashboard.marking import mark
from tests.browser.hosts.test_course_file import press, type_in
from tests.browser.rig import serve, settle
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
        ["exercise 1", "[3/10]", 1, "yes", "'=Zoë / 007"],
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
    released["answers"] = "[" + released.answers + "]"
    pd.testing.assert_frame_equal(answers[answers.homework == "no"][list(released)], released)
    assert (marks["right"], marks["out_of"]) == (0, 2)
    assert marks["notes"] == "Answers from another course file, shown but not counted: 3."


def test_a_right_answer_keeps_its_credit_and_no_key_shows_a_solution(page, own_course, tmp_path):
    page.goto(own_course(4).as_uri())
    for key in ("PageDown", "PageUp", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
        expect(page.get_by_test_id("verdict")).to_have_count(0)
    type_in(page, "0.3")
    press(page, "Try this one again")
    type_in(page, "0.9")
    expect(page.get_by_test_id("credit")).to_have_text("Your answer “0.3” is right, and keeps its credit.")
    page.get_by_label("Lesson", exact=True).select_option(label="Definitions")
    page.get_by_label("Your name or number").fill("Ann")
    _, marks = hand_in(page, tmp_path / "in")
    assert (marks["right"], marks["out_of"], marks["right_after_solution"]) == (1, 2, 0)


def test_an_answer_after_the_solution_is_counted_apart(page, own_course, tmp_path):
    page.goto(own_course(4).as_uri())
    type_in(page, "0.9")
    press(page, "Show the solution")
    press(page, "Try this one again")
    type_in(page, "0.3")
    expect(page.get_by_test_id("credit")).to_contain_text("counted apart")
    page.get_by_label("Your name or number").fill("Ann")
    _, marks = hand_in(page, tmp_path / "in")
    assert (marks["right"], marks["right_after_solution"]) == (0, 1)


def test_a_second_student_starts_afresh_and_the_first_comes_back(page, own_course, tmp_path):
    page.goto(own_course(4).as_uri())
    type_in(page, "0.3")
    name = page.get_by_label("Your name or number")
    name.fill("Ann")
    page.reload()
    name.fill("Ben")
    press(page, "Download my answers")
    press(page, "Start afresh as Ben")
    type_in(page, "0.9")
    page.reload()
    answers, marks = hand_in(page, tmp_path / "ben")
    assert (answers.answers.tolist(), marks["student"]) == (["[0.9]", ""], "Ben")
    press(page, "Another student")
    press(page, "Go on as Ann")
    expect(page.get_by_test_id("verdict")).to_contain_text("✓ Right")
    name.fill("Ann Lee")
    press(page, "They are mine: correct my name")
    answers, marks = hand_in(page, tmp_path / "ann")
    assert (answers.answers.tolist(), marks["student"]) == (["[0.3]", ""], "Ann Lee")


@pytest.mark.slow
def test_the_page_shows_a_right_answer_after_back_but_not_to_the_next_student(open_page, own_course):
    with serve() as (address, _):
        page = open_page(f"{address}/lessons?lesson=mine&step=4")
        type_in(page, "0.3")
        settle(page)
        press(page, "Back")
        expect(page.get_by_test_id("credit")).to_contain_text("“0.3” is right")
        settle(page)
        type_in(page, "0.3")
        settle(page)
        press(page, "Another student")
        press(page, "Start afresh")
        expect(page.get_by_label("Your answer")).to_be_visible()
        expect(page.locator(".lesson-feedback")).to_be_empty()
        page.goto("about:blank")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice") and not os.environ.get("CI"), reason="LibreOffice is missing.")
@pytest.mark.parametrize(("language", "kind"), [(1031, "csv"), (1036, "csv"), (1031, "xlsx")], ids=str)
def test_a_hand_in_survives_a_german_or_french_spreadsheet(page, own_course, tmp_path, language, kind):
    page.goto(own_course(4).as_uri())
    for number, answer in enumerate(["0.301", "0,301", "3/10", "30%"]):
        type_in(page, answer)
        page.get_by_label("Your name or number").fill(f"Zoë {number}")
        hand_in(page, tmp_path / str(number))
        press(page, "Another student")
        press(page, "Start afresh")
    [first] = (tmp_path / "0").iterdir()
    released = pd.read_csv(first).drop(columns="out_of").assign(answers=["0.301", ""], student="Released")
    released.to_csv(tmp_path / "0" / "released.csv", index=False)

    target = "csv:Text - txt - csv (StarCalc):59,34,76" if kind == "csv" else kind
    office = ["soffice", "--headless", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"]
    office += [f"--infilter=CSV:44,34,76,1,,{language},false,true", "--convert-to", target]
    subprocess.run([*office, "--outdir", tmp_path / "saved", *tmp_path.glob("?/*.csv")], check=True, timeout=120)
    mark(tmp_path / "saved", tmp_path / "marks.csv")
    marks = pd.read_csv(tmp_path / "marks.csv", keep_default_na=False)
    assert marks[["right", "out_of", "notes"]].to_numpy().tolist() == [[1, 2, ""]] * 5
    assert marks.right_on_trust.tolist() == [language == 1031, 0, 0, 0, 0]  # the released 0.301 became 301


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
    expect(page.get_by_role("button", name="Save course.html")).to_be_in_viewport(ratio=1)
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save course.html").click()
    data = json.loads(re.search('id="data">(.*?)</script>', saved.value.path().read_text(encoding="utf-8"))[1])
    assert {step["turn"]["lesson"] for step in data["steps"]} == {next(iter(load_all()[0]))}
    boxes.last.click()
    expect(page.get_by_role("button", name="Save course.html")).to_have_count(0)
