"""Raw conformity scores, one to a file. ``calibration`` turns any of them into a C in [0, 1]."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike

from . import distance, ensemble, forest, lof, mahalanobis


class ScoreEstimator(Protocol):
    """As scikit-learn's outlier detectors: ``score_samples`` is higher for more ordinary points."""

    def fit(self, X: np.ndarray, y: np.ndarray, /) -> object: ...

    def score_samples(self, X: np.ndarray, /) -> ArrayLike: ...


class Score(NamedTuple):
    name: str
    estimator: type[ScoreEstimator]  # is built without arguments
    most_live_features: int | None = None  # with more, it is too slow for a page that refits it many times


SCORES: dict[str, Score] = {
    "distance": Score("Neighbour distance", distance.NeighbourDistance),
    "mahalanobis": Score("Class-wise Mahalanobis", mahalanobis.ClassMahalanobis, most_live_features=100),
    "lof": Score("Local outlier factor", lof.LocalOutlier),
    "isolation": Score("Isolation forest", forest.Isolation),
    "ensemble": Score("Ensemble", ensemble.Ensemble, most_live_features=100),
}
