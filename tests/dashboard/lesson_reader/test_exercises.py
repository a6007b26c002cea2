"""The built-in exercises, against answers worked out by hand."""

import math
from pathlib import Path

import pytest

from dashboard.lesson_reader.cards import work_out
from dashboard.lesson_reader.files import parse

FILES = sorted((Path(__file__).parents[3] / "dashboard" / "lessons").glob("*.toml"))
LESSONS = [parse(file.read_text(encoding="utf-8")) for file in FILES]
EXERCISES = {step.title: step for lesson in LESSONS for step in lesson.steps if step.is_exercise}
BY_HAND = {
    "Place a bet": 0.25 + 0.3 / 2 + 0.2 / 2 + 0.15 / 3,
    "Dempster's rule by hand": 0.7 * (0.2 + 0.4) / (1 - 0.7 * 0.4),
    "The IDM by hand": (5 + 2) / (5 + 6 + 2),
    "Cf1 by hand": 0.7 * (1 + 2) / (7 + 2) + 0.3,
    "Cf3 by hand": 0.6 * (4 + 2) / (7 + 2) + 0.4,
    "A weight by hand": 1 - math.hypot(0.1 + 0.4 / 2, 0.4 / 2),
    "An MDRL by hand": (0.6 * 5 + 0.2 * 12 + 0.12 * 13) / (0.6 + 0.2 + 0.12),
    "Ignorance by hand": 59 * 58 / (178 * 177),
}


def test_each_lesson_ends_with_a_number_and_a_goal_and_has_notes():
    for lesson in LESSONS:
        assert {step.ask for step in lesson.steps if step.is_exercise} == {"number", "goal"}
        assert all(step.notes for step in lesson.steps if not step.is_exercise)
    assert BY_HAND.keys() == {title for title, step in EXERCISES.items() if step.ask == "number"}


@pytest.mark.parametrize("title", BY_HAND)
def test_a_number_is_the_one_worked_out_by_hand(title):
    assert work_out(EXERCISES[title]).value == pytest.approx(BY_HAND[title])
