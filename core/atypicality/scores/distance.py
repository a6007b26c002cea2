"""The mean distance to the nearest training points."""

from typing import Self

import numpy as np
from sklearn.base import BaseEstimator

from ..neighbour_search import NearestNeighbors

N_NEAREST = 3


class NeighbourDistance(BaseEstimator):
    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.index_ = NearestNeighbors(n_neighbors=min(N_NEAREST, len(X))).fit(X)
        return self

    def score_samples(self, X: np.ndarray) -> np.ndarray:
        return self.from_distances(self.index_.kneighbors(X)[0])

    @staticmethod
    def from_distances(distances: np.ndarray) -> np.ndarray:
        """The score, from each point's sorted distances to its neighbours."""
        return -distances[:, :N_NEAREST].mean(axis=1)
