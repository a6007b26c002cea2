import os

import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from dashboard.lesson_reader.files import FOLDER_VARIABLE
from tests.browser.proxy import proxy
from tests.browser.rig import DASHBOARD, free_port, serve, settle
from tests.browser.veil import DRAW_SLOWLY, WATCH_FOR_ANSWER
from tests.room_lesson import LESSON

pytestmark = pytest.mark.slow

PREFIX = "/courses/lab"
RESTART_MS = 120_000  # a new server imports the maths before it answers, which a busy machine makes long


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    """It runs under a prefix, which every address of a room has to keep."""
    folder = tmp_path_factory.mktemp("lessons")
    (folder / "room.toml").write_text(LESSON, encoding="utf-8")
    env = {**os.environ, FOLDER_VARIABLE: str(folder)}
    with serve([*DASHBOARD, "--server.baseUrlPath", PREFIX], env=env) as (address, _):
        yield address + PREFIX


@pytest.fixture
def join(browser):
    contexts, faults = [], []

    def join(teacher, scheme="light"):
        contexts.append(browser.new_context(viewport={"width": 390, "height": 780}, color_scheme=scheme))
        phone = contexts[-1].new_page()
        phone.on("pageerror", lambda error: faults.append(error.stack))
        phone.goto(teacher.get_by_test_id("room-address").inner_text())
        return phone

    yield join
    for context in contexts:
        context.close()
    assert not faults


def press(page, name):
    page.get_by_role("button", name=name).click()


def forward(teacher, times=1):
    """Each press waits until the page shows the last."""
    for _ in range(times):
        settle(teacher)
        teacher.keyboard.press("PageDown")
    settle(teacher)


def expect_step(page, title, stage):
    expect(page.locator(".lesson-words h2")).to_have_text(title)
    expect(page.locator(".room-bar .room-next")).to_have_text(stage)
    expect(page.get_by_test_id("verdict")).to_have_count(0 if stage else 1)


def ask(teacher, text, classes):
    press(teacher, "Witnesses")
    teacher.get_by_label("Your question").fill(text)
    teacher.get_by_label("2 to 10 classes").fill(classes)
    press(teacher, "Ask the room")
    expect(teacher.locator(".room > .sentence")).to_have_text(text)


def name_classes(phone, names, certainty="3"):
    for name in [*names, certainty]:
        phone.get_by_label(name, exact=True).check()
    press(phone, "Send")
    expect(phone.get_by_role("status")).to_contain_text("Counted")


def downloaded(teacher, name):
    with teacher.expect_download() as download:
        press(teacher, name)
    return pd.read_csv(download.value.path())


