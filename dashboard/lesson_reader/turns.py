"""A step as the player in ``pictures/lesson`` takes it. ``types.js`` there describes each field."""

import hashlib
from dataclasses import asdict
from typing import Any

from dashboard.pictures.witnesses.board import SCALE

from .cards import Card
from .steps import Ask, Lesson

PLAYER = "lesson/lesson.js"


def turn(key: str, lesson: Lesson, number: int, card: Card | None) -> dict[str, Any]:
    """Step ``number``, from 1, of the lesson under ``key``. A step with a mistake has no card."""
    step = lesson.steps[number - 1]
    of_its_kind = sum(other.is_exercise == step.is_exercise for other in lesson.steps)
    changes = step.after != step.before or step.reveal != step.controls
    asked = (key, step.place, step.ask.value, step.question, step.choices, card and card.answer)
    return {
        "id": hashlib.sha256(repr(asked).encode()).hexdigest()[:16],
        "lesson": key,
        "lessonTitle": lesson.title,
        "step": number,
        "steps": len(lesson.steps),
        "place": step.place,
        "position": f"{step.place.capitalize()} of {of_its_kind}",
        "title": step.title,
        "hasPicture": step.before is not None,
        "hasReveal": card is not None and (step.ask != Ask.NOTHING or changes or bool(step.explanation)),
        "scale": SCALE,
        "card": card and asdict(card),
    }


def titles(lessons: dict[str, Lesson]) -> list[tuple[str, str]]:
    return [(key, lesson.title) for key, lesson in lessons.items()]
