"""The isolation forest: how few random cuts set a point apart."""

from typing import Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.ensemble import IsolationForest

from ..units import feature_units, for_trees


class Isolation(BaseEstimator):
    def __init__(self, random_state: int | None = None) -> None:
        self.random_state = random_state

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.units_ = feature_units(X)
        self.model_ = IsolationForest(n_estimators=50, random_state=self.random_state)
        self.model_.fit(for_trees(X, self.units_))
        return self

    def score_samples(self, X: np.ndarray) -> np.ndarray:
        return self.model_.score_samples(for_trees(X, self.units_))
