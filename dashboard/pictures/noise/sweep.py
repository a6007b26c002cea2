"""The sweep over levels of noise, packed for the browser. ``scene.js`` describes what arrives there."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core import Dataset, InputError
from core.belief import encode
from core.data import flat_view, ids_of, sample_rows, standardise
from core.rich_labels import DISSIMILARITIES, NoiseCurve, Trial, noise_curve, pulls, weights_by_level, with_refined
from dashboard.pictures.shared.palette import METHODS, looks
from dashboard.pictures.shared.payload import Bulk, listed, pack
from dashboard.settings.data_sources import Source, live_sample
from dashboard.settings.fields import Choice

METRIC = Choice(
    {
        "euclidean": "Euclidean",
        "cityblock": "Manhattan",
        "chebyshev": "Chebyshev",
        "cosine": "Cosine",
        "mahalanobis": "Mahalanobis",
    }
)

_MOST_DRAWN = 800
_PAIRS_DRAWN = 200
_RUNS = 100
_COLUMNS = ("mdrl", "noisy_labels", "kmeans", "truth", "global", "exact_only", "refined")  # in a download's order
_DISSIMILARITY_NAMES = {"jousselme": "Jousselme distance", "pignistic": "pignistic distance", "conflict": "conflict"}
_SET_ASIDE = (
    "Your own labels are set aside here: each row starts with its {start} as a hard label, and the noise blurs "
    "that. The page “Your data” gives the MDRL of your labels as they are."
)


def axis_title(metric: str, scaled: bool) -> str:
    title = f"Mean {METRIC.options[metric]} distance"
    return f"{title} ({'standardised' if scaled else 'own units'})"


@dataclass(frozen=True)
class Sweep:
    curve: NoiseCurve
    pulls: pd.DataFrame  # of the first draw, with one row a level
    bulk: Bulk
    set_aside: str  # what became of an upload's own labels, if the sweep does not start from them


def sweep(
    source: Source,
    target: Hashable,
    kind: str,
    metric: str,
    scaled: bool,
    seed: int,
    dissimilarity: str,
    refined: bool = False,
) -> Sweep:
    cost_of_pair = source.data.X.shape[1] ** (2 if metric == "mahalanobis" else 1)
    data, notes = live_sample(source, int(np.sqrt(3e9 / cost_of_pair)))
    if data.y.nunique() < 2:
        raise InputError("Label noise needs rows of at least two classes, and this dataset does not have them.")
    if (data.y == target).sum() < 2:
        raise InputError(
            f"The class “{target}” has fewer than two members, so it has no mean distance. Choose another."
        )
    X = standardise(data.X) if scaled else data.X
    trial = Trial(X, data.y, target, kind, seed, metric, DISSIMILARITIES[dissimilarity])
    curve, fate = noise_curve(trial, _RUNS), trial.first_draw()
    frame, codes = encode(data.y, source.data.labels.frame)
    pulled = pulls(X, weights_by_level(fate), codes == frame.index(target), metric)
    view, rows = flat_view(data.X, scaled), sample_rows(codes, _MOST_DRAWN)
    if len(rows) < len(codes):
        notes.append(f"The scatter shows {len(rows):,} of the {len(codes):,} rows that the curve uses.")
    sharpened = None
    if refined:
        curve, weights = with_refined(curve, trial)
        sharpened = (weights[:, rows] * 1000).round().astype(int)
    percent = (fate["noised_from"] * 100).round().astype(int).to_numpy()
    start = "most probable class" if source.data.y is None else "true class"
    own_labels_used = np.allclose(data.labels.pignistic()[np.arange(len(codes)), codes], 1, rtol=0, atol=1e-9)
    set_aside = "" if own_labels_used else _SET_ASIDE.format(start=start)
    content = {
        "start": "Every label is exact" if own_labels_used else f"Each row's {start} stands in for your label",
        "classes": [look._asdict() for look in looks(frame)],
        "target": frame.index(target),
        "lines": {key: line._asdict() for key, line in METHODS.items()},
        "axis": axis_title(metric, scaled),
        "measure": "distance" if metric == METRIC.default else f"{METRIC.options[metric]} distance",
        "dissimilarity": _DISSIMILARITY_NAMES[dissimilarity],
        "runs": {"mdrl": _runs(curve.draws), "refined": _runs(curve.refined_draws)},
        "estimates": {name: listed(values) for name, values in curve.estimates().filter(_COLUMNS).items()},
        "spread": listed(curve.spreads["mdrl"]),
        "drawn": listed(curve.first_draw),
        "truth": curve.truth,
        "global": curve.overall,
        "rows": len(codes),
        "noised": np.bincount(percent, minlength=101).cumsum(),
        "titles": [str(name) for name in view.columns],
        "idTitle": str(ids_of(data).name),
        "view": _view_caption(source.data),
        "points": {
            "id": ids_of(data)[rows].tolist(),
            "x": view.iloc[rows, 0].tolist(),
            "y": view.iloc[rows, 1].tolist(),
            "class": codes[rows],
            "from": percent[rows],
            "before": fate["weight_before"].to_numpy()[rows].tolist(),
            "after": fate["weight_after"].to_numpy()[rows].tolist(),
            "sharpened": sharpened,
        },
        "pairs": _some_pairs(len(rows), seed),
        "pulls": {name.replace(" ", "_"): listed(values) for name, values in pulled.items()},
        "outside": (curve.outside_band() * 100).round().astype(int),
        "notes": notes,
    }
    return Sweep(curve, pulled, pack(content), set_aside)


def _runs(count: int) -> str:
    return "in one run" if count == 1 else f"mean of {count} runs"


def _view_caption(data: Dataset) -> str:
    features = list(data.X.columns)
    shown = f"{len(features)} features, flattened" if len(features) > 2 else " and ".join(map(str, features))
    return f"{data.name}: {shown}" if data.name else shown


def _some_pairs(rows: int, seed: int) -> list[list[int]]:
    """An even sample of the pairs of rows, few enough to draw as lines."""
    pairs = np.column_stack(np.triu_indices(rows, 1))
    return np.random.default_rng(seed).choice(pairs, min(len(pairs), _PAIRS_DRAWN), replace=False).tolist()
