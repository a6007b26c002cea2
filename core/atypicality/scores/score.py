"""What a conformity score is."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from ...description import Description


class ScoreEstimator(Protocol):
    """As scikit-learn's outlier detectors: ``score_samples`` is higher for more ordinary points."""

    def fit(self, X: np.ndarray, y: np.ndarray, /) -> object: ...

    def score_samples(self, X: np.ndarray, /) -> ArrayLike: ...


@dataclass(frozen=True, kw_only=True)
class Score(Description):
    """``estimator`` is built without arguments. The formula gives the strangeness, which is minus its score."""

    estimator: type[ScoreEstimator]
    most_live_features: int | None = None  # with more, it is too slow for a page that refits it many times
