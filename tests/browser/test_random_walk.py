"""Walks each page at random, and checks after each step that only the setting acted on has moved."""

import json
import random
import re
from dataclasses import dataclass, field

import pytest
from playwright.sync_api import expect

from dashboard.pictures.draw.starts import shapes
from tests.browser.gestures import choose, click_at_once, settings_of, touch
from tests.browser.rig import follow_menu, settle


@dataclass
class Walk:
    start: str
    menu: tuple  # the page's group and title
    sliders: dict = field(default_factory=dict)  # a slider's selector, and the settings that it may move
    selects: dict = field(default_factory=dict)  # a select's label, its setting and some options
    tucked: dict = field(default_factory=dict)  # the same, for selects inside a popover
    typed: dict = field(default_factory=dict)  # a number's label inside that popover, its setting and some values


SCORES = ("score", ["Isolation forest", "Class-wise Mahalanobis"])
WALKS = {
    "plane": Walk(
        "/?score=lof&flagged=20&noise=30&k=4",
        ("Atypical instances", "The plane"),
        sliders={"[data-testid=c-slider]": {"probe_c"}},
        tucked={"Conformity score": SCORES},
    ),
    "draw": Walk(f"/draw?points={shapes()[0].points}", ("Atypical instances", "Draw")),
    "noise": Walk(
        "/noise?seed=5&dissimilarity=conflict&level=60",
        ("Rich labels", "Label noise"),
        sliders={"[data-testid=noise-slider]": {"level"}},
        tucked={"Class": ("class", ["versicolor", "virginica"])},
        typed={"Seed": ("seed", ["6", "7"])},
    ),
    "basics": Walk(
        "/basics?rule=yager&discount2=20",
        ("Learn", "Basics"),
        sliders={"[aria-label^='Witness 1: mass on cook,']": {"m1"}, "select": {"rule"}},  # the same keys move both
    ),
    "rows": Walk(
        "/rows?hide=3&map=pca&flagged=10&row=4",
        ("Research", "Rows"),
        sliders={"[data-testid=c-slider]": {"c"}, "[data-testid=flagged-slider]": {"flagged"}},
        tucked={"Scaling": ("scaling", ["From 0 to 1", "As they are"])},
    ),
    "novelty": Walk(
        "/novelty?splits=3&seed=2&score=mahalanobis",
        ("Research", "Novelty"),
        tucked={"Novel points": ("novel", ["Hide setosa", "Hide versicolor"])},
    ),
    "properties": Walk(
        "/properties?row=cf3&property=weakening&na=5&s=1&c=0.3",
        ("Atypical instances", "Properties"),
        sliders={"[data-testid=c-slider]": {"c"}},
        selects={"The point's neighbours": ("example", ["7 apple, 0 pear, 0 plum", "6 apple, 1 pear, 0 plum"])},
    ),
    "lessons": Walk("/lessons?lesson=5-labels&step=2&guess=1", ("Learn", "Lessons"), {"input[type=range]": {"view"}}),
    "students": Walk('/students?table=[["A",1,2,3,1,1,0,0],["B",2,2,2,1,0,0,1]]', ("Rich labels", "Students")),
    "experiments": Walk("/experiments", ("Rich labels", "Experiments"), typed={"Seed": ("seed", ["7"])}),
    "data": Walk("/data", ("Research", "Your data")),
}


