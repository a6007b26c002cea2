"""Lessons as text files. ``docs/teaching.md`` describes the format."""

import os
import tomllib
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from core import InputError
from core.data import as_lines, load
from dashboard.pictures.catalogue import View, as_view

from . import slips as lesson_slips
from .steps import TRENDS, Lesson, Step

FOLDER_VARIABLE = "BELIEF_LAB_LESSONS"

_BUILT_IN = Path(__file__).parent
_TEXTS = ("title", "view", "text", "question", "answer", "explanation")
_LISTS = ("controls", "reveal", "choices")


def _step(entry: Any) -> Step:
    if not isinstance(entry, dict):
        raise InputError("it should start with [[step]].")
    if strays := entry.keys() - {*_TEXTS, *_LISTS, "then"}:
        raise InputError(f"“{min(strays)}” is not one of {', '.join([*_TEXTS, *_LISTS])} or then.")
    for name in [*_TEXTS, *entry.keys() & {"then"}]:
        if not isinstance(entry.get(name), str):
            raise InputError(f"it needs “{name}”, as text in quotes.")
    for name in _LISTS:
        if not isinstance(entry.get(name, []), list):
            raise InputError(f"“{name}” should be a list in square brackets.")
    try:
        before = as_view(entry["view"])
    except InputError as expected:
        raise InputError(f"“view” should be {expected}.") from None
    pairs = parse_qsl(entry.get("then", "").rpartition("?")[2], keep_blank_values=True)
    changes = {name.strip(): text.strip() for name, text in pairs}
    return Step(
        **{name: entry[name] for name in _TEXTS if name != "view"},
        before=before,
        after=View(before.picture, before.settings | changes),
        controls=[str(control) for control in entry.get("controls", [])],
        reveal=[str(control) for control in entry.get("reveal", entry.get("controls", []))],
        choices=[str(choice) for choice in entry.get("choices") or TRENDS],
    )


def parse(source: str, file: str = "") -> Lesson:
    try:
        content = tomllib.loads(source)
    except tomllib.TOMLDecodeError as fault:
        raise InputError(lesson_slips.syntax_fault(source, fault)) from None
    slips = lesson_slips.stray_keys(source, content)
    if not (isinstance(content.get("title"), str) and isinstance(content.get("step"), list) and content["step"]):
        raise InputError(" ".join(["A lesson needs a title, and at least one [[step]].", *slips]))
    steps = []
    for number, entry in enumerate(content["step"], 1):
        try:
            steps.append(_step(entry))
        except InputError as fault:
            raise InputError(f"In step {number}, {fault}") from None
    return Lesson(content["title"], steps, source, slips + lesson_slips.lost_backslashes(source), file)


def load_all() -> tuple[dict[str, Lesson], list[str]]:
    """The lessons by file name, and what is wrong with the others. A teacher's file replaces ours of the same name."""
    lessons, faults, folders = {}, [], [_BUILT_IN]
    if own := os.environ.get(FOLDER_VARIABLE):
        folders.append(Path(own).expanduser())
        if not folders[-1].is_dir():
            faults.append(f"{FOLDER_VARIABLE} does not name a folder.")
        for path in sorted(folders[-1].glob("[!.]*.toml.txt")):
            faults.append(f"The lesson file {path.name} is left out. Its name should end in .toml.")
    for path in (path for folder in folders for path in sorted(folder.glob("[!.]*.[tT][oO][mM][lL]"))):
        try:
            lessons[path.stem] = parse("".join(as_lines(load(path))), path.name)
        except InputError as fault:
            faults.append(f"The lesson file {path.name} is left out. {fault}")
    return lessons, faults