def test_a_teacher_and_three_phones(open_page, join):
    teacher = open_page("/lessons?lesson=room&present=1")
    count, split = teacher.get_by_test_id("room-count"), teacher.get_by_test_id("room-split")
    press(teacher, "Open a room")
    expect(teacher.locator(".room-join")).to_contain_text("--server.address 0.0.0.0")
    phones = [join(teacher, scheme) for scheme in ("light", "dark", "light")]
    key = teacher.evaluate("JSON.parse(Object.entries(localStorage).find(([name]) => name.includes(' room '))[1]).key")
    assert key not in teacher.content() + teacher.url

    for phone in phones:
        press(phone, "Conflict")
    press(phones[0], "Chance")
    expect(phones[0].get_by_role("status")).to_contain_text("Counted: Chance")
    phones[0].reload()
    expect(phones[0].get_by_role("button", pressed=True)).to_have_text("Chance")
    teacher.reload()
    expect(count).to_have_text("3 answered")
    teacher.keyboard.press("PageDown")
    expect(phones[1].get_by_role("status")).to_have_text("The vote has closed. You said: Conflict.")
    teacher.keyboard.press("PageDown")
    expect(split.locator("b")).to_have_text(["2 (67%)", "1 (33%)"])

    teacher.keyboard.press("a")
    for phone in phones:
        expect(phone.get_by_role("banner")).to_contain_text("round 2")
        press(phone, "Chance")
    expect(count).to_have_text("Round 2: 3 answered")
    teacher.keyboard.press("PageDown")
    teacher.keyboard.press("PageDown")
    expect(split.locator("b")).to_have_text(["2 (67%)", "0 (0%)", "1 (33%)", "3 (100%)"])
    expect(phones[1].locator("#outcome")).to_contain_text("Round 2: 3 of 3")
    assert "Because" not in phones[1].content().split("<script")[0]
    teacher.keyboard.press("PageDown")
    expect(phones[1].locator("#outcome")).to_contain_text("The answer: ChanceBecause.")

    forward(teacher)
    phones[0].get_by_label("Your answer").fill("0,9999")
    phones[0].context.set_offline(True)
    press(phones[0], "Send")
    expect(phones[0].get_by_role("status")).to_contain_text("not sent yet")
    phones[0].context.set_offline(False)
    expect(count).to_have_text("1 answered")
    for stage in ("Close the vote", "Show the split", "Reveal"):
        teacher.locator(".room-bar").get_by_role("button", name=stage).click()
    expect(phones[0].get_by_role("status")).to_have_text("✓ Right: 0.9999.")

    forward(teacher)
    for phone, names in zip(phones, [["Ann"], ["Ann", "Bo"], ["Cy"]], strict=True):
        name_classes(phone, names)
    expect(count).to_have_text("3 answered")
    for phone in phones[:2]:
        assert Axe().run(phone).violations_count == 0
    teacher.keyboard.press("PageDown")
    teacher.keyboard.press("PageDown")
    expect(teacher.locator(".room-board")).to_contain_text("Ann")

    press(teacher, "Witnesses")
    teacher.get_by_label("Your question").fill("<b>Which?</b>")
    teacher.get_by_label("2 to 10 classes").fill("<i>a, b")
    asked = []
    teacher.on("request", lambda request: request.url.endswith("/ask") and asked.append(request))
    teacher.locator(".room-form").evaluate("form => { form.requestSubmit(); form.requestSubmit(); }")
    expect(phones[2].get_by_role("heading")).to_have_text("<b>Which?</b>")
    expect(teacher.locator(".room > .sentence")).to_have_text("<b>Which?</b>")

    press(teacher, "Results")
    assert list(downloaded(teacher, "Download the results").votes) == [2, 1, 0, 3, 1, 1, 1, 1]
    assert list(downloaded(teacher, "Download the witnesses").answer) == ["Ann", "Ann|Bo", "Cy"]
    assert len(asked) == 1
    teacher.get_by_role("button", name="End the room").dblclick()
    press(teacher, "End it and delete them")
    expect(phones[0].get_by_role("status")).to_contain_text("No room has this code")


def test_tabs_and_phones_follow_the_server(open_page, join, server):
    teacher = open_page("/lessons?lesson=room")
    press(teacher, "Open a room")
    phone = join(teacher)
    press(phone, "Chance")
    expect(teacher.get_by_test_id("room-count")).to_have_text("1 answered")

    second = teacher.context.new_page()
    for query in ("", "?lesson=room&step=2&guess=0"):
        second.goto(f"{server}/lessons{query}")
        expect_step(second, "In words", "Close the vote")
    second.close()
    expect_step(teacher, "In words", "Close the vote")

    teacher.route("**/teacher/*", lambda route: route.abort())
    expect(teacher.locator(".room-notice")).to_contain_text("does not answer")
    forward(teacher, 3)
    teacher.unroute("**/teacher/*")
    expect(teacher.locator(".room-notice")).to_be_empty()
    expect_step(teacher, "In words", "Close the vote")

    forward(teacher)
    for blank_screen in ("b", "."):
        teacher.keyboard.press(blank_screen)
    forward(teacher, 2)
    expect(phone.get_by_role("status")).to_have_text("✓ Right: Chance.")
    forward(teacher)
    expect_step(teacher, "Typed", "Close the vote")
    settle(teacher)
    teacher.keyboard.press("PageUp")
    expect_step(teacher, "In words", "")

    ask(teacher, "Mine?", "a, b")
    name_classes(phone, ["b"])
    teacher.goto(f"{server}/basics")
    teacher.goto(f"{server}/lessons")
    expect(teacher.locator(".room > .sentence")).to_have_text("Mine?")
    expect(teacher.get_by_test_id("verdict")).to_be_attached()
    settle(teacher)
    teacher.keyboard.press("PageUp")
    expect(phone.locator("h1")).to_have_text("In words")
    press(teacher, "Questions")
    press(teacher, "Mine? (1 answered)")
    expect(phone.get_by_role("status")).to_contain_text("Counted: b")


