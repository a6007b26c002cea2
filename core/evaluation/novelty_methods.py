"""The methods that the comparison runs. Each gives sets over the known classes, then UNKNOWN."""

import warnings
from typing import NamedTuple

import numpy as np
from sklearn.base import clone

from ..atypicality.operators import PAIRS, decide_on_bounds
from ..atypicality.scores.distance import NeighbourDistance
from ..belief.decisions import undominated
from ..classifiers.assessment import Assessment
from ..classifiers.cautious import CautiousClassifier, assess
from ..interruption import checkpoint


class Baseline(NamedTuple):
    name: str
    caption: str


BASELINES = {
    "idm": Baseline("Evidence alone", "It decides on what the model of evidence says, and ignores the conformity."),
    "rejection": Baseline(
        "Distance rejection",
        "It answers “unknown” alone beyond a distance from the data, and as the evidence alone within it.",
    ),
    "conformal-probability": Baseline(
        "Conformal, probability", "It keeps each class whose probability under the model is not unusually low."
    ),
    "conformal-distance": Baseline(
        "Conformal, distance", "It keeps each class whose three nearest rows are not unusually far away."
    ),
    "rejection-score": Baseline(
        "Rejection, same score",
        "It rejects by the operators' own conformity score, and so shows what they add to that score.",
    ),
}
METHODS = {key: method.name for key, method in (PAIRS | BASELINES).items()}
_CALIBRATED = 1 / 3


class Methods:
    """Every method, fitted on ``X`` and its classes' ``codes``, and asked about ``points``."""

    def __init__(
        self, model: CautiousClassifier, X: np.ndarray, codes: np.ndarray, points: np.ndarray, rng: np.random.Generator
    ) -> None:
        by_distance = clone(model).set_params(conformity="distance", calibration="score")
        self.own = self.by_distance = assess(clone(model).fit(X, codes), points)
        if model.conformity != "distance":
            self.by_distance = assess(clone(by_distance).fit(X, codes), points)
        self.evidence_alone = np.pad(undominated(*self.own.bounds.intervals()), [(0, 0), (0, 1)])

        held = hold_out(codes, _CALIBRATED, rng)
        self.least_conformal_level = 1 / (1 + int(held.sum()))  # the smallest p-value; below it no class is ruled out
        fitted = by_distance.fit(X[~held], codes[~held])
        rows = np.vstack([X[held], points])
        near = (NeighbourDistance().fit(X[~held & (codes == code)], codes) for code in fitted.classes_)
        self.p_by_probability = _p_values(1 - fitted.predict_proba(rows).round(12), codes[held])
        self.p_by_distance = _p_values(-np.column_stack([score.score_samples(rows) for score in near]), codes[held])

    def sets(self, share: float) -> dict[str, np.ndarray]:
        """Each method's sets, if it may flag this share."""
        checkpoint()
        return {
            **{key: self._revised(share, pair.operator, pair.rule) for key, pair in PAIRS.items()},
            "idm": self.evidence_alone,
            "rejection": self._rejected(self.by_distance, share),
            "rejection-score": self._rejected(self.own, share),
            "conformal-probability": _unknown_if_empty(self.p_by_probability > share),
            "conformal-distance": _unknown_if_empty(self.p_by_distance > share),
        }

    def _revised(self, share: float, operator: str, rule: str) -> np.ndarray:
        c = self.own.conformity_from(self.own.calibration.threshold(share, operator, rule))
        return decide_on_bounds(self.own.bounds, c, operator, rule)

    def _rejected(self, assessment: Assessment, share: float) -> np.ndarray:
        is_near = assessment.conformity_from(assessment.calibration.score_threshold(share)) == 1
        return _unknown_if_empty(self.evidence_alone[:, :-1] & is_near[:, None])


def hold_out(codes: np.ndarray, share: float, rng: np.random.Generator) -> np.ndarray:
    """A random mask over that share of each class, rounded down so that no class is held out whole."""
    held = np.zeros(len(codes), dtype=bool)
    for code in np.unique(codes):
        rows = np.flatnonzero(codes == code)
        held[rng.permutation(rows)[: int(share * len(rows) + 1e-9)]] = True
    return held


def _p_values(scores: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """Split conformal prediction by crepes. The first rows have these classes, and calibrate the others."""
    with warnings.catch_warnings():  # importing it changes the warning filters
        from crepes import ConformalClassifier

    checkpoint()
    ordinary = scores[np.arange(len(codes)), codes]
    # A p-value steps only at these scores. crepes takes long over each, so it is asked for the steps alone.
    steps = np.append(np.unique(ordinary), np.inf)
    p_at_step = ConformalClassifier().fit(ordinary).predict_p(steps[:, None], smoothing=False).ravel()
    return p_at_step[np.searchsorted(steps, scores[len(codes) :])]


def _unknown_if_empty(kept: np.ndarray) -> np.ndarray:
    return np.column_stack([kept, ~kept.any(axis=1)])
