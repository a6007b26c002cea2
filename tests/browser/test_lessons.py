from playwright.sync_api import expect

from tests.browser.rig import settle


def test_a_lesson_can_be_taken_by_keyboard(open_page):
    page = open_page("/lessons")
    choice = page.get_by_role("button", name="0.5", exact=True)
    choice.press("Enter")
    expect(page.get_by_text("You said")).to_be_visible()
    settle(page)
    expect(choice).to_be_focused()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_text("Step 2 of 4")).to_be_visible()
    settle(page)
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="0", exact=True)).to_be_focused()


def test_on_a_phone_the_picture_comes_before_next(open_page):
    page = open_page("/lessons", viewport={"width": 390, "height": 800})
    parts = [".st-key-choices", ".st-key-live-lesson-basics", ".st-key-lesson-next"]
    tops = [page.locator(part).bounding_box()["y"] for part in parts]
    assert tops == sorted(tops)
