"""The canvas, with what a classifier and MDRL make of the points on it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from core import InputError, mdrl
from core.data import made_with
from dashboard.pictures.plane.grid import build
from dashboard.pictures.plane.lookup import PAIR
from dashboard.pictures.shared.palette import open_looks
from dashboard.pictures.shared.payload import Bulk, Picture, listed
from dashboard.settings.addresses import Settings
from dashboard.settings.data_sources import builtin, drawn
from dashboard.settings.drawing import CLASSES, POINTS, WINDOW, decode

from .starts import Start, from_data, shapes

TITLE = "Draw"
LEAD = "Pick a label, then click to add points. A cautious nearest-neighbour classifier learns as you go."
PARTS = ("tools", "starts", "mdrl", "downloads")
LIVE = ("points",)


class Findings(NamedTuple):
    missing: str  # why there are none
    regions: Bulk | None
    mdrl: dict[str, float]


@lru_cache(maxsize=16)
def findings(points: str) -> Findings:
    """Cached apart from the pages' results, which one visitor's many edits would push out."""
    try:
        source = drawn(points)
        plane = build(source, ("0", "1"), 0, {}, WINDOW)
    except InputError as refusal:
        return Findings(str(refusal), None, {})
    return Findings("", plane.bulk, mdrl(source.data.X, source.data.labels).to_dict())


def movable(parts: Sequence[str], settings: Settings) -> set[str]:
    return {"points"}


def draw(settings: Settings) -> Picture:
    present = from_data(settings.source() if settings.own else builtin("iris"))
    return draw_points(settings, settings.get("points", POINTS), present)


def draw_points(settings: Settings, points: str, present: Start) -> Picture:
    """``present`` is the dataset to offer as a start."""
    found = findings(points)
    content = {
        "points": points,
        "missing": found.missing,
        "mdrl": {name: listed(value) for name, value in found.mdrl.items()},
        "pair": PAIR.default,
        "looks": [look._asdict() for look in open_looks(CLASSES)],
        "starts": [start._asdict() for start in (Start("Nothing", ""), *shapes(), present)],
        "program": made_with({}),
        "parts": settings.parts,
    }
    facts = {"points": float(len(decode(points))), **{f"mdrl {name}": value for name, value in found.mdrl.items()}}
    return Picture("draw/draw.js", content, found.regions, facts=facts.copy)
