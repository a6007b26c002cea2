"""The mean of three class-aware scores. It is Belief Lab's extension, and docs/maths.md defines it."""

from typing import Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.covariance import ledoit_wolf_shrinkage

from ...data.scaling import offset_and_scale
from ...interruption import checkpoint
from ..neighbour_search import NearestNeighbors
from ..units import upper_spread
from .distance import N_NEAREST

_FARTHEST = 1e100  # in standard deviations; its square is still a float
_NEGLIGIBLE = 1e-9  # a deviation this small, in standard deviations, is rounding


class Whitening:
    """Undoes the covariance ``rows.T @ rows + ridge * I``, which is never built, as features may outnumber rows."""

    def __init__(self, rows: np.ndarray, ridge: float) -> None:
        _, lengths, self.axes = np.linalg.svd(rows, full_matrices=False)
        self.everywhere = ridge**-0.5
        self.along_axes = (lengths**2 + ridge) ** -0.5 - self.everywhere

    def __call__(self, X: np.ndarray) -> np.ndarray:
        return X * self.everywhere + (X @ self.axes.T * self.along_axes) @ self.axes


def _within_classes(residuals: np.ndarray) -> Whitening:
    """By the covariance that the classes share, shrunk as Ledoit and Wolf do, and by one row's worth at least."""
    n, variance = len(residuals), np.mean(residuals**2)
    if variance < _NEGLIGIBLE**2:
        return Whitening(residuals, 1.0)
    shrinkage = np.clip(ledoit_wolf_shrinkage(residuals, assume_centered=True), 1 / n, 1)
    return Whitening(residuals * np.sqrt((1 - shrinkage) / n), shrinkage * variance)


class KnownClass:
    """One class, where the shared covariance is the identity."""

    def __init__(self, members: np.ndarray) -> None:
        self.mean = members.mean(axis=0)
        imagined = members.shape[1] + 2  # samples of the shared covariance, which give a tiny class its shape
        total = len(members) + imagined
        self.whitening = Whitening((members - self.mean) / np.sqrt(total), imagined / total)
        self.index = NearestNeighbors(n_neighbors=min(N_NEAREST, len(members))).fit(members)
        self.size = len(members)

    def mahalanobis(self, points: np.ndarray) -> np.ndarray:
        return np.linalg.norm(self.whitening(points - self.mean), axis=1)

    def distance(self, points: np.ndarray) -> np.ndarray:
        return self.index.kneighbors(points)[0].mean(axis=1)

    def distance_among_members(self) -> np.ndarray:
        """Each member's distance to the others."""
        if self.size == 1:
            return np.array([np.inf])
        return self.index.kneighbors(n_neighbors=min(N_NEAREST, self.size - 1))[0].mean(axis=1)


class Ensemble(BaseEstimator):
    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.scale_ = offset_and_scale(X, "standard")[1]
        # Copies of a row would be each other's neighbours, and make the class look denser than it is.
        groups = [np.unique(X[y == label], axis=0) / self.scale_ for label in np.unique(y)]
        self.whitening_ = _within_classes(np.vstack([group - group.mean(axis=0) for group in groups]))
        groups = [self.whitening_(group) for group in groups]
        self.known_ = [KnownClass(group) for group in groups]
        owners = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
        usual = [part[np.isfinite(part)] for part in self._parts(np.vstack(groups), owners)]
        if len(owners) == len(groups):  # no sample has a classmate, so none shows what is usual within a class
            usual = [part[:0] for part in usual]
        self.centres_ = np.array([np.median(part) if len(part) else 0.0 for part in usual])
        self.spreads_ = np.array([upper_spread(part) if part.any() else 1.0 for part in usual])
        return self

    def score_samples(self, X: np.ndarray) -> np.ndarray:
        with np.errstate(over="ignore"):
            scaled = np.clip(X / self.scale_, -_FARTHEST, _FARTHEST)
        parts = self._parts(self.whitening_(scaled))
        return -((parts.T - self.centres_) / self.spreads_).mean(axis=1)

    def _parts(self, points: np.ndarray, owners: np.ndarray | None = None) -> np.ndarray:
        """One row a score. ``owners`` are the classes of points that are the training samples themselves."""
        nearest, second, mahalanobis = np.full((3, len(points)), np.inf)
        for k, known in enumerate(self.known_):
            checkpoint()
            distance = known.distance(points)
            if owners is not None:
                distance[owners == k] = known.distance_among_members()
            second = np.minimum(second, np.maximum(nearest, distance))
            nearest = np.minimum(nearest, distance)
            mahalanobis = np.minimum(mahalanobis, known.mahalanobis(points))
        mahalanobis[mahalanobis < _NEGLIGIBLE] = 0
        if len(self.known_) == 1:
            return np.array([nearest, mahalanobis])
        ratio = np.divide(nearest, second, out=np.ones(len(points)), where=second > 0)
        return np.array([nearest, mahalanobis, ratio])