def test_no_answer_shows_until_the_room_reveals_it(open_page, server):
    question = "?lesson=2-combining&step=2"
    teacher = open_page(f"/lessons{question}&guess=0")
    teacher.evaluate(WATCH_FOR_ANSWER)
    teacher.wait_for_function("seen.size === 2")
    press(teacher, "Open a room")
    expect_step(teacher, "Two witnesses disagree", "Close the vote")

    second = teacher.context.new_page()
    second.add_init_script(f"{WATCH_FOR_ANSWER}; {DRAW_SLOWLY}")
    second.goto(f"{server}/lessons{question}&guess=0")
    for goes_back in (False, True):
        if goes_back:
            second.evaluate("here => ['&guess=0', ''].map(end => history.pushState({}, '', here + end))", question)
            second.go_back()
        second.wait_for_function("drawn.size === 2")
        expect_step(second, "Two witnesses disagree", "Close the vote")
        expect(second.locator(".lesson-choices")).to_be_visible()
        expect(second.locator(".basics.covered")).to_be_visible()
        expect(second.locator(".st-key-lesson")).to_have_css("opacity", "1")
        assert second.evaluate("drawn.clear(), [...seen]") == []
    forward(second, 3)
    second.wait_for_function("seen.size === 2")
    second.close()


def test_an_own_question_at_a_first_step(open_page, join):
    teacher = open_page("/lessons?lesson=room")
    press(teacher, "Open a room")
    phone = join(teacher)
    ask(teacher, "Mine?", "a, b")
    press(teacher, "Questions")
    name_classes(phone, ["b"])
    expect(teacher.get_by_role("button", name="Mine? (1 answered)")).to_be_visible()
    teacher.keyboard.press("PageUp")
    expect(phone.locator("h1")).to_have_text("In words")


def test_a_mistyped_code_is_typed_again_and_a_phone_says_what_an_answer_lacks(open_page, join, server):
    teacher = open_page("/lessons?lesson=room&step=5")
    press(teacher, "Open a room")
    phone = join(teacher)
    code = phone.url.rpartition("/")[2]
    phone.goto(f"{server}/room/")
    for typed, heading in [("AAAA", "You are not in a room"), (code.lower(), "Opinion")]:
        phone.get_by_label("The room's code").fill(typed)
        press(phone, "Join")
        expect(phone.locator("h1")).to_have_text(heading)
    expect(phone.get_by_label("The room's code")).to_be_hidden()
    ask(teacher, "Which iris?", "setosa, versicolor, virginica")
    expect(phone.get_by_role("checkbox")).to_have_count(3)
    phone.get_by_label("virginica").check()
    press(phone, "Send")
    expect(phone.get_by_role("alert")).to_have_text("Say how sure you are, from 1 to 5.")


def test_a_room_opens_on_the_outline_and_waits_while_it_is_shown_again(open_page):
    teacher = open_page("/lessons")
    press(teacher, "Open a room")
    press(teacher, "Put away")
    press(teacher, "For a room")
    expect_step(teacher, "In words", "Close the vote")
    teacher.get_by_label("Lesson", exact=True).select_option("/outline")
    expect(teacher.get_by_role("heading", name="Outline")).to_be_visible()
    forward(teacher)
    expect_step(teacher, "In words", "Close the vote")


