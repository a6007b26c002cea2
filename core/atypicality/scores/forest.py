"""The isolation forest: how few random cuts set a point apart."""

from typing import Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.ensemble import IsolationForest


class Isolation(BaseEstimator):
    def __init__(self, random_state: int | None = None) -> None:
        self.random_state = random_state

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.model_ = IsolationForest(n_estimators=50, random_state=self.random_state).fit(X)
        return self

    def score_samples(self, X: np.ndarray) -> np.ndarray:
        largest = np.finfo(np.float32).max  # trees work in single precision
        return self.model_.score_samples(np.clip(X, -largest, largest))
