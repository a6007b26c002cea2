"""Every mistake in a folder of lessons."""

from collections.abc import Iterator
from pathlib import Path

from core import InputError

from .cards import StepError, work_out
from .files import lesson_files, parse_sound_steps, read_source


def check(path: Path) -> tuple[int, list[str]]:
    """How many lesson files a folder holds, and their mistakes by file and step. ``path`` may be one file."""
    if not path.exists():
        raise InputError(f"There is no folder “{path}”.")
    files, mistakes = lesson_files(path) if path.is_dir() else ([path], [])
    if not files and not mistakes:
        raise InputError(f"“{path}” holds no lesson file. A lesson's name ends in .toml.")
    return len(files), mistakes + [f"{file.name}: {mistake}" for file in files for mistake in _mistakes_in(file)]


def _mistakes_in(file: Path) -> Iterator[str]:
    try:
        lesson, mistakes = parse_sound_steps(read_source(file), file.name)
    except InputError as refusal:
        yield str(refusal)
        return
    yield from [*mistakes, *lesson.slips]
    for step in lesson.steps:
        try:
            if warning := work_out(step).warning():
                yield f"In {step.place}, {warning}"
        except StepError as error:
            yield from (f"In {step.place}: {mistake}" for mistake in error.mistakes)
