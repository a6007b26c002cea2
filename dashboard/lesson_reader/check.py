"""Every mistake in a folder of lessons."""

from pathlib import Path

from core import InputError

from .advice import advice
from .cards import StepError, work_out
from .files import lesson_files, parse_sound_steps, read_source


def check(path: Path) -> tuple[int, list[str], list[str]]:
    """How many lesson files a folder holds, their mistakes, and the warnings. ``path`` may be one file."""
    if not path.exists():
        raise InputError(f"There is no folder “{path}”.")
    files, mistakes = lesson_files(path) if path.is_dir() else ([path], [])
    if not files and not mistakes:
        raise InputError(f"“{path}” holds no lesson file. A lesson's name ends in .toml.")
    warnings = []
    for file in files:
        own_mistakes, own_warnings = _check_file(file)
        mistakes += [f"{file.name}: {mistake}" for mistake in own_mistakes]
        warnings += [f"Warning: {file.name}: {warning}" for warning in own_warnings]
    return len(files), mistakes, warnings


def _check_file(file: Path) -> tuple[list[str], list[str]]:
    try:
        lesson, mistakes = parse_sound_steps(read_source(file), file.name)
    except InputError as refusal:
        return [str(refusal)], []
    mistakes += lesson.slips
    cards = []
    for step in lesson.steps:
        try:
            card = work_out(step)
        except StepError as error:
            mistakes += [f"In {step.place}: {mistake}" for mistake in error.mistakes]
        except InputError as fault:
            mistakes.append(f"In {step.place}: {fault}")
        else:
            cards.append((step, card))
            if tie := card.warning():
                mistakes.append(f"In {step.place}, {tie}")
    return mistakes, list(advice(cards))
