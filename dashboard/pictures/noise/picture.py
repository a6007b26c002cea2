"""The settings of Label noise, and the picture that they give."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from dashboard.pictures.shared.fields import SEED, Choice, Flag, Number
from dashboard.pictures.shared.palette import METHODS
from dashboard.pictures.shared.payload import Picture
from dashboard.pictures.shared.settings import Settings
from dashboard.pictures.shared.sources import first_class

from .sweep import METRIC, Sweep, sweep

TITLE = "Label noise"
LEAD = "Drag the noise. MDRL, the mean distance for rich labels, is how spread out a class is."

KIND = Choice({"imprecision": "Imprecision", "ignorance": "Ignorance"})
DISSIMILARITY = Choice({"jousselme": "Jousselme (paper)", "pignistic": "Pignistic distance", "conflict": "Conflict"})
LEVEL = Number(0, 100, 30)
SCALED = Flag(True)
PARTS = ("data", "class", "kind", "baselines", "refined", "level", "curve", "weights", "pairs", "downloads")
LIVE = ("mdrl", "refined", "noisy labels", "kmeans", "truth", "global", "inside *", "reaching *")

HELP = {
    "kind": "Imprecision: a label becomes “its class or one other”. Ignorance: it becomes “any class”.",
    "dissimilarity": "A row weighs 1 minus the dissimilarity between its label and certainty in the class. "
    "With the pignistic distance that is its betting probability of the class; with conflict, its plausibility.",
    "baselines": "Noisy labels: put each row in its most probable (pignistic) class, breaking ties at random. "
    "K-means: ignore the labels, and take the cluster whose mean distance is closest to the truth.",
    "refined": "Belief Lab's extension: each vague label first leans towards the classes of the nearest rows, "
    "and the mean distance then uses these sharpened weights.",
    "scaled": "Give each feature mean 0 and variance 1, as the paper does.",
}


def _facts(found: Sweep, level: int) -> dict[str, Any]:
    estimates, errors = found.curve.estimates().iloc[level], found.curve.errors().iloc[level]
    return {
        "closer": METHODS[errors[["mdrl", "noisy_labels"]].idxmin()].name,
        **{key.replace("_", " "): float(value) for key, value in estimates.items()},
        **found.pulls.iloc[level].to_dict(),
    }


def movable(parts: Sequence[str], settings: Settings) -> set[str]:
    return {"level"} & set(parts)


def draw(settings: Settings) -> Picture:
    source = settings.source(reset=["class"])
    labels = {str(label): label for label in source.data.labels.frame}
    classes = Choice({name: name for name in labels}, first_class(source))
    target = labels[settings.select("class", "Class", classes, "class", width=160)]
    kind = settings.select("kind", "Noise", KIND, "kind", width=150, help=HELP["kind"])
    baselines = settings.toggle("baselines", "Baselines", Flag(), "baselines", help=HELP["baselines"])
    refined = settings.toggle("refined", "Refined MDRL", Flag(), "refined", help=HELP["refined"])
    with settings.tucked_away():
        metric = settings.select("metric", "Metric", METRIC)
        scaled = settings.toggle("scaled", "Standardise", SCALED, help=HELP["scaled"])
        about = HELP["dissimilarity"]
        dissimilarity = settings.select("dissimilarity", "Dissimilarity of labels", DISSIMILARITY, help=about)
        seed = settings.number("seed", "Seed", SEED)
        readouts = settings.toggle("readouts", "Show the results", Flag(True))
    level = settings.get("level", LEVEL)

    waiting = "Computing 100 random runs at 101 levels"
    found = settings.compute(sweep, waiting, source, target, kind, metric, scaled, seed, dissimilarity, refined)
    content = {"level": level, "kind": kind, "baselines": baselines, "readouts": readouts, "parts": settings.parts}
    return Picture("noise/noise.js", content, found.bulk, found.set_aside, partial(_facts, found, level))
