"""The distance to the closest class, in units of that class's own dispersion."""

from typing import Self

import numpy as np
from scipy.linalg import solve_triangular
from sklearn.base import BaseEstimator
from sklearn.covariance import oas

from ...data.scaling import offset_and_scale
from ...interruption import checkpoint

_RIDGE = 1e-6


class ClassMahalanobis(BaseEstimator):
    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.scale_ = offset_and_scale(X, "standard")[1]
        groups = [X[y == label] / self.scale_ for label in np.unique(y)]
        self.means_ = [group.mean(axis=0) for group in groups]
        residuals = np.vstack([group - mean for group, mean in zip(groups, self.means_, strict=True)])
        identity = np.eye(X.shape[1])
        pooled = oas(residuals, assume_centered=True)[0] if residuals.any() else identity
        self.roots_ = []
        for group, mean in zip(groups, self.means_, strict=True):
            # One imagined sample of the pooled covariance gives a tiny or flat class some extent.
            covariance = ((group - mean).T @ (group - mean) + pooled) / len(group)
            self.roots_.append(np.linalg.cholesky(covariance + _RIDGE * identity))
        return self

    def score_samples(self, X: np.ndarray) -> np.ndarray:
        scaled, closest = X / self.scale_, np.full(len(X), np.inf)
        for mean, root in zip(self.means_, self.roots_, strict=True):
            checkpoint()
            distances = np.linalg.norm(solve_triangular(root, (scaled - mean).T, lower=True), axis=0)
            closest = np.minimum(closest, distances)
        return -closest
