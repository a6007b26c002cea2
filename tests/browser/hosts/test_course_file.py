"""The course as one file, opened from disk with the network off."""

import time

import pandas as pd
import pytest
from playwright.sync_api import expect

from dashboard import view
from dashboard.lesson_reader import files
from dashboard.lesson_reader.cards import work_out
from dashboard.lesson_reader.steps import Ask


def press(page, name):
    page.locator(".lesson").get_by_role("button", name=name, exact=True).click()


def type_in(page, text):
    page.get_by_label("Your answer").fill(text)
    page.get_by_label("Your answer").press("Enter")


def await_picture(page, step):
    expect(page.locator(".course [aria-busy]")).to_have_count(0)
    if step.before:
        expect(page.locator(".course-picture .picture :is(svg, input, table):visible").first).to_be_visible()


def reach_goal(page, step):
    """Has the solution's picture drawn, and hands the facts that it tells to the question, asked again."""
    press(page, "Check my picture")
    press(page, "Show the solution")
    await_picture(page, step)
    deadline = time.monotonic() + 20
    while not all(condition.holds(page.evaluate("window.told")) for condition in step.goal):
        assert time.monotonic() < deadline, f"The solution of {step.title} does not meet its goal."
        page.wait_for_timeout(50)
    facts = page.evaluate_handle("window.told")
    press(page, "Try this one again")
    await_picture(page, step)
    # In one go, since the picture tells its own facts again whenever it is redrawn.
    tell_and_check = """async (button, facts) => {
        const { mount } = await import("pictures/shared/mount.js");
        mount(document.createElement("div"), "teller", (_, link) => link.tell(facts));
        button.click();
    }"""
    page.get_by_role("button", name="Check my picture").evaluate(tell_and_check, facts)


@pytest.mark.slow
def test_every_step_and_exercise_can_be_answered(page, tmp_path):
    view("/lessons").save(tmp_path / "course.html")
    assert (tmp_path / "course.html").stat().st_size < 10_000_000
    page.add_init_script("document.addEventListener('belief-facts', ({detail}) => { window.told = detail; })")
    page.goto((tmp_path / "course.html").as_uri())
    page.get_by_role("button", name="Start").click()
    for step in [step for lesson in files.load_all()[0].values() for step in lesson.steps]:
        card = work_out(step)
        expect(page.locator(".lesson-words h2")).to_have_text(card.title)
        await_picture(page, step)
        if card.ask == Ask.GOAL:
            reach_goal(page, step)
        elif card.ask == Ask.NUMBER:
            type_in(page, card.answer)
        elif card.choices:
            press(page, card.answer or card.choices[0])
        elif page.locator(".lesson-words button").count():
            page.keyboard.press("PageDown")
        if card.ask in (Ask.GOAL, Ask.NUMBER, Ask.CHOICE):
            expect(page.get_by_test_id("verdict"), card.title).to_contain_text("✓ Right")
        await_picture(page, step)
        page.locator(".lesson-turn button").last.click()
    expect(page.get_by_role("heading", name="Definitions")).to_be_visible()


