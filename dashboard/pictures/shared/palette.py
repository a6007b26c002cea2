"""One colour and one marker shape for each class and each method, on every page."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from dashboard.settings.drawing import CLASSES

# Okabe and Ito's colour-blind-safe hues, at a lightness that shows on white and on black. Ten
# colours against seven shapes give 70 classes each its own look.
_COLOURS = (
    "#2b83d0",
    "#e69f00",
    "#009e73",
    "#d55e00",
    "#cc79a7",
    "#56b4e9",
    "#a89c00",
    "#9a6b45",
    "#8f6fe8",
    "#d1405c",
)
_SHAPES = {
    "circle": "●",
    "square": "■",
    "triangle-up": "▲",
    "diamond": "◆",
    "triangle-down": "▼",
    "cross": "✚",
    "star": "★",
}
GREY = "#858c9b"
ACCENT = "#7a66ee"


class Look(NamedTuple):
    name: str
    colour: str
    shape: str
    glyph: str


UNKNOWN_LOOK = Look("unknown", GREY, "circle", "?")


def looks(frame: Iterable[Any]) -> list[Look]:
    """By each class's place in the frame. A drawing's classes keep their looks, whichever of them it has."""
    names, shapes = [str(label) for label in frame], list(_SHAPES.items())
    places = map(CLASSES.index, names) if set(names) <= set(CLASSES) else range(len(names))
    return [
        Look(name, _COLOURS[k % len(_COLOURS)], *shapes[k % len(shapes)]) for name, k in zip(names, places, strict=True)
    ]


def open_looks(frame: Iterable[Any]) -> list[Look]:
    """The known classes, then the unknown one, under a name that no known class has."""
    known = looks(frame)
    taken = any(look.name.casefold() == UNKNOWN_LOOK.name for look in known)
    return [*known, UNKNOWN_LOOK._replace(name="none of these") if taken else UNKNOWN_LOOK]


class Line(NamedTuple):
    name: str
    colour: str
    dash: str


METHODS = {
    "mdrl": Line("MDRL", ACCENT, "solid"),
    "refined": Line("Refined MDRL", "#009e73", "longdash"),
    "noisy_labels": Line("Noisy labels", "#d55e00", "dash"),
    "exact_only": Line("Exact labels only", "#c9418f", "dot"),
    "kmeans": Line("K-means", "#1d9fb5", "dashdot"),
    "truth": Line("Ground truth", GREY, "solid"),
    "global": Line("Global mean", GREY, "dot"),
}
