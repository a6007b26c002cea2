"""Every mistake in a folder of lessons, and the warnings that only ``belief-lab check`` gives."""

from itertools import combinations
from pathlib import Path

from core import InputError
from dashboard.pictures.answer_board.answer_file import require_lasting

from .cards import examine
from .faults import noting
from .files import lesson_files, parse_sound_steps, read_source
from .steps import Step


def check(path: Path) -> tuple[int, list[str], list[str]]:
    """How many lesson files a folder holds, their mistakes, and the warnings. ``path`` may be one file."""
    if not path.exists():
        raise InputError(f"There is no folder “{path}”.")
    files, mistakes = lesson_files(path) if path.is_dir() else ([path], [])
    if not files and not mistakes:
        raise InputError(f"“{path}” holds no lesson file. A lesson's name ends in .toml.")
    warnings = []
    for file in files:
        with noting(mistakes, f"{file.name}: "):
            own_mistakes, own_warnings = _check_file(file)
            mistakes += [f"{file.name}: {mistake}" for mistake in own_mistakes]
            warnings += [f"Warning: {file.name}: {warning}" for warning in own_warnings]
    return len(files), mistakes, warnings


def _check_file(file: Path) -> tuple[list[str], list[str]]:
    lesson, mistakes = parse_sound_steps(read_source(file), file.name)
    mistakes += lesson.slips
    warnings = [
        f"In {step.place}, the picture already shows what {later.place} reveals."
        for step, later in combinations(lesson.steps, 2)
        if later.answer and _shows_reveal(step, later)
    ]
    for step in lesson.steps:
        card, found = examine(step)
        mistakes += [f"In {step.place}: {mistake}" for mistake in found]
        if card and card.classes:
            with noting(warnings, f"In {step.place}: "):
                require_lasting(card.classes)
    return mistakes, warnings


def _shows_reveal(step: Step, later: Step) -> bool:
    """Whether ``step`` shows the view that ``later`` ends on, with the parts that tell its answer."""
    telling = set(later.reveal)
    if later.after == later.before:
        telling -= set(later.controls)
        if not telling:
            return False
    pictures = [(step.before, step.controls), (step.after, step.reveal)]
    return any(view == later.after and telling <= set(parts) for view, parts in pictures)
