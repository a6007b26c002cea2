"""The facts that a picture tells in an exported file, against Python's, and each built-in goal by real drags."""

from fnmatch import fnmatchcase
from functools import partial

import pytest

from dashboard.hosts.file import views
from dashboard.lesson_reader.facts import facts_at
from dashboard.pictures.catalogue import View, as_view, painter
from dashboard.settings.addresses import Settings
from tests.browser.offline import Chromium
from tests.dashboard.lesson_reader.test_exercises import EXERCISES

LISTEN = """addEventListener("belief-facts", (event) => { window.told = event.detail; });
addEventListener("belief-change", (event) => { window.changes = event.detail; });"""
CHANGES = """return import("pictures/shared/mount.js").then(({ asText }) =>
  Object.entries(window.changes ?? {}).map(([name, value]) => [name, asText(value)]))"""
PLANE, C, NOISE = "[data-testid=plane]", "[data-testid=c-slider]", "[data-testid=noise-slider]"


def mass(witness, claim):
    return f"[aria-label^='Witness {witness}: mass on {claim},']"


# Each drag is an element, and the stops on it.
SOLUTIONS = {
    "Possible, but unproven": [(mass(1, "butler or cook"), (0.05, 0.5), (1, 0.5))],
    "Blame the gardener": [(mass(witness, "gardener"), (0.05, 0.5), (0.45, 0.5)) for witness in (1, 2)],
    "Ordinary, and still unsure": [(PLANE, (0.3, 0.7), (0.62, 0.4))],
    "Make Cf2 keep two classes": [(C, (0.95, 0.5), (0.56, 0.5))],
    "Tip the balance": [(NOISE, (0.05, 0.5), (0.69, 0.5))],
    "Two curves apart": [(NOISE, (0.05, 0.5), (0.75, 0.5))],
}


@pytest.fixture
def show(browser, tmp_path, monkeypatch):
    context, faults = browser.new_context(viewport={"width": 950, "height": 768}, offline=True), []
    context.add_init_script(LISTEN)
    file = Chromium(context.new_page())
    file.page.on("pageerror", lambda error: faults.append(error.stack))

    def show(view, parts=None):
        monkeypatch.setattr(views, "Settings", partial(Settings, parts=parts))
        views.export(view).save(tmp_path / "view.html")
        file.open(tmp_path / "view.html")
        return file

    yield show
    context.close()
    assert not faults


def pythons_facts(file, view):
    settings = view.settings | dict(file.run(CHANGES))
    return facts_at(View(view.picture, {name: text for name, text in settings.items() if text}))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("address", "drag"),
    [
        ("/basics?suspects=cook,Bo,Cy&rule=pcr6", (mass(1, "Bo"), (0.05, 0.5), (0.4, 0.5))),
        ("/basics?m1=100,0,0,0,0,0,0&m2=0,100,0,0,0,0,0", (mass(2, "anyone"), (0.05, 0.5), (0.4, 0.5))),
        ("/noise", (NOISE, (0.3, 0.5), (0.7, 0.5))),
        ("/noise?refined=1", (NOISE, (0.3, 0.5), (0.7, 0.5))),
        ("/students", (".label-pad", (0.5, 0.5), (0.4, 0.6))),
        ("/draw", ("[data-testid=canvas]", (0.2, 0.2), (0.6, 0.4))),
        ("/?probe=5,1.6", (C, (0.95, 0.5), (0.3, 0.5))),
        ("/?pair=cf1&noise=30&probe=2.6,0.62", (C, (0.1, 0.5), (0.8, 0.5))),
    ],
)
def test_the_told_facts_are_pythons(show, address, drag):
    view = as_view(address)
    file, patterns = show(view), painter(view.picture).LIVE

    def compare():
        facts, told = pythons_facts(file, view), file.run("return told")
        live = {name: facts[name] for name in facts if any(fnmatchcase(name, pattern) for pattern in patterns)}
        assert told == pytest.approx(live, abs=1e-9, nan_ok=True)
        return repr(told)

    at_first = compare()
    file.drag(*drag)
    assert compare() != at_first


@pytest.mark.slow
@pytest.mark.parametrize("title", [title for title, step in EXERCISES.items() if step.goal])
def test_a_drag_meets_the_goal_for_the_browser_and_for_python(show, title):
    step = EXERCISES[title]
    file = show(step.before, step.controls)
    for drag in SOLUTIONS[title]:
        assert not all(condition.holds(file.run("return told")) for condition in step.goal)
        file.drag(*drag)
    for facts in (file.run("return told"), pythons_facts(file, step.before)):
        assert [condition for condition in step.goal if not condition.holds(facts)] == []
