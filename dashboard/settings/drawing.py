"""A drawing: its points, their text in a link, and the dataset that they make. docs/drawing.md gives the format."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from core import Dataset, InputError, Mass

CLASSES = "ABCDE"
MOST_POINTS = 200
COLUMNS, ROWS = 241, 161  # the places that a point can take
STEPS_PER_UNIT = 20
WINDOW = ((0.0, (COLUMNS - 1) / STEPS_PER_UNIT), (0.0, (ROWS - 1) / STEPS_PER_UNIT))

_VERSION = "1"
_BASE = 36
_PRIME = 1291  # the largest that two digits hold
_POINT_LENGTH = 4
_FORM = re.compile(rf"{_VERSION}-((?:[0-9a-z]{{3}}[0-9a-v])+)-([0-9a-z]{{2}})")
_LONGEST = len(f"{_VERSION}--00") + MOST_POINTS * _POINT_LENGTH
_DAMAGED = "a whole drawing, but it is cut short, altered or from a later version of Belief Lab"


class Point(NamedTuple):
    column: int
    row: int
    label: str  # the letters of its classes, in order, and none for "don't know"


def _digits(number: int, width: int) -> str:
    return np.base_repr(number, _BASE).lower().zfill(width)


def _check(body: str) -> str:
    return _digits(int(_VERSION + body, _BASE) % _PRIME, 2)


def _written(point: Point) -> str:
    label = sum(2 ** CLASSES.index(name) for name in point.label)
    return _digits(point.row * COLUMNS + point.column, 3) + _digits(label, 1)


def _read(digits: str) -> Point:
    row, column = divmod(int(digits[:3], _BASE), COLUMNS)
    if row >= ROWS:
        raise InputError(_DAMAGED)
    label = int(digits[3], _BASE)
    return Point(column, row, "".join(name for k, name in enumerate(CLASSES) if label & 2**k))


def encode(points: Sequence[Point]) -> str:
    body = "".join(map(_written, points))
    return f"{_VERSION}-{body}-{_check(body)}" if body else ""


def decode(text: str) -> list[Point]:
    """The points, or an InputError that says what was expected."""
    if not text:
        return []
    if len(text) > _LONGEST:
        raise InputError(f"a drawing of at most {MOST_POINTS} points, but it is longer")
    found = _FORM.fullmatch(text)
    if not found or found[2] != _check(found[1]):
        raise InputError(_DAMAGED)
    body = found[1]
    return [_read(body[at : at + _POINT_LENGTH]) for at in range(0, len(body), _POINT_LENGTH)]


class PointsField(NamedTuple):
    """The setting that holds a drawing. Its value is the text, once that has proved sound."""

    default: str = ""

    def parse(self, text: str) -> str:
        decode(text)
        return text


POINTS = PointsField()


def classes_of(points: Sequence[Point]) -> list[str]:
    """Those that some label names."""
    return sorted({name for point in points for name in point.label})


def what_is_missing(points: Sequence[Point]) -> str:
    """Why the points make no dataset yet, or nothing if they do."""
    classes = classes_of(points)
    if not points:
        return "The drawing has no points yet. It needs points of at least two classes."
    if len(points) == 1:
        return "The drawing has a single point. It needs points of at least two classes."
    if not classes:
        return "Every label in the drawing is “don't know”. It needs points of at least two classes."
    if len(classes) == 1:
        return f"The drawing has only the class {classes[0]}. It needs points of a second class."
    if len({point.label or "".join(classes) for point in points}) == 1:
        return "Every label in the drawing allows the same classes. It needs points that tell the classes apart."
    if len({(point.column, point.row) for point in points}) == 1:
        return "All the points of the drawing lie on one spot. It needs points in different places."
    return ""


def as_dataset(points: Sequence[Point]) -> Dataset:
    """Each label is certain of its set of classes. The true classes are known only if every set is one class."""
    if missing := what_is_missing(points):
        raise InputError(missing)
    frame = classes_of(points)
    sets = [point.label or "".join(frame) for point in points]
    distinct = sorted(set(sets))
    masses = np.array([[float(own == other) for other in distinct] for own in sets])
    labels = Mass(frame, [list(names) for names in distinct], masses)
    X = pd.DataFrame([(point.column, point.row) for point in points], columns=["x", "y"]) / STEPS_PER_UNIT
    is_hard = all(len(names) == 1 for names in sets)
    return Dataset(X, labels, pd.Series(sets, name="class") if is_hard else None, "Your drawing")
