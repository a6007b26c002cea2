"""The lessons as the player in ``pictures/lesson_player`` takes them. ``types.js`` there describes each field."""

import hashlib
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from core import InputError
from dashboard.pictures.answer_board.board import SCALE
from dashboard.settings.addresses import Settings
from dashboard.settings.fields import Choice, Number

from .cards import Card
from .facts import SettingsType, facts_at, filled, slots
from .rich_text import as_html, as_plain
from .steps import Ask, Lesson, Step


def chosen_place(settings: Settings, lessons: dict[str, Lesson]) -> tuple[str, int]:
    """The key of the lesson that an address names, and its step from 1."""
    key = settings.get("lesson", Choice({key: lesson.title for key, lesson in lessons.items()}))
    return key, settings.get("step", Number(1, len(lessons[key].steps), 1))


def turn(key: str, lesson: Lesson, number: int, card: Card | None) -> dict[str, Any]:
    """Step ``number``, from 1, of the lesson under ``key``. A step with a mistake has no card."""
    step = lesson.steps[number - 1]
    of_its_kind = [other.place for other in lesson.steps if other.kind == step.kind]
    changes = step.after != step.before or step.reveal != step.controls
    asked = (key, step.place, step.ask.value, step.question, step.choices, card and card.answer)
    return {
        **_heading(key, lesson, number, as_plain(card.question) if card else ""),
        "id": hashlib.sha256(repr(asked).encode()).hexdigest()[:16],
        "steps": len(lesson.steps),
        "position": f"{step.kind} {of_its_kind.index(step.place) + 1} of {len(of_its_kind)}",
        "isLecture": step.is_lecture,
        "endsPart": step.place == of_its_kind[-1],
        "title": step.title,
        "hasPicture": step.before is not None,
        "hasReveal": card is not None and (step.ask != Ask.NOTHING or changes or bool(step.explanation)),
        "scale": SCALE,
        "card": card and asdict(card),
    }


def course_of(lessons: dict[str, Lesson], settings_type: SettingsType = Settings) -> dict[str, Any]:
    """The lessons, and the exercises that a student's download lists whether they were answered or not."""
    outline = [
        {"key": key, "title": lesson.title, "summary": lesson.summary, "steps": len(lesson.steps)}
        | {"hasLecture": lesson.steps[0].is_lecture}
        for key, lesson in lessons.items()
    ]
    exercises = [
        _heading(key, lesson, number, question_of(step, settings_type))
        for key, lesson in lessons.items()
        for number, step in enumerate(lesson.steps, 1)
        if step.is_exercise
    ]
    return {"lessons": outline, "exercises": exercises}


def question_of(step: Step, settings_type: SettingsType = Settings) -> str:
    """As a student's download words it. The picture is worked out only if the question quotes it."""
    question = step.question
    with suppress(InputError):  # the step itself names its mistakes
        facts = facts_at(step.before, "view", settings_type) if slots(question) else {}
        question = filled(question, facts, facts)
    return as_plain(as_html(question))


def _heading(key: str, lesson: Lesson, number: int, question: str) -> dict[str, Any]:
    place = lesson.steps[number - 1].place
    return {"lesson": key, "lessonTitle": lesson.title, "step": number, "place": place, "question": question}
