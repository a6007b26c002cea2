"""Raw conformity scores, one to a file.

A score follows scikit-learn's outlier detectors: ``fit(X, y)``, then ``score_samples(X)``, which is
higher for more ordinary points. ``calibration`` turns any of them into a C in [0, 1].
"""

from .distance import NeighbourDistance
from .forest import Isolation
from .lof import LocalOutlier
from .mahalanobis import ClassMahalanobis

SCORES = {
    "distance": NeighbourDistance,
    "mahalanobis": ClassMahalanobis,
    "lof": LocalOutlier,
    "isolation": Isolation,
}
