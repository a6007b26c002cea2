"""What a visitor does, and what the address then says."""

from urllib.parse import parse_qsl, urlparse

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def settings_of(page):
    return dict(parse_qsl(urlparse(page.url).query))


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
