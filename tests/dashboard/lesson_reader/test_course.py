"""What the built-in course promises to a lecturer, and to the links and answers of earlier releases."""

import re
from pathlib import Path

import pytest

from dashboard.lesson_reader.facts import facts_at
from dashboard.lesson_reader.files import load_all, parse
from dashboard.pictures.catalogue import as_view

ROOT = Path(__file__).parents[3]
LESSONS = load_all()[0]
RELEASED = sorted(ROOT.glob("tests/released/format-[12]/lessons/[1-6]-*.toml"))


@pytest.mark.parametrize("file", RELEASED, ids=lambda file: f"{file.parents[1].name}-{file.stem}")
def test_every_released_step_and_guess_is_still_in_range(file):
    released, steps = parse(file.read_text(encoding="utf-8")).steps, LESSONS[file.stem].steps
    assert len(steps) >= len(released)
    assert [now.title for then, now in zip(released, steps, strict=False) if len(now.choices) < len(then.choices)] == []


@pytest.mark.parametrize("key", LESSONS)
def test_the_released_exercises_ask_the_same(key):
    def asked(lesson):
        return [(step.question, step.answer, step.goal) for step in lesson.steps if step.is_exercise]

    released = ROOT / "tests" / "released" / "format-2" / "lessons" / f"{key}.toml"
    assert asked(LESSONS[key]) == asked(parse(released.read_text(encoding="utf-8")))


def test_the_plan_adds_up_the_notes_of_every_step_of_the_lecture():
    plan = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    lessons, planned = list(LESSONS.values()), []
    for start, end, lesson, first, last in re.findall(r"\| (\d+)–(\d+) \| (\d) \| (\d)(?:–(\d))? \|", plan):
        steps = lessons[int(lesson) - 1].steps[int(first) - 1 : int(last or first)]
        assert sum(int(step.notes.split()[0]) for step in steps) == int(end) - int(start)
        planned += steps
    assert (planned, end) == ([step for lesson in lessons for step in lesson.steps if step.is_lecture], "90")


def test_the_app_is_sure_of_the_mushroom_and_the_same_app_with_conformity_is_not():
    opening, closing = LESSONS["1-mass"].steps[0], LESSONS["6-beyond"].steps[2]
    sure, cautious = facts_at(opening.before), facts_at(closing.after)
    assert sure["probability edible"] == cautious["probability edible"] > 0.995
    assert facts_at(opening.after)["probability deadly"] > 0.5
    assert cautious["width edible"] > 0.98


def test_the_facts_of_the_curve_give_c():
    facts = facts_at(as_view("/?probe=2.6,0.62"))
    z = (facts["score"] - facts["threshold"]) / facts["spread"]
    assert facts["conformity"] == pytest.approx(1 / (1 + z**2))


@pytest.mark.parametrize("names", ["a,a", "a,,b", "a,b,c,d,e,f", "B"])
def test_a_drawing_refuses_names_that_do_not_tell_its_classes_apart(names):
    points = LESSONS["1-mass"].steps[0].before.settings["points"]
    with pytest.raises(ValueError, match=r"different names|twice|repeat|distinct"):
        facts_at(as_view(f"/?data=drawing&points={points}&classes={names}"))
