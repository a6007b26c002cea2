"""From a raw score to the conformity C. The paper leaves this open; the method is Belief Lab's."""

from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, clone

from ..belief.checks import as_numbers
from ..errors import InputError
from ..interruption import checkpoint
from .neighbour_search import NearestNeighbors
from .scores import SCORES
from .scores.distance import NeighbourDistance
from .units import upper_spread

CALIBRATIONS = {"score": "On the score", "decision": "On the decision"}
_FOLDS = 5
_LONELIEST = 100  # rows that are measured first, to rule out most others


class Folds:
    """The distinct rows of X, and the rows that each fold holds out. If all rows are equal, there is no fold."""

    def __init__(self, X: np.ndarray, seed: int) -> None:
        self.places, place = np.unique(X, axis=0, return_inverse=True)
        # Duplicates share a fold, so that no point is scored against a copy of itself.
        fold = (np.random.default_rng(seed).permutation(len(self.places)) % _FOLDS)[place.ravel()]
        self.held = [fold == k for k in np.unique(fold)] if len(self.places) > 1 else []


class Conformity:
    """A score fitted on training data, with the values that it gives to held-out ordinary points.

    C is 1 up to a threshold: this class's own, or that of ``FalseAlarms``. Beyond it
    C = 1 / (1 + z²), where z is the excess in units of the held-out scores' spread. A raw p-value
    would not do: it is uniform on ordinary points, and would call about half of them unknown.
    """

    def __init__(
        self,
        score: Any,
        X: np.ndarray,
        y: np.ndarray,
        seed: int,
        unit: float,
        folds: Folds,
        distances: list[np.ndarray],
    ) -> None:
        """``X`` is in multiples of ``unit``. A user's own score may have a bandwidth, so it sees their units.

        ``distances`` holds one array a fold: from each row that it holds out to the nearest of the other rows.
        """
        built_in = any(isinstance(score, described.estimator) for described in SCORES.values())
        self.unit = 1.0 if built_in else unit
        self.widest_gap = _widest_gap(X, folds, distances) if folds.held else 0.0
        X = X * self.unit
        self.score = _fitted(score, X, y, seed)
        if not folds.held:
            scores = [_strangeness(self.score, X)]
        elif isinstance(score, NeighbourDistance):
            scores = [-score.from_distances(of_fold) for of_fold in distances]
        else:
            scores = [_strangeness(_fitted(score, X[~held], y[~held], seed), X[held]) for held in folds.held]
        self.held_out = np.concatenate(scores)  # fold after fold
        self.ordinary = np.sort(self.held_out)
        self.spread = upper_spread(self.ordinary)

    def strangeness(self, X: np.ndarray, distances: np.ndarray) -> np.ndarray:
        """The raw score, higher for stranger points. ``distances`` are those to the nearest samples."""
        if isinstance(self.score, NeighbourDistance):
            return -self.score.from_distances(distances)
        return _strangeness(self.score, X * self.unit)

    def threshold(self, share: float) -> float:
        """The strangeness that at most ``share`` of ordinary points exceed, as far as their number tells."""
        return conformal_quantile(self.ordinary, share)

    def by_score(self, strangeness: np.ndarray, threshold: float) -> np.ndarray:
        """The C that the score alone gives."""
        return _fade(strangeness - threshold, self.spread)

    def excess_at(self, c: np.ndarray) -> np.ndarray:
        """How far past the threshold the score alone gives ``c``."""
        return self.spread * np.sqrt(1 / np.maximum(c, np.finfo(float).tiny) - 1)

    def by_distance(self, gaps: np.ndarray) -> np.ndarray:
        """The most that C can be at these distances from the nearest sample.

        Some scores level off away from the data, as the isolation forest's does. So C also fades
        once a point is twice as far from the data as any training point is from the others.
        """
        return _fade(gaps - 2 * self.widest_gap, self.widest_gap)


def conformal_quantile(rising: np.ndarray, share: float) -> float:
    n = len(rising)
    return float(rising[min(n, int(np.ceil((n + 1) * (1 - share)))) - 1])


def _widest_gap(X: np.ndarray, folds: Folds, distances: list[np.ndarray]) -> float:
    """The largest distance from a row to the nearest other place. It is never more than the row's fold found."""
    rows = np.concatenate([np.flatnonzero(held) for held in folds.held])
    at_most = np.concatenate([of_fold[:, 0] for of_fold in distances])
    index = NearestNeighbors(n_neighbors=2).fit(folds.places)  # the nearest is the row's own place
    widest = index.kneighbors(X[rows[np.argsort(at_most)[-_LONELIEST:]]])[0].max()
    rivals = rows[at_most > widest]
    return float(max(widest, index.kneighbors(X[rivals])[0].max()) if len(rivals) else widest)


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
