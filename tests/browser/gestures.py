"""What a visitor does, and what the address then says."""

from urllib.parse import parse_qsl, urlparse

from playwright.sync_api import expect

from tests.browser.rig import settle

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
WORDS_ON_SCREEN = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const words = [];
    while (walker.nextNode()) {
        const range = document.createRange();
        range.selectNode(walker.currentNode);
        const { top, width } = range.getBoundingClientRect();
        const parent = walker.currentNode.parentElement;
        if (width && top < innerHeight && parent.checkVisibility({ visibilityProperty: true }))
            words.push(...(parent.closest(".spoken") ? [] : walker.currentNode.data.split(/\\s+/)));
    }
    return words.filter((word) => /\\w/.test(word));
}"""


def words_on_screen(page):
    return page.evaluate(WORDS_ON_SCREEN)


def settings_of(page):
    return dict(parse_qsl(urlparse(page.url).query))


def setting(page, name):
    return settings_of(page)[name]


def touch(page, locator, pixels_across, pixels_down, start=(0.5, 0.5), end="touchEnd"):
    """Put a finger on an element, at shares of its size, move it by some pixels and lift it."""
    locator.evaluate("element => element.scrollIntoView({block: 'center'})")
    box, browser = locator.bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + start[0] * box["width"], box["y"] + start[1] * box["height"]
    for step in range(6):
        point = {"x": x + pixels_across * step / 5, "y": y + pixels_down * step / 5}
        kind = "touchMove" if step else "touchStart"
        browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    page.wait_for_timeout(120)  # a finger that rests before it lifts starts no fling
    browser.send("Input.dispatchTouchEvent", {"type": end, "touchPoints": []})


def choose(page, label, option):
    select = page.get_by_role("combobox", name=label)
    select.scroll_into_view_if_needed()
    page.wait_for_timeout(150)  # a scroll that is still under way would close the list
    select.click()
    page.get_by_role("option", name=option, exact=True).click()


def click_at_once(page, locator, **options):
    """Click where an element is, without waiting until it is still, uncovered or up to date."""
    locator.evaluate("element => element.scrollIntoView({block: 'nearest'})")
    box = locator.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, **options)


def download(page, label):
    with page.expect_download() as saved:
        page.get_by_role("button", name=label).first.click()
    return saved.value.path()


def drop(page, name, text):
    page.locator("input[type=file]").first.set_input_files(
        {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    )
    expect(page.get_by_text("How it was understood", exact=True)).to_be_visible(timeout=30_000)
    settle(page)


def scrolled(page):
    return page.get_by_test_id("stMain").evaluate("main => main.scrollTop")
