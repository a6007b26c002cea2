import pytest
from playwright.sync_api import expect

from dashboard.lesson_reader.files import load_all
from tests.browser.gestures import settings_of
from tests.browser.rig import settle


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def await_python(page):
    """A step with the refined curve computes for some seconds, and on a busy machine for longer than `expect` waits."""
    expect(page.locator(".lesson[aria-busy]")).to_have_count(0, timeout=120_000)


def show_solution(page):
    if page.get_by_label("Your answer").count():
        page.get_by_label("Your answer").fill("-99")
    page.locator(".lesson-words button").first.click()
    expect(page.locator(".lesson-said")).to_be_visible()
    if page.get_by_test_id("hint").count():
        button(page, "Show the solution").click()


def test_a_lesson_can_be_taken_by_keyboard_and_the_answers_handed_in(open_page):
    page = open_page("/lessons?step=3")
    button(page, "0.5").press("Enter")
    expect(page.get_by_test_id("verdict")).to_contain_text("You said “0.5”. The answer: 0.7.")
    settle(page)
    expect(page.locator(".lesson-feedback")).to_be_focused()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_text("Step 4 of")).to_be_visible()
    settle(page)
    page.keyboard.press("Tab")
    expect(button(page, "0")).to_be_focused()
    page.get_by_label("Your name or number").press_sequentially("Marc")
    with page.expect_download() as saved:
        button(page, "Download my answers").click()
    assert saved.value.suggested_filename == "answers-Marc.csv"
    assert '"","",0,"","yes","Marc"' in saved.value.path().read_text(encoding="utf-8")
    assert '"[0.5]","no",1,"no"' in saved.value.path().read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_clicker_reveals_and_turns_unless_the_room_takes_the_press(open_page):
    page = open_page("/lessons?step=3")
    page.evaluate("document.addEventListener('belief-advance', (event) => event.preventDefault(), {once: true})")
    presses = [("PageDown", {}), ("PageDown", {"guess": "0"}), ("PageUp", {})]
    for key, expected in [*presses, ("ArrowRight", {"guess": "0"}), ("ArrowRight", {"step": "4"})]:
        page.keyboard.press(key)
        settle(page)
        assert settings_of(page) == {"step": "3"} | expected


@pytest.mark.slow
def test_every_step_fits_a_projector_with_its_next_button(open_page):
    page = open_page("/lessons?step=1&present=1")
    for lesson in load_all()[0].values():
        for step in lesson.steps:
            expect(page.locator(".lesson-words h2")).to_have_text(step.title)
            expect(page.locator(".lesson-turn")).to_be_in_viewport(ratio=1)
            if page.locator(".lesson-words button").count():
                if step.is_exercise:
                    show_solution(page)
                else:
                    page.keyboard.press("PageDown")
                await_python(page)
                expect(page.locator(".lesson-turn")).to_be_in_viewport(ratio=1)
            page.locator(".lesson-turn button").last.click()
            await_python(page)
    expect(page.get_by_role("heading", name="Definitions")).to_be_visible()


def test_a_projector_shows_all_of_dempsters_formula(open_page):
    page = open_page("/lessons?lesson=2-combining&step=2&guess=0&present=1")
    expect(page.locator(".lesson-said math[display=block]").first.locator("mo").last).to_be_in_viewport(ratio=1)


def test_on_a_phone_the_picture_comes_before_next(open_page):
    page = open_page("/lessons?step=3", viewport={"width": 390, "height": 800})
    parts = [".lesson-choices", ".st-key-live-lesson-basics", ".lesson-turn", ".st-key-lesson-file"]
    tops = [page.locator(part).bounding_box()["y"] for part in parts]
    assert tops == sorted(tops)