def test_the_board_keeps_its_choices_and_fits_a_projector(open_page, join):
    teacher = open_page("/lessons?lesson=room&step=3&present=1")
    press(teacher, "Open a room")
    phones = [join(teacher), join(teacher, "dark")]
    for phone, name in zip(phones, ["Ann", "Bo"], strict=True):
        name_classes(phone, [name])
    forward(teacher, 2)
    rule, discount = teacher.get_by_label("Combination rule"), teacher.get_by_role("slider", name="Discount")
    masses = teacher.get_by_test_id("witness-masses")
    expect(masses).to_be_visible()
    under_dempster = masses.text_content()
    teacher.route("**/teacher/board", lambda route: route.abort())
    with teacher.expect_event("requestfailed"):
        rule.select_option("yager")
    expect(masses).to_have_count(0)
    teacher.unroute("**/teacher/board")
    expect(masses).to_be_visible()
    assert masses.text_content() != under_dempster
    discount.fill("6")
    for _ in range(2):
        press(teacher, "Put away")
        teacher.locator(".room-bar").get_by_role("button", name="Split").click()
        expect(rule).to_have_value("yager")
        expect(discount).to_have_value("6")
    discount.focus()
    forward(teacher)
    expect(teacher.locator(".room-bar .room-next")).to_be_hidden()
    expect(teacher.locator(".room-layer")).to_be_in_viewport(ratio=1)
    expect(discount).to_have_value("6")

    birds = [f"Greater spotted woodpecker number {k}" for k in range(10)]
    ask(teacher, "Which bird?", ", ".join(birds))
    name_classes(phones[0], birds[:2])
    name_classes(phones[1], birds[1:3], "4")
    forward(teacher, 2)
    expect(teacher.get_by_test_id("witness-sentence")).to_be_in_viewport(ratio=1)
    expect(teacher.get_by_test_id("witness-sentence")).to_contain_text(birds[1])
    is_cut = "(all) => all.some((e) => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 1)"
    assert not teacher.locator(".room-layer, .board-panels, .board-set .chip").evaluate_all(is_cut)

    press(teacher, "Results")
    names = set()
    for button in teacher.locator(".room-layer").get_by_role("button", name="Download").all():
        with teacher.expect_download() as download:
            button.click()
        names.add(download.value.suggested_filename)
    assert len(names) == 3


def test_a_lecture_goes_on_after_a_crash(open_page, join, tmp_path):
    (tmp_path / "room.toml").write_text(LESSON, encoding="utf-8")
    same = {"env": {**os.environ, FOLDER_VARIABLE: str(tmp_path)}, "port": free_port(), "rooms": tmp_path / "rooms"}
    with serve(**same) as (address, _):
        teacher = open_page(f"{address}/lessons?lesson=room")
        press(teacher, "Open a room")
        phones = [join(teacher), join(teacher)]
        press(phones[0], "Chance")
        expect(teacher.get_by_test_id("room-count")).to_have_text("1 answered")
    press(phones[1], "Conflict")
    with serve(**same):
        expect(teacher.get_by_test_id("room-count")).to_have_text("2 answered", timeout=RESTART_MS)
        forward(teacher, 3)
        expect_step(teacher, "In words", "")
        expect(phones[0].get_by_role("status")).to_have_text("✓ Right: Chance.")


def test_the_key_and_the_qr_code_outlast_restarts(open_page, tmp_path):
    port, rooms = free_port(), tmp_path / "rooms"
    with serve(port=port, rooms=rooms) as (address, _):
        teacher = open_page(f"{address}/lessons?step=1")
        press(teacher, "Open a room")
        expect(teacher.locator(".room-join")).to_contain_text("this computer only")
        name = teacher.locator(".room-bar button").first.inner_text()
        moved = {"obstacle": "", "links": [{"address": f"{address}/moved", "qr": "data:,"}]}
        teacher.route("**/teacher/invitation", lambda route: route.fulfill(json=moved))
        expect(teacher.get_by_test_id("room-address")).to_have_text(f"{address}/moved")
        teacher.unroute("**/teacher/invitation")
    with serve(port=port):
        expect(teacher.locator(".room-notice")).to_contain_text("No room has this code", timeout=RESTART_MS)
        expect(teacher.get_by_role("button", name="Open a room")).to_be_visible()
    with serve(port=port, rooms=rooms):
        expect(teacher.get_by_role("button", name=name)).to_be_visible(timeout=RESTART_MS)
        expect(teacher.locator(".room-notice")).to_be_empty()


def test_a_room_works_behind_a_proxy_with_a_prefix_of_its_own(open_page, join, server):
    with proxy(server.removesuffix(PREFIX), "/outer", strip=True) as site:
        teacher = open_page(f"{site}{PREFIX}/lessons?lesson=room")
        press(teacher, "Open a room")
        phone = join(teacher)
        press(phone, "Chance")
        assert phone.url.startswith(site)
        expect(teacher.get_by_test_id("room-count")).to_have_text("1 answered")
