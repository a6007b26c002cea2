"""The plane with its probe."""

from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

import numpy as np
import streamlit as st

from core import InputError
from core.atypicality.operators import OPERATORS, PAIRS
from core.belief.idm import support
from dashboard.hosts.streamlit import component as live
from dashboard.pictures.shared.fields import PRIOR, Choice, Number, Numbers, Several
from dashboard.pictures.shared.palette import open_looks
from dashboard.ui import sources
from dashboard.ui.settings import Settings

from .answers import PAIR, answer_table
from .grid import COMPONENTS, Plane, build

EVIDENCE = Choice({"neighbours": "Nearest neighbours", "tree": "Decision tree", "radius": "Radius"})
# For each kind of evidence: its setting, its label, its bounds and the classifier's parameter.
SIZES = {
    "neighbours": ("k", "Neighbours K", Number(1, 50, 7), "n_neighbors"),
    "tree": ("depth", "Tree depth", Number(1, 12, 3), "max_depth"),
    "radius": ("radius", "Radius (st. dev.)", Number(0.05, 2, 0.4, 0.05), "radius"),
}
SCORE = Choice(
    {
        "distance": "Neighbour distance",
        "mahalanobis": "Class-wise Mahalanobis",
        "lof": "Local outlier factor",
        "isolation": "Isolation forest",
    }
)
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


def model_parameters(settings: Settings, visible: bool) -> dict[str, Any]:
    """The evidence, its size and s, as ``CautiousClassifier`` takes them."""
    sizes = {key: settings.get(name, field) for key, (name, _, field, _) in SIZES.items()}
    evidence = settings.get("model", EVIDENCE)
    name, label, field, parameter = SIZES[evidence]
    if visible:
        settings.select("model", "Model", EVIDENCE, width=180, help=HELP["model"], reset=["figure"])
        settings.number(name, label, field, width=130, reset=["figure"])
        settings.number("s", "Caution s", PRIOR, width=130, format="%g", help=HELP["s"])
    s = settings.get("s", PRIOR)
    if s == 0 and evidence == "radius":
        raise InputError("A radius can hold no samples, and with s = 0 the IDM is then 0/0. Raise s above 0.")
    return {"evidence": evidence, parameter: sizes[evidence], "s": s}


@dataclass(frozen=True)
class Scene:
    settings: Settings
    plane: Plane
    state: dict[str, Any]

    def show(self, parts: list[str] | None = None, story: str = "") -> None:
        points = [self.state["probe"], *self.state["pins"]]
        reading = self.plane.read(points)
        content = {
            "state": self.state,
            "parts": parts,
            "story": story,
            "mostPins": MOST_PINS,
            "table": answer_table(reading.mass, reading.n_counted, self.plane.model.s, exact=True),
            "places": [
                {"at": point, "c": float(c), "counted": self.plane.counted(point).tolist()}
                for point, c in zip(points, reading.conformity, strict=True)
            ],
        }
        live.show("plane", content, self.settings, self.plane.bulk, key=self.settings.name)

    def facts(self) -> dict[str, Any]:
        """The probe's numbers under the chosen pair, for lessons."""
        reading, pair = self.plane.read([self.state["probe"]]), PAIRS[self.state["pair"]]
        mass, conformity = reading.mass[0], float(reading.conformity[0])
        c = conformity if self.state["c"] is None else self.state["c"]
        names = np.array([look.name for look in open_looks(mass.frame)])
        bel, pl = OPERATORS[pair.operator](mass, c).intervals()
        by_class = {"belief": bel, "plausibility": pl, "count": support(mass, reading.n_counted[0], self.plane.model.s)}
        return {
            "decision": ", ".join(names[pair.decide(mass, c)]),
            "conformity": conformity,
            "width": float((pl - bel).max()),
            **{
                f"{word} {n}": float(v)
                for word, values in by_class.items()
                for n, v in zip(names, values, strict=False)
            },
        }


def prepare(settings: Settings, parts: list[str] | None = None) -> Scene:
    """Draw the widgets, all of them or those in ``parts``, and compute the plane."""

    def wanted(part: str) -> bool:
        return parts is None or part in parts

    source = sources.choose(settings, reset=("x", "y", *_PLACED), visible=wanted("data"))
    features = {str(k): str(name) for k, name in enumerate(source.data.X.columns)}
    first = _IRIS_PETALS if source.key == "iris" else ("0", "1") if len(features) == 2 else tuple(COMPONENTS)
    choices = [Choice({**features, **COMPONENTS}, default) for default in first]
    if wanted("axes"):
        settings.select("x", "Across", choices[0], reset=_PLACED, width=175)
        settings.select("y", "Up", choices[1], reset=_PLACED, width=175)
    axes = (settings.get("x", choices[0]), settings.get("y", choices[1]))
    parameters = model_parameters(settings, wanted("model"))
    with st.popover("More") if parts is None else nullcontext():
        if wanted("score"):
            settings.select("score", "Conformity score", SCORE, help=HELP["score"], width=230)
            settings.number("flagged", "May be flagged (%)", FLAGGED, help=HELP["flagged"], width=230)
        if wanted("noise"):
            settings.number("noise", "Label noise (%)", LABEL_NOISE, help=HELP["noise"], width=230)
    parameters.update(conformity=settings.get("score", SCORE), flag_share=settings.get("flagged", FLAGGED) / 100)
    plane = build(source, axes, settings.get("noise", LABEL_NOISE), parameters)

    start = _IRIS_PROBE if (source.key, axes) == ("iris", _IRIS_PETALS) else plane.centre
    point = Numbers(tuple(Number(low, high, at, 0.1) for (low, high), at in zip(plane.limits, start, strict=True)))
    state = {
        "probe": settings.get("probe", point),
        "pins": settings.get("pins", Several(point, MOST_PINS)),
        "c": settings.get("c", CONFORMITY),
        "pair": settings.get("pair", PAIR),
        "background": settings.get("background", BACKGROUND),
    }
    return Scene(settings, plane, state)