class Walker:
    """Each step returns the settings that it may change."""

    def __init__(self, page, walk, rng):
        self.page, self.walk, self.rng = page, walk, rng
        self.earlier = []  # the settings that Back should bring, latest last
        self.expected = settings_of(page)

    def steps(self):
        steps = [self.peek_into_popovers, self.reload, self.leave_and_return, self.back, self.back]
        if self.page.get_by_test_id("plane").count():
            steps += [self.click_plane, self.click_plane]
        if self.walk is WALKS["draw"]:
            steps += [self.click_canvas, self.click_canvas]
        if self.walk.sliders:
            steps += [self.swipe_over_slider, self.nudge_slider]
        if self.walk.selects:
            steps += [self.select]
        if self.walk.tucked:
            steps += [self.select_in_popover]
        if self.walk.typed:
            steps += [self.type_and_download]
        if self.walk is WALKS["students"]:
            steps += [self.type_and_double_click_in_table]
        if self.walk is WALKS["lessons"]:
            steps += [self.double_click_next]
        return [*steps, self.double_click_share]

    def take(self, step):
        may_change = step() or set()
        settle(self.page)
        found = settings_of(self.page)
        moved = {name for name in found | self.expected if found.get(name) != self.expected.get(name)}
        assert moved <= may_change, f"{step.__name__} turned {self.expected} into {found}"
        if moved:
            self.earlier.append(self.expected)
        self.expected = found

    def peek_into_popovers(self):
        for button in self.page.get_by_test_id("stPopoverButton").all()[::-1]:
            button.click()
            settle(self.page)
            self.page.keyboard.press("Escape")

    def reload(self):
        self.page.reload()

    def leave_and_return(self):
        elsewhere = WALKS["basics" if self.walk is WALKS["data"] else "data"]
        follow_menu(self.page, *elsewhere.menu)
        follow_menu(self.page, *self.walk.menu)
        self.earlier.clear()

    def back(self):
        if self.earlier:
            self.page.go_back()
            self.expected = self.earlier.pop()

    def click_plane(self):
        position = {"x": self.rng.randrange(20, 300), "y": self.rng.randrange(20, 250)}
        self.page.get_by_test_id("plane").click(position=position)
        return {"probe", "probe_c"}

    def click_canvas(self):
        position = {"x": self.rng.randrange(20, 300), "y": self.rng.randrange(20, 250)}
        self.page.get_by_test_id("canvas").click(position=position)
        return {"points"}

    def swipe_over_slider(self):
        slider = self.page.locator(self.rng.choice(list(self.walk.sliders))).first
        touch(self.page, slider, 0, -80, start=(self.rng.uniform(0.1, 0.9), 0.5))

    def nudge_slider(self):
        selector, settings = self.rng.choice(list(self.walk.sliders.items()))
        self.page.locator(selector).first.press(self.rng.choice(["ArrowUp", "ArrowDown"]))
        return settings

    def select(self, selects=None):
        label, (setting, options) = self.rng.choice(list((selects or self.walk.selects).items()))
        choose(self.page, label, self.rng.choice(options))
        return {setting}

    def select_in_popover(self):
        self.page.get_by_test_id("stPopoverButton").first.click()
        may_change = self.select(self.walk.tucked)
        settle(self.page)
        self.page.locator(".masthead h1").click()
        return may_change

    def type_and_download(self):
        label, (setting, values) = self.rng.choice(list(self.walk.typed.items()))
        value = self.rng.choice(values)
        self.page.get_by_test_id("stPopoverButton").first.click()
        self.page.get_by_role("spinbutton", name=label).fill(value)
        with self.page.expect_download(timeout=120_000) as saved:
            click_at_once(self.page, self.page.get_by_role("button", name=re.compile("Download.*CSV")).first)
        assert f"{setting}={value}" in saved.value.path().read_text(encoding="utf-8")
        return {setting}

    def type_and_double_click_in_table(self):
        rows = self.page.locator(".roster tbody tr")
        before = rows.count()
        self.page.get_by_label("Row 1: Course 1").fill("13")
        self.page.get_by_role("button", name="Add a student").dblclick()
        settle(self.page)
        table = json.loads(settings_of(self.page)["table"])
        assert (len(table), table[0][1]) == (before + 1, 13)
        self.earlier.clear()  # the two edits may make one entry of the history, or two
        self.expected = settings_of(self.page)

    def double_click_next(self):
        step = int(self.expected["step"])
        self.page.get_by_role("button", name="Next", exact=True).dblclick(delay=100)
        settle(self.page)
        assert settings_of(self.page)["step"] == str(step + 1)
        self.page.go_back()

    def double_click_share(self):
        self.page.get_by_role("button", name="Share").dblclick()
        expect(self.page.get_by_alt_text("QR code of the link")).to_be_visible()
        self.page.keyboard.press("Escape")


@pytest.mark.slow
@pytest.mark.parametrize("name", WALKS)
def test_no_setting_moves_by_itself(open_page, name):
    rng = random.Random(name)
    walker = Walker(open_page(WALKS[name].start, has_touch=True), WALKS[name], rng)
    steps = walker.steps() * (2 if name == "plane" else 1)
    for step in rng.sample(steps, len(steps)):
        walker.take(step)
    walker.take(walker.peek_into_popovers)  # Share makes Python run, which brings out any edit still held back
