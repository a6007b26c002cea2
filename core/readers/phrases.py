"""The readers' notes and refusals: their pieces, and their order."""

import warnings
from collections.abc import Iterable, Sequence

from ..data.dataset import WARNING, Dataset

_LONGEST = 60


def quoted(text: object) -> str:
    text = str(text)
    return f"“{text[:_LONGEST]}{'…' * (len(text) > _LONGEST)}”"


def listing(items: Sequence[str], most: int = 40) -> str:
    more = len(items) - most
    return ", ".join(items[:most]) + f" and {more:,} more" * (more > 0)


def names(texts: Iterable[object]) -> str:
    return listing([quoted(text) for text in texts])


def counted(n: int, noun: str) -> str:
    return f"{n:,} {noun}" + ("" if n == 1 else "es" if noun.endswith("s") else "s")


def notes_in(table: str, notes: Iterable[str]) -> list[str]:
    return [note if note.startswith(WARNING) else f"In the {table}: {note}" for note in notes]


def warnings_first(notes: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(notes, key=lambda note: not note.startswith(WARNING)))


def warn_of_notes(data: Dataset) -> Dataset:
    """The dataset, after its warnings have been issued at the line that called the public reader."""
    for note in data.notes:
        if note.startswith(WARNING):
            warnings.warn(note.removeprefix(WARNING), stacklevel=3)
    return data
