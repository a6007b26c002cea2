"""Evidential k-NN on the plane, in an exported file."""

import re

from playwright.sync_api import expect


def test_the_neighbours_follow_the_drag_and_nothing_speaks_of_the_idm(open_file):
    page = open_file("/?model=eknn&k=5")
    neighbours = page.get_by_test_id("neighbours").get_by_role("img")
    expect(neighbours).to_have_count(5)
    expect(neighbours.first).to_have_accessible_name(re.compile(r"v\w+, with reliability 0\.[1-9]"))
    assert not re.search("IDM|[Ii]magin|Dirichlet", page.locator(".lab").first.text_content())
    box = page.get_by_test_id("plane").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + 5, box["y"] + box["height"] - 5, steps=3)
    expect(neighbours.first).to_have_accessible_name("setosa, with reliability 0.00")
    expect(page.locator(".tie.faint")).to_have_count(5)
