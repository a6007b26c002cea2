"""Whether the features, scaled the other way, would agree clearly better with the labels."""

import numpy as np
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ..interruption import checkpoint

_MOST_ASKED = 400  # rows of one fold
_LEAST_GAIN = 0.03


def scaling_advice(
    X: np.ndarray, hard: np.ndarray, folds: list[tuple[np.ndarray, np.ndarray]], n_neighbors: int, standardise: bool
) -> list[str]:
    """A note, if plain k-NN would gain over 3 points and over two standard errors. It uses no true class."""
    chosen, other = (_agreements(X, hard, folds, n_neighbors, scaled) for scaled in (standardise, not standardise))
    gains = other - chosen
    if gains.mean() <= max(_LEAST_GAIN, 2 * gains.std() / np.sqrt(len(gains))):
        return []
    return [
        f"Try turning “Standardise in each fold” {'off' if standardise else 'on'}. The nearest neighbours then agree "
        f"with {other.mean():.0%} of the labels, against {chosen.mean():.0%} now."
    ]


def _agreements(
    X: np.ndarray, hard: np.ndarray, folds: list[tuple[np.ndarray, np.ndarray]], n_neighbors: int, scaled: bool
) -> np.ndarray:
    agreements = []
    for train, test in folds:
        checkpoint()
        asked = test[:: 1 + len(test) // _MOST_ASKED]
        model = make_pipeline(StandardScaler(with_std=scaled), KNeighborsClassifier(n_neighbors, algorithm="brute"))
        agreements.append(model.fit(X[train], hard[train]).predict(X[asked]) == hard[asked])
    return np.concatenate(agreements).astype(float)
