"""Raw conformity scores, one to a file. ``calibration`` turns any of them into a C in [0, 1]."""

from . import distance, ensemble, forest, lof, mahalanobis
from .score import Score, ScoreEstimator

__all__ = ["SCORES", "Score", "ScoreEstimator"]

SCORES: dict[str, Score] = {
    "distance": distance.SCORE,
    "mahalanobis": mahalanobis.SCORE,
    "lof": lof.SCORE,
    "isolation": forest.SCORE,
    "ensemble": ensemble.SCORE,
}