def test_a_student_answers_every_kind_reloads_and_hands_in(page, own_course):
    page.goto(own_course(1).as_uri())
    press(page, "Next")
    press(page, "=Coffee")
    press(page, "Next")
    for label in ("cat", "fox", "4"):
        page.get_by_label(label, exact=True).check()
    press(page, "Answer")
    press(page, "Next")
    type_in(page, "a third")
    expect(page.get_by_role("alert")).to_contain_text("“a third” is not a number")
    type_in(page, "1/3")
    page.reload()
    expect(page.get_by_test_id("hint")).to_contain_text("“1/3” is not it. A hint: Multiply.")
    type_in(page, "0,5")
    expect(page.get_by_test_id("verdict")).to_have_text("You said “0,5”. The answer: 0.3. It is 0.6 × 0.5.")
    press(page, "Next")
    page.get_by_role("button", name="Check my picture").dblclick()
    expect(page.get_by_test_id("hint")).to_contain_text("Make a witness surer.")
    slider = page.locator("[aria-label^='Witness 1: mass on butler,']")
    slider.press("End")
    press(page, "Check my picture")
    expect(page.get_by_test_id("verdict")).to_contain_text("✓ Right")
    page.reload()
    expect(slider).to_have_value("100")
    expect(page.get_by_test_id("verdict")).to_have_text("✓ Right: you met the goal.Show a worked solution")
    press(page, "Back")
    expect(page.get_by_test_id("verdict")).to_contain_text("You said “0,5”")
    press(page, "Next")
    press(page, "Show a worked solution")
    expect(page.get_by_test_id("verdict")).to_contain_text("The conflict is 0.45.")
    expect(slider).to_have_value("90")
    page.get_by_label("Your name or number").fill("Ann")
    with page.expect_download() as saved:
        press(page, "Download my answers")
    table = pd.read_csv(saved.value.path(), keep_default_na=False)
    assert set(table["lesson"]) == {"'=Mine </script>"}
    assert table[["step", "question", "answers", "right", "attempts"]].to_numpy().tolist() == [
        ["step 2", "Tea or coffee?", "[=Coffee]", "", 1],
        ["step 3", "Which animal?", "[cat or fox, certainty 4 of 5]", "", 1],
        ["exercise 1", "What is the conflict?", "[1/3 | 0,5]", "no", 2],
        ["exercise 2", "Push the conflict above 0.4.", "[goal not met | goal met]", "yes", 2],
    ]


def test_it_works_on_a_phone_in_a_frame_that_refuses_storage(page, own_course, tmp_path):
    frame = f'<iframe sandbox="allow-scripts" src="{own_course(4).name}" width="390" height="1500"></iframe>'
    (tmp_path / "frame.html").write_text(frame)
    page.goto((tmp_path / "frame.html").as_uri())
    course = page.frame_locator("iframe")
    type_in(course, "30%")
    expect(course.get_by_test_id("verdict")).to_contain_text("✓ Right: 0.3.")
    expect(course.get_by_text("This browser keeps nothing")).to_be_visible()
    parts = [".lesson-words", ".course-picture", ".lesson-turn"]
    tops = [course.locator(part).bounding_box()["y"] for part in parts]
    assert tops == sorted(tops)
    course.get_by_label("Your name or number").fill("Ann")
    course.get_by_role("button", name="Copy my answers").click()
    expect(course.get_by_text("This text is copied.")).to_be_visible()
    page.set_content("<textarea></textarea>")
    page.locator("textarea").press("ControlOrMeta+v")
    assert '"What is the conflict?","[30%]","yes",1,"no","yes","Ann"' in page.locator("textarea").input_value()


@pytest.mark.slow
def test_a_goal_is_met_by_a_drag_in_firefox(firefox, own_course):
    firefox.open(own_course(5))
    firefox.drag("[aria-label^='Witness 1: mass on butler,']", (0.6, 0.5), (0.8, 0.5), (0.97, 0.5))
    firefox.drag(".lesson-form button", (0.5, 0.5))
    assert "✓ Right" in firefox.text("verdict")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lesson", "step", "picture", "answer"),
    [
        ("1-mass", 4, "focal-sets", "plausibility 0.8"),
        ("2-combining", 2, "product-grid", "butler 0.43"),
        ("3-uncertainty", 1, "plane", "virginica 0.67"),
    ],
)
def test_a_reveal_shows_the_answer_and_leaves_the_picture_in_place(page, tmp_path, lesson, step, picture, answer):
    view(f"/lessons?only={lesson}&lesson={lesson}&step={step}").save(tmp_path / "course.html")
    page.goto((tmp_path / "course.html").as_uri())
    expect(page.locator(".course-picture svg text").first).to_be_attached()
    place = page.get_by_test_id(picture).bounding_box()
    shown = page.locator(".course-picture").get_by_text(answer)
    expect(shown).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(shown).to_be_visible()
    assert page.get_by_test_id(picture).bounding_box() == place
