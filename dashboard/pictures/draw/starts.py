"""Drawings to start from: a few shapes, and any dataset as the plane shows it."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from sklearn.datasets import make_blobs, make_circles, make_moons

from core.data import subsample
from dashboard.pictures.plane.grid import COMPONENTS, on_axes
from dashboard.pictures.plane.picture import default_axes
from dashboard.settings.data_sources import MOST_LIVE_ROWS, Source
from dashboard.settings.drawing import CLASSES, COLUMNS, MOST_POINTS, ROWS, Point, encode

_FILLED = 0.7  # of the canvas, along each axis


class Start(NamedTuple):
    name: str
    points: str
    note: str = ""  # what was changed to make it a drawing


def _fitted(places: np.ndarray, labels: Sequence[str], same_scale: bool) -> str:
    """The drawing that has these places in the middle of the canvas."""
    canvas = np.array([COLUMNS - 1, ROWS - 1])
    extent = np.ptp(places, axis=0)
    scale = _FILLED * canvas / np.where(extent > 0, extent, 1)
    centred = places - places.min(axis=0) - extent / 2
    steps = np.rint(canvas / 2 + centred * (scale.min() if same_scale else scale)).astype(int)
    return encode([Point(column, row, label) for (column, row), label in zip(steps.tolist(), labels, strict=True)])


@cache
def shapes() -> tuple[Start, ...]:
    made = {
        "Moons": make_moons(80, noise=0.09, random_state=0),
        "Blobs": make_blobs(75, centers=[(-3, -1), (3, -1), (0, 2)], random_state=0),
        "Rings": make_circles(100, noise=0.06, factor=0.45, random_state=0),
    }
    return tuple(Start(name, _fitted(X, [CLASSES[k] for k in y], same_scale=True)) for name, (X, y) in made.items())


@cache
def face() -> str:
    """The drawing that Draw opens on: two eyes and a mouth of three classes, and a nose that is vague."""
    turn, arc = np.linspace(0, 2 * np.pi, 10, endpoint=False), np.linspace(-1.05, 1.05, 26)
    eye = np.vstack([0.6 * np.column_stack([np.cos(turn), np.sin(turn)]), [[0, 0]]])
    lips = 4 + 0.2 * (-1) ** np.arange(len(arc))
    features = {
        "A": eye + np.array([-2, 2]),
        "B": eye + np.array([2, 2]),
        "C": np.column_stack([lips * np.sin(arc), 1.4 - lips * np.cos(arc)]),
        "AB": np.array([[0, 1.2], [0, 0.6], [-0.35, 0], [0.35, 0]]),
    }
    labels = [label for label, places in features.items() for _ in places]
    return _fitted(np.vstack(list(features.values())), labels, same_scale=True)


def from_data(source: Source, across: str = "", up: str = "") -> Start:
    """As much of a dataset as a drawing holds. An axis that it does not have gives way to the plane's own choice."""
    data = subsample(source.data, MOST_LIVE_ROWS)
    frame = data.labels.frame
    letters = dict(zip(frame, CLASSES, strict=False))
    sets = [set(data.labels.focal_sets[k]) for k in data.labels.values.argmax(axis=1)]
    rows = [row for row, names in enumerate(sets) if names <= letters.keys() or len(names) == len(frame)]
    notes = [f"{', '.join(f'{letter} is {name}' for name, letter in letters.items())}."]
    if len(rows) < len(sets):
        notes.append(f"A drawing has {len(CLASSES)} classes, so rows that name any other are left out.")
    if len(rows) > MOST_POINTS:
        rows = sorted(np.random.default_rng(0).choice(rows, MOST_POINTS, replace=False))
    if len(rows) < len(source.data.X):
        notes.append(f"These are {len(rows)} of the {len(source.data.X):,} rows, taken at random.")
    if data.labels.values.max(axis=1).min() < 1 - 1e-9:
        notes.append("Each label became the set of classes that had most of its mass.")
    notes.append("Both axes are stretched to fit.")
    labels = [_letters_of(sets[row], letters, len(frame)) for row in rows]
    known = {*map(str, range(data.X.shape[1])), *COMPONENTS}
    axes = [axis if axis in known else usual for axis, usual in zip((across, up), default_axes(source), strict=True)]
    places = np.column_stack(on_axes(data.X, axes))[rows]
    return Start(data.name or "Your data", _fitted(places, labels, same_scale=False) if rows else "", " ".join(notes))


def _letters_of(names: set, letters: dict, n_classes: int) -> str:
    if len(names) == n_classes > 1:
        return ""
    return "".join(letter for name, letter in letters.items() if name in names)
