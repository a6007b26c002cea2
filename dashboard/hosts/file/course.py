"""The lessons as one file. ``course.js`` is its other half."""

import pickle
from collections.abc import Callable
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl

from core import InputError
from dashboard.lesson_reader.cards import work_out
from dashboard.lesson_reader.files import FOLDER_VARIABLE, load_all
from dashboard.lesson_reader.homework import exercises
from dashboard.lesson_reader.sheets import sheets
from dashboard.lesson_reader.steps import Lesson
from dashboard.lesson_reader.turns import titles, turn
from dashboard.pictures.catalogue import View, page_of, painter
from dashboard.settings.addresses import Settings
from dashboard.settings.data_sources import Source
from dashboard.settings.fields import Choice, Number

from .document import Document, carried, document

PATH = "/lessons"
MOST_BYTES = 10_000_000

_NOT_CARRIED = ("guess", "view", "sheet", "present")  # a student starts with the question


def is_its_address(address: str) -> bool:
    return page_of(address) == PATH


def export_address(address: str) -> Document:
    query = address.strip().partition("#")[0].partition("?")[2]
    texts = {name: text for name, text in parse_qsl(query) if name not in _NOT_CARRIED}
    chosen = [key.strip() for key in texts.pop("only").split(",") if key.strip()] if "only" in texts else None
    return export(texts, chosen)


def export(texts: dict[str, str], chosen: list[str] | None = None) -> Document:
    """The course, or its ``chosen`` lessons. It opens at the ``lesson`` and ``step`` in ``texts``."""
    lessons = _lessons(chosen)
    sheet = None if texts.keys() & {"lesson", "step"} else "outline"
    start = _start(lessons, texts)
    packer = _Packer()
    for key, lesson in lessons.items():
        packer.add(key, lesson)
    _refuse(packer.mistakes)
    content = {
        "lessons": titles(lessons),
        "exercises": exercises(lessons),
        "start": start,
        "firstSheet": sheet,
        "sheets": sheets(lessons),
        "steps": packer.steps,
        "pictures": packer.pictures,
        "bulks": packer.bulks,
        "madeWith": Settings("lessons", {}).origin(),
    }
    modules = sorted({picture["module"] for picture in packer.pictures})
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


def _start(lessons: dict[str, Lesson], texts: dict[str, str]) -> dict[str, Any]:
    settings = Settings("lessons", texts)
    key = settings.get("lesson", Choice(dict(titles(lessons))))
    step = settings.get("step", Number(1, len(lessons[key].steps), 1))
    if faults := settings.faults():
        raise InputError(f"This address of Lessons has a bad value: {'; '.join(faults)}.")
    return {"lesson": key, "step": step}


def _remembering_settings() -> type[Settings]:
    """Settings that share their slow results, since many steps show the same model."""
    results: dict[bytes, Any] = {}

    class Remembering(Settings):
        def compute(self, function: Callable[..., Any], waiting: str, source: Source, *arguments: Any) -> Any:
            key = pickle.dumps((function, source.key, arguments))
            if key not in results:
                results[key] = function(source, *arguments)
            return results[key]

    return Remembering


class _Packer:
    """Gathers the steps, and holds each picture and each bulk once."""

    def __init__(self) -> None:
        self.steps: list[dict[str, Any]] = []
        self.pictures: list[dict[str, Any]] = []
        self.bulks: dict[str, str] = {}
        self.mistakes: list[str] = []
        self._settings_type = _remembering_settings()

    def add(self, key: str, lesson: Lesson) -> None:
        self.mistakes += [f"{lesson.file}: {slip}" for slip in lesson.slips]
        for number, step in enumerate(lesson.steps, 1):
            try:
                card = replace(work_out(step, self._settings_type), notes="")
                before = self._picture(step.before, step.controls)
                after = self._picture(step.after, step.reveal)
            except InputError as mistake:
                self.mistakes.append(f"{lesson.file}, {step.place}: {mistake}")
                continue
            if warning := card.warning():
                self.mistakes.append(f"{lesson.file}, {step.place}: {warning}")
            self.steps.append({"turn": turn(key, lesson, number, card), "before": before, "after": after})

    def _picture(self, view: View | None, parts: list[str]) -> int | None:
        """Its position in ``pictures``."""
        if view is None:
            return None
        settings = self._settings_type(view.picture, dict(view.settings), parts)
        picture = carried(painter(view.picture).draw(settings), settings, self.bulks)
        if picture not in self.pictures:
            self.pictures.append(picture)
        return self.pictures.index(picture)
