"""The plane with its probe."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from core.atypicality import CALIBRATIONS, OPERATORS, PAIRS
from core.belief import Frame, support
from core.classifiers import EVIDENCE
from dashboard.pictures.shared.palette import open_looks
from dashboard.pictures.shared.payload import Picture
from dashboard.settings.addresses import Setting, Settings
from dashboard.settings.data_sources import DRAWING, Source, renamed
from dashboard.settings.drawing import CLASSES, WINDOW
from dashboard.settings.fields import Choice, Names, Number, Numbers, Several
from dashboard.settings.model import SETTINGS, choose_evidence

from .explanations import origins
from .grid import COMPONENTS, Plane, build
from .lookup import DETAIL, PAIR, answer_table
from .paper_figures import FIGURES, story

TITLE = "The plane"
LEAD = "Click the map. Drag conformity."

FIGURE = Choice({number: number for number in ("", *FIGURES)})
CALIBRATION = Setting(
    "Calibration",
    Choice(CALIBRATIONS, "score"),
    f"{SETTINGS['calibration'].help} The plane has one C for all operators, and calibrates it on the answers of Cf2.",
)
LABEL_NOISE = Setting(
    "Label noise (%)",
    Number(0, 100, 0, 10),
    "This share of the labels lose precision: “setosa” may become “setosa or virginica”. "
    "Counting such labels is Belief Lab's extension.",
)
BACKGROUND = Choice({"decisions": "Decisions", "conformity": "Conformity", "width": "Interval width"})
PLANE_DETAIL = Choice({**DETAIL.options, "origin": "Why this C", "map": "Map and pins"})
CONFORMITY = Number(0, 1, None, 0.01)
MOST_PINS = 5
PARTS = (
    "data",
    "axes",
    "model",
    "score",
    "noise",
    "c",
    "background",
    "probe",
    *PAIRS,
    "along",
    "formulas",
    "downloads",
    "counts",
    "origin of c",
    "mass-bars",
    "counts alone",
    "no decision",
    "covered",
)
LIVE = (
    "pair",
    "classes",
    "decision",
    "kept",
    "kept known",
    "conformity",
    "c",
    "moved",
    "width",
    "belief *",
    "plausibility *",
    "width *",
    "count *",
    "probability *",
)

_PLACED = ("probe", "probe_c", "pins", "figure")
_IRIS_PETALS = ("2", "3")
_IRIS_PROBE = (4.45, 1.95)


def _facts(plane: Plane, state: dict[str, Any]) -> dict[str, Any]:
    """The probe's numbers under the chosen pair, for lessons."""
    assessment, pair = plane.assess([state["probe"]]), PAIRS[state["pair"]]
    mass, conformity = assessment.mass[0], float(assessment.conformity[0])
    c = next(value for value in (state["probe_c"], state["c"], conformity) if value is not None)
    names = np.array([look.name for look in open_looks(plane.frame)])
    bel, pl = OPERATORS[pair.operator](mass, c).intervals()
    by_class = {"belief": bel, "plausibility": pl, "width": pl - bel}
    n_counted = plane.n_counted(assessment)
    if n_counted is not None:
        counts = support(mass, n_counted[0], plane.model.s)
        counts_samples = EVIDENCE[str(plane.model.evidence)].counts_samples
        by_class |= {"count": counts} if counts_samples else {"probability": counts / n_counted[0]}
    known, kept = names[:-1], names[pair.decide(mass, c)]
    return {
        "pair": state["pair"],
        "classes": ", ".join(known),
        "decision": ", ".join(kept),
        "kept": len(kept),
        "kept known": int(np.isin(kept, known).sum()),
        "conformity": conformity,
        "c": c,
        "moved": 1 - c,
        "stranger than": int((assessment.calibration.ordinary < assessment.strangeness[0]).sum()),
        "score": float(assessment.strangeness[0]),
        "threshold": float(assessment.threshold),
        "spread": float(assessment.calibration.spread),
        "s": plane.model.s,
        "counted": np.nan if n_counted is None else float(n_counted[0]),
        "width": float((pl - bel).max()),
        **{f"{word} {n}": float(v) for word, values in by_class.items() for n, v in zip(names, values, strict=False)},
    }


