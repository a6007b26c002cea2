"""The plane with its probe."""

from functools import partial
from typing import Any

import numpy as np

from core import InputError
from core.atypicality import EVIDENCE, OPERATORS, PAIRS, SCORES, Size
from core.belief import support
from dashboard.pictures.shared.fields import PRIOR, Choice, Number, Numbers, Several
from dashboard.pictures.shared.palette import open_looks
from dashboard.pictures.shared.payload import Picture
from dashboard.pictures.shared.settings import Settings

from .answers import PAIR, answer_table
from .grid import COMPONENTS, Plane, build
from .paper_figures import FIGURES

TITLE = "The plane"
LEAD = "Click anywhere, then drag C, the conformity: 1 is ordinary, 0 is unlike any sample."

STORY = Choice({"": "", **{number: figure.story for number, figure in FIGURES.items()}})
MODEL = Choice({key: model.name for key, model in EVIDENCE.items()})
SCORE = Choice({key: score.name for key, score in SCORES.items()})
FLAGGED = Number(1, 50, 5)
LABEL_NOISE = Number(0, 100, 0, 10)
BACKGROUND = Choice({"decisions": "Decisions", "conformity": "Conformity", "width": "Interval width"})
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
)

_PLACED = ("probe", "pins", "figure")
_IRIS_PETALS = ("2", "3")
_IRIS_PROBE = (4.45, 1.95)

HELP = {
    "model": "Which training samples the probe counts. Distances are measured on standardised features.",
    "s": "The imprecise Dirichlet model (IDM) imagines s more samples of unknown class. "
    "A larger s gives wider intervals.",
    "score": "How far a place is from the data. The paper leaves this open: the scores are Belief Lab's extension.",
    "flagged": "At most this share of ordinary points get a C below 1.",
    "noise": "This share of the labels lose precision: “setosa” may become “setosa or virginica”. "
    "Counting such labels is Belief Lab's extension.",
}


def _size_field(size: Size) -> Number:
    return Number(size.low, size.high, size.default, size.step)


def model_parameters(settings: Settings) -> dict[str, Any]:
    """The evidence, its size and s, as ``CautiousClassifier`` takes them."""
    for other in EVIDENCE.values():  # an address keeps the sizes of the models that are not chosen
        settings.get(other.size.url_name, _size_field(other.size))
    key = settings.select("model", "Model", MODEL, "model", width=180, help=HELP["model"], reset=["figure"])
    model = EVIDENCE[key]
    size = model.size
    value = settings.number(size.url_name, size.label, _size_field(size), "model", width=130, reset=["figure"])
    if not model.is_idm:
        settings.get("s", PRIOR)  # likewise kept
        return {"evidence": key, size.parameter: value}
    s = settings.number("s", "Caution s", PRIOR, "model", width=130, format="%g", help=HELP["s"])
    if s == 0 and model.may_be_empty:
        raise InputError(
            f"A {model.name.lower()} can hold no samples, and with s = 0 the IDM is then 0/0. Raise s above 0."
        )
    return {"evidence": key, size.parameter: value, "s": s}


def _facts(plane: Plane, state: dict[str, Any]) -> dict[str, Any]:
    """The probe's numbers under the chosen pair, for lessons."""
    reading, pair = plane.read([state["probe"]]), PAIRS[state["pair"]]
    mass, conformity = reading.mass[0], float(reading.conformity[0])
    c = conformity if state["c"] is None else state["c"]
    names = np.array([look.name for look in open_looks(mass.frame)])
    bel, pl = OPERATORS[pair.operator](mass, c).intervals()
    by_class = {"belief": bel, "plausibility": pl}
    n_counted = plane.n_counted(reading)
    if n_counted is not None:
        by_class["count"] = support(mass, n_counted[0], plane.model.s)
    return {
        "decision": ", ".join(names[pair.decide(mass, c)]),
        "conformity": conformity,
        "width": float((pl - bel).max()),
        **{f"{word} {n}": float(v) for word, values in by_class.items() for n, v in zip(names, values, strict=False)},
    }


def draw(settings: Settings) -> Picture:
    source = settings.source(reset=("x", "y", *_PLACED))
    features = {str(k): str(name) for k, name in enumerate(source.data.X.columns)}
    first = _IRIS_PETALS if source.key == "iris" else ("0", "1") if len(features) == 2 else tuple(COMPONENTS)
    choices = [Choice({**features, **COMPONENTS}, default) for default in first]
    axes = (
        settings.select("x", "Across", choices[0], "axes", reset=_PLACED, width=175),
        settings.select("y", "Up", choices[1], "axes", reset=_PLACED, width=175),
    )
    parameters = model_parameters(settings)
    with settings.tucked_away():
        score = settings.select("score", "Conformity score", SCORE, "score", help=HELP["score"], width=230)
        flagged = settings.number("flagged", "May be flagged (%)", FLAGGED, "score", help=HELP["flagged"], width=230)
        noise = settings.number("noise", "Label noise (%)", LABEL_NOISE, "noise", help=HELP["noise"], width=230)
    parameters.update(conformity=score, flag_share=flagged / 100)
    plane = settings.compute(build, "Computing the plane", source, axes, noise, parameters)

    start = _IRIS_PROBE if (source.key, axes) == ("iris", _IRIS_PETALS) else plane.centre
    point = Numbers(tuple(Number(low, high, at, 0.1) for (low, high), at in zip(plane.limits, start, strict=True)))
    state = {
        "probe": settings.get("probe", point),
        "pins": settings.get("pins", Several(point, MOST_PINS)),
        "c": settings.get("c", CONFORMITY),
        "pair": settings.get("pair", PAIR),
        "background": settings.get("background", BACKGROUND),
    }
    points = [state["probe"], *state["pins"]]
    reading = plane.read(points)
    content = {
        "state": state,
        "parts": settings.parts,
        "story": STORY.options[settings.get("figure", STORY)],
        "mostPins": MOST_PINS,
        "table": answer_table(reading.mass, plane.n_counted(reading), plane.model.s, exact=True),
        "places": [
            {"at": point, "c": float(c), "counted": plane.counted(point).tolist()}
            for point, c in zip(points, reading.conformity, strict=True)
        ],
    }
    return Picture("plane/plane.js", content, plane.bulk, facts=partial(_facts, plane, state))
