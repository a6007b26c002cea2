"""From a raw score to the conformity C. The paper leaves this open; the method is Belief Lab's."""

from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.neighbors import NearestNeighbors

from ..belief.checks import as_numbers
from ..errors import InputError
from ..interruption import checkpoint
from .scores import SCORES
from .scores.distance import NeighbourDistance

_FOLDS = 5


class Conformity:
    """A score fitted on training data, with the values that it gives to held-out ordinary points.

    C is 1 up to the conformal quantile that at most ``share`` of ordinary points exceed. Beyond it
    C = 1 / (1 + z²), where z is the excess in units of the held-out scores' spread. A raw p-value
    would not do: it is uniform on ordinary points, and would call about half of them unknown.
    """

    def __init__(self, score: Any, X: np.ndarray, y: np.ndarray, seed: int, unit: float) -> None:
        """``X`` is in multiples of ``unit``. A user's own score may have a bandwidth, so it sees their units."""
        built_in = any(isinstance(score, described.estimator) for described in SCORES.values())
        self.unit = 1.0 if built_in else unit
        places, place = np.unique(X, axis=0, return_inverse=True)
        X = X * self.unit
        self.score = _fitted(score, X, y, seed)
        if len(places) == 1:
            self.ordinary, self.reach = np.sort(_strangeness(self.score, X)), 0.0
        else:
            # Duplicates share a fold, so that no point is scored against a copy of itself.
            fold = (np.random.default_rng(seed).permutation(len(places)) % _FOLDS)[place.ravel()]
            held_out = [
                _strangeness(_fitted(score, X[fold != k], y[fold != k], seed), X[fold == k]) for k in np.unique(fold)
            ]
            self.ordinary = np.sort(np.concatenate(held_out))
            self.reach = float(NearestNeighbors(n_neighbors=1).fit(places).kneighbors()[0].max())
        median, high = np.quantile(self.ordinary, [0.5, 0.9])
        # On a lattice all held-out scores are alike, and their size has to stand in for their spread.
        self.spread = max(high - median, 0.05 * abs(median)) or float(np.ptp(self.ordinary))

    def strangeness(self, X: np.ndarray, distances: np.ndarray) -> np.ndarray:
        """The raw score, higher for stranger points. ``distances`` are those to the nearest samples."""
        if isinstance(self.score, NeighbourDistance):
            return -self.score.from_distances(distances)
        return _strangeness(self.score, X * self.unit)

    def threshold(self, share: float) -> float:
        """The strangeness that at most ``share`` of ordinary points exceed, as far as their number tells."""
        n = len(self.ordinary)
        return float(self.ordinary[min(n, int(np.ceil((n + 1) * (1 - share)))) - 1])

    def by_score(self, strangeness: np.ndarray, share: float) -> np.ndarray:
        """The C that the score alone gives."""
        return _fade(strangeness - self.threshold(share), self.spread)

    def rescale(self, strangeness: np.ndarray, distances: np.ndarray, share: float) -> np.ndarray:
        by_score = self.by_score(strangeness, share)
        # Some scores level off away from the data, as the isolation forest's does. So C also fades
        # once a point is twice as far from the data as any training point is from the others.
        return np.minimum(by_score, _fade(distances[:, 0] - 2 * self.reach, self.reach))


def _fade(excess: np.ndarray, width: float) -> np.ndarray:
    with np.errstate(over="ignore"):
        return 1 / (1 + (np.maximum(excess, 0) / max(width, np.finfo(float).tiny)) ** 2)


def _fitted(score: Any, X: np.ndarray, y: np.ndarray, seed: int) -> Any:
    checkpoint()
    fresh = clone(score, safe=False)
    nested = fresh.get_params(deep=True).values() if isinstance(fresh, BaseEstimator) else []
    for part in [fresh, *nested]:
        if getattr(part, "random_state", 0) is None:
            part.random_state = seed
    fresh.fit(X, y)
    return fresh


def _strangeness(score: Any, X: np.ndarray) -> np.ndarray:
    values = as_numbers(score.score_samples(X), "The conformity score")
    if values.shape != (len(X),):
        raise InputError(f"The conformity score must give one number a row, not the shape {values.shape}.")
    return -values