class Setup(NamedTuple):
    """The arguments of ``build``."""

    source: Source
    axes: tuple[str, str]
    label_noise: int
    parameters: dict[str, Any]
    window: tuple[tuple[float, float], ...] | None
    letters: Frame = ()


def default_axes(source: Source) -> tuple[str, ...]:
    if source.key == "iris":
        return _IRIS_PETALS
    return ("0", "1") if source.data.X.shape[1] == 2 else tuple(COMPONENTS)


def choose_setup(settings: Settings) -> Setup:
    """Read the settings that need Python, and offer their controls."""
    source = settings.source(reset=("x", "y", "class", *_PLACED))
    names = settings.get("classes", Names(len(CLASSES))), settings.get("titles", Names(2))
    letters: Frame = ()
    if source.key.startswith(DRAWING) and any(names):
        source, letters = renamed(source, *names), source.data.labels.frame
    features = {str(k): str(name) for k, name in enumerate(source.data.X.columns)}
    choices = [Choice({**features, **COMPONENTS}, default) for default in default_axes(source)]
    axes = (
        settings.select("x", "Across", choices[0], "axes", reset=_PLACED, width=175),
        settings.select("y", "Up", choices[1], "axes", reset=_PLACED, width=175),
    )
    parameters = choose_evidence(settings, reset=["figure"])
    score = settings.control("score", SETTINGS["score"], "score")
    calibration = settings.control("calibration", CALIBRATION, "score")
    flagged = settings.control("flagged", SETTINGS["flagged"], "score")
    noise = settings.control("noise", LABEL_NOISE, "noise")
    parameters.update(conformity=score, calibration=calibration, flag_share=flagged / 100)
    is_as_drawn = source.key.startswith(DRAWING) and axes == ("0", "1")
    return Setup(source, axes, noise, parameters, WINDOW if is_as_drawn else None, letters)


def movable(parts: Sequence[str], settings: Settings) -> set[str]:
    moved_by = {"probe_c": {"c"}, "c": {"c"}, "pair": set(PAIRS), "background": {"background"}, "pins": {"probe"}}
    return {"probe", *(name for name, controls in moved_by.items() if controls & set(parts))}


def draw(settings: Settings) -> Picture:
    return draw_setup(settings, choose_setup(settings))


def draw_setup(settings: Settings, setup: Setup) -> Picture:
    plane = settings.compute(build, "Computing the plane", *setup)
    start = _IRIS_PROBE if (setup.source.key, setup.axes) == ("iris", _IRIS_PETALS) else plane.centre
    point = Numbers(tuple(Number(low, high, at, 0.1) for (low, high), at in zip(plane.limits, start, strict=True)))
    state = {
        "probe": settings.get("probe", point),
        "pins": settings.get("pins", Several(point, MOST_PINS)),
        "c": settings.get("c", CONFORMITY),  # for the whole map
        "probe_c": settings.get("probe_c", CONFORMITY),
        "pair": settings.get("pair", PAIR),
        "background": settings.get("background", BACKGROUND),
        "detail": settings.get("detail", PLANE_DETAIL),
        "class": settings.get("class", Number(1, len(plane.frame), None)),  # in the formulas
    }
    points = [state["probe"], *state["pins"]]
    assessment = plane.assess(points)
    content = {
        "state": state,
        "parts": settings.parts,
        "story": story(settings.get("figure", FIGURE), state["pins"]),
        "mostPins": MOST_PINS,
        "table": answer_table(assessment.mass, plane.n_counted(assessment), plane.model.s, exact=True),
        "places": [
            {"at": point, "c": c, "score": score, "overruled": overruled, "counted": plane.counted(point)}
            for point, c, score, overruled in zip(points, assessment.conformity, *origins(assessment), strict=True)
        ],
    }
    return Picture("plane/plane.js", content, plane.bulk, facts=partial(_facts, plane, state))
