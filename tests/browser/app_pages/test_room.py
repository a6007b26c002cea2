import os

import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from dashboard.lessons.files import FOLDER_VARIABLE
from tests.browser.proxy import proxy
from tests.browser.rig import DASHBOARD, serve
from tests.room_lesson import LESSON

PREFIX = "/courses/lab"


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

    teacher.keyboard.press("PageDown")
    phones[0].get_by_label("Your number").fill("0,9999")
    phones[0].context.set_offline(True)
    press(phones[0], "Send")
    expect(phones[0].get_by_role("status")).to_contain_text("not sent yet")
    phones[0].context.set_offline(False)
    expect(count).to_have_text("1 answered")
    for stage in ("Close the vote", "Show the split", "Reveal"):
        teacher.locator(".room-bar").get_by_role("button", name=stage).click()
    expect(phones[0].get_by_role("status")).to_have_text("✓ Right: 0.9999.")

    teacher.keyboard.press("PageDown")
    for phone, names in zip(phones, [["Ann"], ["Ann", "Bo"], ["Cy"]], strict=True):
        for name in [*names, "3"]:
            phone.get_by_label(name, exact=True).check()
        press(phone, "Send")
    expect(count).to_have_text("3 answered")
    for phone in phones[:2]:
        assert Axe().run(phone).violations_count == 0
    teacher.keyboard.press("PageDown")
    teacher.keyboard.press("PageDown")
    expect(teacher.locator(".room-witnesses")).to_contain_text("Ann")

    press(teacher, "Witnesses")
    teacher.get_by_label("Your question").fill("<b>Which?</b>")
    teacher.get_by_label("2 to 10 classes").fill("<i>a, b")
    press(teacher, "Ask the room")
    expect(phones[2].get_by_role("heading")).to_have_text("<b>Which?</b>")
    expect(teacher.locator(".room > .sentence")).to_have_text("<b>Which?</b>")

    press(teacher, "Results")
    assert list(downloaded(teacher, "Download the results").votes) == [2, 1, 0, 3, 1, 1, 1, 1]
    assert list(downloaded(teacher, "Download the witnesses").answer) == ["Ann", "Ann|Bo", "Cy"]
    press(teacher, "End the room")
    press(teacher, "End it and delete them")
    expect(phones[0].get_by_role("status")).to_contain_text("No room has this code")


def test_a_room_works_behind_a_proxy_with_a_prefix_of_its_own(open_page, join, server):
    with proxy(server.removesuffix(PREFIX), "/outer", strip=True) as site:
        teacher = open_page(f"{site}{PREFIX}/lessons?lesson=room")
        press(teacher, "Open a room")
        phone = join(teacher)
        press(phone, "Chance")
        assert phone.url.startswith(site)
        expect(teacher.get_by_test_id("room-count")).to_have_text("1 answered")
