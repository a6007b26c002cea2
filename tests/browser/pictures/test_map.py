"""The plane's map, in exported files."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.rig import move_to, press_at

SPECIES = {"setosa", "versicolor", "virginica"}
NAMES = ".map-name.halo"


def overlap(a, b):
    return all(a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in (("x", "width"), ("y", "height")))


def boxes(page, selector):
    return [element.bounding_box() for element in page.locator(selector).all()]


@pytest.mark.parametrize("width", [1366, pytest.param(340, marks=pytest.mark.slow)])
def test_iris_names_every_answer_in_few_words(open_file, width):
    page = open_file("/", viewport={"width": width, "height": 768})
    assert set(page.locator(NAMES).all_text_contents()) == {*SPECIES, "unknown"}
    words = " ".join(page.locator(".map text").all_text_contents())
    assert "What Cf2 decides" in words
    assert len(words.split()) <= 22
    assert not re.search(r"\d\.\d", words)
    expect(page.get_by_test_id("counts").get_by_role("img")).to_have_accessible_name(
        re.compile(r"Counted: 7 \(1 versicolor, 6 virginica\)\. Imagined: 2")
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("address", "caption"),
    [("/?background=conformity", "C, from the data"), ("/?c=0.3", "What Cf2 decides, at C = 0.30")],
)
def test_classes_are_named_where_they_have_no_region(open_file, address, caption):
    page = open_file(address)
    expect(page.get_by_test_id("map-caption")).to_have_text(caption)
    assert set(page.locator(NAMES).all_text_contents()) >= SPECIES


def test_names_and_card_make_way_for_pins_and_the_probe(open_file):
    page = open_file("/?pins=6.7,-0.05;3.5,2.15;5.7,1;3,0")
    plane = page.get_by_test_id("plane")
    press_at(page, plane, 0.2, 0.12)  # on the card, which lets the press through
    for across, down in [(0.2, 0.13), (0.72, 0.87), (0.35, 0.85)]:  # clear of the pins, to which it snaps
        move_to(page, plane, across, down)
        frame, (ring,) = plane.bounding_box(), boxes(page, ".map .probe")
        assert ring["x"] + ring["width"] / 2 == pytest.approx(frame["x"] + across * frame["width"], abs=2)
        labels = boxes(page, f"{NAMES}, .map-card")
        assert len(labels) == 5
        assert not any(overlap(a, b) for a, b in combinations(labels, 2))
        assert not any(overlap(label, mark) for label in labels for mark in [ring, *boxes(page, ".map .pin")])


@pytest.mark.slow
def test_the_regions_have_the_screens_own_pixels(open_file):
    page = open_file("/?pair=cf1", device_scale_factor=2)
    assert page.locator(".map canvas").evaluate("c => c.width / c.clientWidth") == pytest.approx(2, abs=0.01)


@pytest.mark.slow
def test_a_map_with_no_room_draws_nothing_and_comes_back(open_file):
    page = open_file("/")
    hiding = page.add_style_tag(content=".map { display: none !important; }")
    page.set_viewport_size({"width": 1300, "height": 768})
    expect(page.get_by_test_id("plane")).to_have_class(re.compile("absent"))
    hiding.evaluate("style => style.remove()")
    page.set_viewport_size({"width": 1366, "height": 768})
    expect(page.locator(NAMES).first).to_be_visible()


def test_the_ring_beside_the_spread_hides_no_label_of_the_curve(open_file):
    page = open_file("/?detail=origin&probe=4.385,1.95")  # its C is about one half
    assert not any(overlap(a, b) for a, b in combinations(boxes(page, ".origin .halo"), 2))
    expect(page.get_by_test_id("origin-of-c")).to_contain_text("threshold 0.227, spread 0.0732")


def test_the_neighbours_follow_the_drag_and_nothing_speaks_of_the_idm(open_file):
    page = open_file("/?model=eknn&k=5")
    neighbours = page.get_by_test_id("counts").get_by_role("img")
    expect(neighbours).to_have_accessible_name(re.compile(r"Reliability of 5 neighbours:( v\w+ 0\.[1-9]\d[,.]){5}$"))
    assert not re.search("IDM|[Ii]magin|Dirichlet", page.locator(".lab").first.text_content())
    box = page.get_by_test_id("plane").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + 5, box["y"] + box["height"] - 5, steps=3)
    expect(neighbours).to_have_accessible_name(re.compile(r":( setosa 0\.00[,.]){5}$"))
    expect(page.locator(".tie.faint")).to_have_count(5)
