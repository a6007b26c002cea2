"""How far each training sample's word carries in evidential k-NN: the distance 1 / √γ."""

import numpy as np

from ..belief.mass import Mass
from ..rich_labels.mdrl import class_weights
from ..rich_labels.metrics import Distances
from ..rich_labels.pairwise import weighted_means

GAMMAS = ("mdrl", "evclass")

_MOST_EXACT_ROWS = 5000  # MDRL visits every pair
_ROWS_A_CLASS = 1000


def reaches(X: np.ndarray, labels: Mass, gamma: str | float = "mdrl", unit: float = 1.0) -> np.ndarray:
    """One for each row, in the units of ``X``, which is the user's features divided by ``unit``."""
    if not isinstance(gamma, str):
        return np.full(len(X), 1 / np.sqrt(float(gamma)) / unit)
    scales = labels.pignistic() @ class_scales(X, labels)
    return scales if gamma == "mdrl" else np.sqrt(scales / unit)


def class_scales(X: np.ndarray, labels: Mass) -> np.ndarray:
    """Each class's MDRL. Where that is NaN or 0, the mean distance between all rows, or failing that 1."""
    weights = np.column_stack([class_weights(labels), np.ones(len(X))])
    if len(X) <= _MOST_EXACT_ROWS:
        means = weighted_means(Distances(X, "euclidean"), weights)
    else:
        means = np.array([_sampled_mean(X, column) for column in weights.T])
    by_class, overall = means[:-1], means[-1]
    return np.where(by_class > 0, by_class, overall if overall > 0 else 1.0)


def _sampled_mean(X: np.ndarray, weights: np.ndarray) -> float:
    """From a fixed random sample of the rows that have weight, so that a rare class keeps all of its own."""
    rows = np.random.default_rng(0).permutation(np.flatnonzero(weights))[:_ROWS_A_CLASS]
    if len(rows) < 2:
        return np.nan
    return float(weighted_means(Distances(X[rows], "euclidean"), weights[rows, None])[0])
