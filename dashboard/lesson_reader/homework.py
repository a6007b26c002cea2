"""The exercises of a course, which a student's download lists whether they were answered or not."""

from contextlib import suppress
from typing import Any

from core import InputError
from dashboard.settings.addresses import Settings

from .facts import SettingsType, facts_at, filled, slots
from .rich_text import as_html
from .steps import Lesson, Step


def question_of(step: Step, settings_type: SettingsType = Settings) -> str:
    """As on its card. The picture is worked out only if the question quotes it."""
    with suppress(InputError):  # the step itself names its mistakes
        facts = facts_at(step.before, "view", settings_type) if slots(step.question) else {}
        return as_html(filled(step.question, facts, facts))
    return as_html(step.question)


def exercises(lessons: dict[str, Lesson], settings_type: SettingsType = Settings) -> list[dict[str, Any]]:
    """As the player takes them."""
    return [
        {"lesson": key, "lessonTitle": lesson.title, "step": number, "place": step.place}
        | {"question": question_of(step, settings_type)}
        for key, lesson in lessons.items()
        for number, step in enumerate(lesson.steps, 1)
        if step.is_exercise
    ]
