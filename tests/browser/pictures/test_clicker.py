"""A clicker's keys with no room, in the course file and on the page."""

import os

import pytest
from playwright.sync_api import expect

from dashboard import view
from dashboard.lesson_reader import files
from tests.browser.rig import serve, settle

pytestmark = pytest.mark.slow

HOMEWORK = """
[[exercise]]
title = "Homework"
question = "Which?"
choices = ["This", "That"]
right = "That"
hint = "Not this."
solution = "That."
"""
LESSONS = {
    "x": """
title = "First"
[[step]]
title = "Typed"
view = "/?data=iris&c=1"
controls = ["c"]
ask = "number"
question = "What is C?"
answer = "c"
notes = "Whisper."
[[step]]
title = "Last of the lecture"
text = "Listen."
[[step]]
title = "If time allows"
optional = true
text = "More."
"""
    + HOMEWORK,
    "y": 'title = "Beyond"\n[[step]]\ntitle = "Aside"\noptional = true\ntext = "More."\n',
    "z": 'title = "Third"\n[[step]]\ntitle = "Onward"\ntext = "Listen."\n' + HOMEWORK,
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    for key, lesson in LESSONS.items():
        (folder / f"{key}.toml").write_text(lesson, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def server(browser, folder):
    with serve(env={**os.environ, files.FOLDER_VARIABLE: str(folder)}) as (address, _):
        yield address


@pytest.fixture(params=["file", "page"])
def lecture(request, folder, tmp_path, monkeypatch):
    if request.param == "page":
        return request.getfixturevalue("open_page")("/lessons?lesson=x")
    monkeypatch.setenv(files.FOLDER_VARIABLE, str(folder))
    view("/lessons?only=x,y,z&lesson=x").save(tmp_path / "course.html")
    page = request.getfixturevalue("page")
    page.goto((tmp_path / "course.html").as_uri())
    return page


def click(page, key):
    page.keyboard.press(key)
    expect(page.locator("[aria-busy]")).to_have_count(0)


def test_a_clicker_goes_through_the_lecture_whatever_has_the_focus(lecture):
    field, slider, title = (
        lecture.get_by_label("Your answer"),
        lecture.get_by_test_id("c-slider"),
        lecture.locator("h2"),
    )
    field.press_sequentially("15")
    click(lecture, "ArrowLeft")
    lecture.keyboard.type(".")
    expect(field).to_have_value("1.5")

    lecture.keyboard.press("Tab")
    slider.focus()
    click(lecture, "ArrowLeft")
    expect(slider).to_have_value("0.99")
    click(lecture, "PageDown")
    expect(lecture.get_by_test_id("verdict")).to_be_visible()
    slider.click()
    expect(lecture.locator("[aria-busy]")).to_have_count(0)
    click(lecture, "ArrowRight")
    expect(title.first).to_have_text("Last of the lecture")

    lecture.get_by_label("Lesson", exact=True).focus()
    click(lecture, "PageDown")
    expect(title.first).to_have_text("Onward")
    click(lecture, "PageDown")
    expect(title.first).to_have_text("Definitions")


def test_presenter_hides_the_notes_and_leaves_the_keys_to_the_clicker(open_page):
    page = open_page("/lessons?lesson=x")
    page.get_by_text("Speaker's notes").click()
    expect(page.get_by_text("Whisper.")).to_be_visible()
    page.get_by_text("Presenter", exact=True).click()
    settle(page)
    click(page, "PageDown")
    expect(page.get_by_test_id("verdict")).to_be_visible()
    expect(page.get_by_text("Speaker's notes")).to_be_hidden()
