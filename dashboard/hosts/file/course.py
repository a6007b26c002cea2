"""The lessons as one file. ``course.js`` is its other half."""

import pickle
from collections.abc import Callable
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl

from core import InputError
from dashboard.lesson_reader.cards import examine
from dashboard.lesson_reader.definitions import definitions
from dashboard.lesson_reader.files import FOLDER_VARIABLE, load_all
from dashboard.lesson_reader.steps import Lesson
from dashboard.lesson_reader.turns import chosen_place, course_of, turn
from dashboard.pictures.catalogue import View, painter
from dashboard.settings.addresses import Settings
from dashboard.settings.data_sources import Source

from .document import Document, carried, document

MOST_BYTES = 10_000_000

_NOT_CARRIED = ("guess", "view", "sheet", "present")  # a student starts with the question


def export_address(address: str) -> Document:
    query = address.strip().partition("#")[0].partition("?")[2]
    texts = {name: text for name, text in parse_qsl(query) if name not in _NOT_CARRIED}
    chosen = [key.strip() for key in texts.pop("only").split(",") if key.strip()] if "only" in texts else None
    return export(texts, chosen)


def export(texts: dict[str, str], chosen: list[str] | None = None) -> Document:
    """The course, or its ``chosen`` lessons. It opens at the ``lesson`` and ``step`` in ``texts``."""
    lessons = _lessons(chosen)
    settings = Settings("lessons", dict(texts))
    key, step = chosen_place(settings, lessons)
    if faults := settings.faults():
        raise InputError(f"This address of Lessons has a bad value: {'; '.join(faults)}.")
    content = {
        **_steps_and_pictures(lessons),
        "course": course_of(lessons),
        "definitions": definitions(lessons),
        "start": {"lesson": key, "step": step},
        "startsWithOutline": not texts,
        "madeWith": Settings("lessons", {}).origin(),
    }
    modules = sorted({picture["module"] for picture in content["pictures"]})
    course = document("Lessons", "hosts/file/course.js", modules, content)
    size = len(course.html.encode())
    if size >= MOST_BYTES:
        raise InputError(
            f"The course would take {size / 1e6:.1f} MB, and one file holds under {MOST_BYTES / 1e6:g} MB. "
            "Export fewer lessons, or let more of their steps share a dataset and a model."
        )
    return course


def _lessons(chosen: list[str] | None) -> dict[str, Lesson]:
    """In the order of the course. A mistake in a lesson that is left out stops nothing."""
    lessons, faults = load_all()
    if chosen is None:
        _refuse(faults)
        return lessons
    _refuse([fault for fault in faults if FOLDER_VARIABLE in fault or any(f" {key}." in fault for key in chosen)])
    if not chosen or set(chosen) - set(lessons):
        raise InputError(f"“only” should name some of these lessons, with commas between: {', '.join(lessons)}.")
    return {key: lesson for key, lesson in lessons.items() if key in chosen}


def _refuse(mistakes: list[str]) -> None:
    if mistakes:
        raise InputError(" ".join(["The course cannot be exported until its lessons are mended.", *mistakes]))


def _steps_and_pictures(lessons: dict[str, Lesson]) -> dict[str, Any]:
    """Many steps show the same model, so each slow result is computed once, and each picture and bulk is held once."""
    results: dict[bytes, Any] = {}
    pictures: list[dict[str, Any]] = []
    bulks: dict[str, str] = {}

    class Remembering(Settings):
        def compute(self, function: Callable[..., Any], waiting: str, source: Source, *arguments: Any) -> Any:
            key = pickle.dumps((function, source.key, arguments))
            if key not in results:
                results[key] = function(source, *arguments)
            return results[key]

    def position(view: View | None, parts: list[str]) -> int | None:
        if view is None:
            return None
        settings = Remembering(view.picture, dict(view.settings), parts)
        picture = carried(painter(view.picture).draw(settings), settings, bulks)
        if picture not in pictures:
            pictures.append(picture)
        return pictures.index(picture)

    steps, mistakes = [], []
    for key, lesson in lessons.items():
        mistakes += [f"{lesson.file}: {slip}" for slip in lesson.slips]
        for number, step in enumerate(lesson.steps, 1):
            card, found = examine(step, Remembering)
            mistakes += [f"{lesson.file}, {step.place}: {mistake}" for mistake in found]
            if card:
                shown = {"before": position(step.before, step.controls), "after": position(step.after, step.reveal)}
                steps.append({"turn": turn(key, lesson, number, replace(card, notes="")), **shown})
    _refuse(mistakes)
    return {"steps": steps, "pictures": pictures, "bulks": bulks}
