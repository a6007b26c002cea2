"""The dataset behind a picture."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from core import Dataset, InputError, Mass, load_dataset
from core.belief import as_labels, in_row_order
from core.crowd import Answers
from core.data import ALL_TITLES, ids_of, subsample, with_classes
from core.readers import Study
from core.rich_labels import as_points

from .drawing import CLASSES, as_dataset, decode
from .fields import Choice

UPLOAD = "upload-"  # how the key of a user's own data starts
DRAWING = "drawing"  # what an address calls the dataset in its setting "points"
MOST_LIVE_ROWS = 6000
BUILT_IN = Choice(dict(sorted(ALL_TITLES.items())), "iris")


@dataclass(frozen=True)
class Source:
    """A dataset under a key that stands for its content, in caches and in URLs."""

    key: str
    data: Dataset
    new: Dataset | None = None  # rows to predict, with the features of ``data``
    pictures: Mapping[str, str] = field(default_factory=dict)  # a small data: URL for each ``str(id)`` that has one
    additions: str = ""  # stands for ``new`` and ``pictures``, as ``key`` does not
    new_key: str = ""  # stands for ``new`` alone
    digest: str = ""  # the browser keeps the checks under it. It stands for the items as given
    checks: str = ""  # stands for the checks that ``data`` has, as ``key`` does not
    study: Study | None = None  # of a crowd, with the same checks as ``data``
    unchecked: Dataset | None = None
    call: str = ""  # Python that reads it, without the checks. A drawing has none

    @property
    def given(self) -> Dataset:
        return self.unchecked or self.data

    @property
    def answers(self) -> Answers | None:
        return self.study.answers if self.study else None


def digest_of(*parts: Any) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


@cache
def builtin(name: str) -> Source:
    return Source(name, load_dataset(name), digest=name, call=f"load_dataset({name!r})")


def drawn(points: str) -> Source:
    """The drawing with this text, or an InputError that says what it lacks."""
    return Source(f"{DRAWING}-{points}", as_dataset(decode(points)), digest=digest_of(points))


def renamed(drawing: Source, classes: tuple[str, ...], titles: tuple[str, ...]) -> Source:
    """A drawing whose first classes and axes have these names, in place of A, B, ... and x, y."""
    data, labels = drawing.data, drawing.data.labels
    called: dict[Any, str] = dict(zip(CLASSES, (*classes, *CLASSES[len(classes) :]), strict=True))
    frame, *sets = ([called[letter] for letter in letters] for letters in (labels.frame, *labels.focal_sets))
    X = data.X.rename(columns=dict(zip(data.X.columns, titles, strict=False)))
    y = None if data.y is None else data.y.map(called)
    named = Dataset(X, Mass(frame, sets, labels.values), y, data.name)
    return Source(f"{drawing.key}-{classes}-{titles}", named, checks=drawing.checks)


def own_source(data: Dataset) -> Source:
    """A dataset from a user's program, which may be made of plain arrays and labels."""
    if not isinstance(data, Dataset):
        raise InputError(f"data should be a Dataset, as read_table returns, and not {type(data).__name__}.")
    X = pd.DataFrame(as_points(data.X), ids_of(data), getattr(data.X, "columns", None))
    labels = as_labels(in_row_order(data.labels, data.X), len(X))
    if not len(X):
        raise InputError("The dataset has no rows.")
    y = None if data.y is None else pd.Series(np.asarray(in_row_order(data.y, data.X)), name="class")
    if y is not None:
        as_labels(Mass.from_labels(y, labels.frame), len(X))
        y.index = X.index
    details = data.details if data.details is not None and data.details.index.equals(X.index) else None
    own = replace(data, X=X, labels=labels, y=y, items=X.index.tolist(), details=details)
    return Source(UPLOAD, own, digest=digest_of(own.items, X.to_numpy().tobytes(), labels.frame))


def live_sample(source: Source, most: int) -> tuple[Any, list[str]]:
    """The rows that a page can work through in seconds, each with one class, and notes on what that took."""
    classed = with_classes(source.data)
    if not len(classed.X):
        raise InputError("This page needs a true or a most probable class, and every label here is a tie.")
    data, notes = subsample(classed, min(max(most, 100), MOST_LIVE_ROWS)), []
    if source.data.y is None:
        tied = len(source.data.X) - len(classed.X)
        lack = "has no" if source.data.known is None or source.data.known.empty else "lacks some"
        note = f"This dataset {lack} true classes, so each row's most probable class stands in for the truth."
        notes.append(f"{note} Rows whose classes tie are left out: {tied:,}." if tied else note)
    if len(data.X) < len(classed.X):
        notes.append(f"To stay live, this page uses a random {len(data.X):,} of the {len(classed.X):,} rows.")
    return data, notes


def first_class(source: Source) -> str:
    """The class of the first row, which the MDRL paper calls class 0."""
    data = source.data
    return str(data.labels.frame[data.labels[0].pignistic().argmax()] if data.y is None else data.y.iloc[0])
