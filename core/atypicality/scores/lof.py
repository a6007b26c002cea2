"""The local outlier factor: how much sparser a place is than its neighbours' places."""

from typing import Self

import numpy as np
from sklearn.base import BaseEstimator

from ..neighbour_search import LocalOutlierFactor


class LocalOutlier(BaseEstimator):
    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        distinct = np.unique(X, axis=0)  # a pile of duplicates would have an infinite density
        neighbours = min(20, len(distinct) - 1)
        self.model_ = LocalOutlierFactor(neighbours, novelty=True).fit(distinct) if neighbours else None
        return self

    def score_samples(self, X: np.ndarray) -> np.ndarray:
        # Around one lone point there is no density to compare with: every factor is the neutral 1.
        return self.model_.score_samples(X) if self.model_ else np.full(len(X), -1.0)
