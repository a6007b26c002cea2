"""A step as the player in ``pictures/lesson_player`` takes it. ``types.js`` there describes each field."""

import hashlib
from dataclasses import asdict
from typing import Any

from dashboard.pictures.answer_board.board import SCALE

from .cards import Card
from .steps import Ask, Lesson, Step

PLAYER = "lesson_player/lesson.js"


def turn(key: str, lesson: Lesson, number: int, card: Card | None) -> dict[str, Any]:
    """Step ``number``, from 1, of the lesson under ``key``. A step with a mistake has no card."""
    step = lesson.steps[number - 1]
    of_its_kind = [other.place for other in lesson.steps if _kind(other) == _kind(step)]
    changes = step.after != step.before or step.reveal != step.controls
    asked = (key, step.place, step.ask.value, step.question, step.choices, card and card.answer)
    return {
        "id": hashlib.sha256(repr(asked).encode()).hexdigest()[:16],
        "lesson": key,
        "lessonTitle": lesson.title,
        "step": number,
        "steps": len(lesson.steps),
        "place": step.place,
        "position": f"{_kind(step)} {of_its_kind.index(step.place) + 1} of {len(of_its_kind)}",
        "isLecture": step.is_lecture,
        "endsPart": step.place == of_its_kind[-1],
        "title": step.title,
        "hasPicture": step.before is not None,
        "hasReveal": card is not None and (step.ask != Ask.NOTHING or changes or bool(step.explanation)),
        "scale": SCALE,
        "card": card and asdict(card),
    }


def _kind(step: Step) -> str:
    if step.is_exercise:
        return "Exercise"
    return "Optional step" if step.is_optional else "Step"


def titles(lessons: dict[str, Lesson]) -> list[tuple[str, str]]:
    return [(key, lesson.title) for key, lesson in lessons.items()]
