"""The dataset behind a picture."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from core import Dataset, InputError, load_dataset
from core.data.builtin import TITLES
from core.data.dataset import subsample, with_classes

from .fields import Choice

UPLOAD = "upload-"  # how the key of a user's own data starts
MOST_LIVE_ROWS = 6000
BUILT_IN = Choice(dict(sorted(TITLES.items())), "iris")


@dataclass(frozen=True)
class Source:
    """A dataset under a key that stands for its content, in caches and in URLs."""

    key: str
    data: Dataset


@cache
def builtin(name: str) -> Source:
    return Source(name, load_dataset(name))


def live_sample(source: Source, most: int) -> tuple[Any, list[str]]:
    """The rows that a page can work through in seconds, each with one class, and notes on what that took."""
    classed = with_classes(source.data)
    if not len(classed.X):
        raise InputError("This page needs a true or a most probable class, and every label here is a tie.")
    data, notes = subsample(classed, min(max(most, 100), MOST_LIVE_ROWS)), []
    if source.data.y is None:
        tied = len(source.data.X) - len(classed.X)
        note = "This dataset has no true classes, so each row's most probable class stands in for the truth."
        notes.append(f"{note} Rows whose classes tie are left out: {tied:,}." if tied else note)
    if len(data.X) < len(classed.X):
        notes.append(f"To stay live, this page uses a random {len(data.X):,} of the {len(classed.X):,} rows.")
    return data, notes


def first_class(source: Source) -> str:
    """The class of the first row, which the MDRL paper calls class 0."""
    data = source.data
    return str(data.labels.frame[data.labels[0].pignistic().argmax()] if data.y is None else data.y.iloc[0])
