"""The settings of Label noise, and the picture that they give."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from dashboard.pictures.shared.palette import METHODS
from dashboard.pictures.shared.payload import Picture
from dashboard.settings.addresses import Settings
from dashboard.settings.data_sources import DRAWING, first_class
from dashboard.settings.fields import SEED, Choice, Flag, Number

from .sweep import METRIC, Sweep, sweep

TITLE = "Label noise"
LEAD = "MDRL (mean distance for rich labels) estimates a class's spread."

KIND = Choice({"imprecision": "Imprecision", "ignorance": "Ignorance", "border": "Border (our extension)"})
DISSIMILARITY = Choice({"jousselme": "Jousselme (paper)", "pignistic": "Pignistic distance", "conflict": "Conflict"})
DETAIL = Choice({"weights": "Data", "pairs": "Pairs on a balance", "formula": "Formula"})
LEVEL = Number(0, 100, 30)
SCALED = Flag(True)
_SETTINGS = ("data", "class", "kind", "hesitation", "exact", "baselines", "refined", "level")
PARTS = (*_SETTINGS, "curve", *DETAIL.options, "downloads")
LIVE = ("mdrl", "refined", "noisy labels", "exact only", "kmeans", "truth", "global", "inside *", "reaching *")

HELP = {
    "kind": "Imprecision: a label becomes “its class or one other”. Ignorance: it becomes “any class”. "
    "Both pick rows at random. Border: the rows nearest to another class go first, and gain that class.",
    "dissimilarity": "A row weighs 1 minus the dissimilarity between its label and certainty in the class. "
    "With the pignistic distance that is its betting probability of the class; with conflict, its plausibility.",
    "refined": "Belief Lab's extension: each vague label leans towards the classes of the nearest rows, but only "
    "as far as those rows predict the labels.",
    "scaled": "Give each feature mean 0 and variance 1, as the paper does.",
}


def choose_refined(settings: Settings) -> bool:
    _read_guarded_as_refined(settings)
    return settings.toggle("refined", METHODS["refined"].name, Flag(), help=HELP["refined"])


def _read_guarded_as_refined(settings: Settings) -> None:
    """Stored links and lessons may ask for the refined curve as ``guarded``."""
    if settings.get("guarded", Flag()):
        settings.texts["refined"] = settings.texts.pop("guarded")
    del settings.read["guarded"]


def _facts(found: Sweep, level: int) -> dict[str, Any]:
    estimates, errors = found.curve.estimates().iloc[level], found.curve.errors().iloc[level]
    return {
        "level": level,
        "closer": METHODS[errors[["mdrl", "noisy_labels"]].idxmin()].name,
        **{key.replace("_", " "): float(value) for key, value in estimates.items()},
        **found.pulls.iloc[level].to_dict(),
    }


def movable(parts: Sequence[str], settings: Settings) -> set[str]:
    return {"level"} & set(parts)


def draw(settings: Settings) -> Picture:
    with settings.tucked_away("Settings"):
        shows_drawing = settings.texts.get("data") == DRAWING  # which starts in the units of its canvas
        source = settings.source(reset=["class", "scaled"] if shows_drawing else ["class"])
        labels = {str(label): label for label in source.data.labels.frame}
        classes = Choice({name: name for name in labels}, first_class(source))
        target = labels[settings.select("class", "Class", classes, "class", width=170)]
        kind = settings.select("kind", "Noise", KIND, "kind", width=170, help=HELP["kind"])
        metric = settings.select("metric", "Metric", METRIC)
        scaled = settings.toggle("scaled", "Standardise", SCALED, help=HELP["scaled"])
        about = HELP["dissimilarity"]
        dissimilarity = settings.select("dissimilarity", "Dissimilarity of labels", DISSIMILARITY, help=about)
        seed = settings.number("seed", "Seed", SEED)
        readouts = settings.toggle("readouts", "Show the results", Flag(True))
    baselines = settings.get("baselines", Flag())
    _read_guarded_as_refined(settings)
    refined = settings.get("refined", Flag())
    level, detail = settings.get("level", LEVEL), settings.get("detail", DETAIL)

    waiting = "Computing 100 random runs at 101 levels"
    found = settings.compute(sweep, waiting, source, target, kind, metric, scaled, seed, dissimilarity, refined)
    content = {
        "level": level,
        "kind": kind,
        "units": "standard deviations" if scaled else "own units",
        "baselines": baselines,
        "detail": detail,
        "readouts": readouts,
        "parts": settings.parts,
    }
    return Picture("noise/noise.js", content, found.bulk, found.set_aside, partial(_facts, found, level))
