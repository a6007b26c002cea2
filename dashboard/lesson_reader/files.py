"""Lessons as text files. ``docs/lessons.md`` describes the format."""

import os
import tomllib
from functools import lru_cache
from pathlib import Path

from core import InputError
from core.readers import as_lines, load

from . import slips
from .entries import as_step, mistakes_in
from .faults import noting
from .steps import Lesson

FOLDER_VARIABLE = "BELIEF_LAB_LESSONS"

_BUILT_IN = Path(__file__).parents[1] / "lessons"


def parse_sound_steps(source: str, file: str = "") -> tuple[Lesson, list[str]]:
    """The lesson with the steps whose form is right, and the mistakes in the others."""
    try:
        content = tomllib.loads(source)
    except tomllib.TOMLDecodeError as fault:
        raise InputError(slips.syntax_fault(source, fault)) from None
    strays = slips.stray_keys(content)
    if not (isinstance(content.get("title"), str) and isinstance(content.get("step"), list) and content["step"]):
        raise InputError(" ".join(["A lesson needs a title, and at least one [[step]].", *strays]))
    steps, mistakes = [], []
    for kind, number, entry in slips.entries(content):
        if found := mistakes_in(entry, kind):
            mistakes += [f"In {kind} {number}, {mistake}" for mistake in found]
        else:
            steps.append(as_step(entry, kind, number))
    all_slips = strays + slips.out_of_order(steps) + (slips.lost_backslashes(source) or slips.shown_as_typed(steps))
    return Lesson(content["title"], steps, source, all_slips, file, str(content.get("summary", ""))), mistakes


@lru_cache(maxsize=100)  # a page reads all lessons at every click
def parse(source: str, file: str = "") -> Lesson:
    lesson, mistakes = parse_sound_steps(source, file)
    if mistakes:
        raise InputError(" ".join(mistakes))
    return lesson


def read_source(path: Path) -> str:
    return "".join(as_lines(load(path)))


def lesson_files(folder: Path) -> tuple[list[Path], list[str]]:
    """A folder's lesson files in order, and a sentence on each file that only looks like one."""
    misnamed = sorted(folder.glob("[!.]*.toml.txt"))
    faults = [f"The lesson file {path.name} is left out. Its name should end in .toml." for path in misnamed]
    return sorted(folder.glob("[!.]*.[tT][oO][mM][lL]")), faults


def load_all() -> tuple[dict[str, Lesson], list[str]]:
    """The lessons by file name, and what is wrong with the others. A teacher's file replaces ours of the same name."""
    paths, faults = lesson_files(_BUILT_IN)
    if own := os.environ.get(FOLDER_VARIABLE):
        folder = Path(own).expanduser()
        own_paths, faults = lesson_files(folder)
        paths += own_paths
        if not folder.is_dir():
            faults.append(f"{FOLDER_VARIABLE} does not name a folder.")
    lessons = {}
    for path in paths:
        with noting(faults, f"The lesson file {path.name} is left out. "):
            lessons[path.stem] = parse(read_source(path), path.name)
    return lessons, faults
