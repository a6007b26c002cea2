"""The methods that the comparison runs. Each gives sets over the known classes, then UNKNOWN."""

import warnings
from collections.abc import Callable

import numpy as np
from sklearn.base import clone

from ..atypicality.bounds import undominated
from ..atypicality.operators import PAIRS, decide_on_bounds
from ..atypicality.scores.distance import NeighbourDistance
from ..classifiers.assessment import Assessment
from ..classifiers.cautious import CautiousClassifier, assess
from ..description import Description
from ..interruption import checkpoint

Answers = Callable[[float], dict[str, np.ndarray]]  # from the flagged share to each method's sets

BASELINES = {
    "idm": Description(
        name="Evidence alone",
        caption="It decides on what the model of evidence says, and ignores the conformity.",
        formula="interval dominance on m",
    ),
    "rejection": Description(
        name="Distance rejection",
        caption="It answers “unknown” alone beyond a distance from the data, and as the evidence alone within it.",
        formula="{ωᵤ} if C < 1, else interval dominance on m",
    ),
    "conformal-probability": Description(
        name="Conformal, probability",
        caption="It keeps each class whose probability under the model is not unusually low.",
        formula="keep ω if the p-value of 1 − BetP(ω) exceeds the level",
    ),
    "conformal-distance": Description(
        name="Conformal, distance",
        caption="It keeps each class whose three nearest rows are not unusually far away.",
        formula="keep ω if the p-value of the distance to ω exceeds the level",
    ),
    "rejection-score": Description(
        name="Rejection, same score",
        caption="It rejects by the operators' own conformity score, and so shows what they add to that score.",
        formula="{ωᵤ} if the score exceeds its quantile, else interval dominance on m",
    ),
}
METHODS = {
    **{key: pair.name for key, pair in PAIRS.items()},
    **{key: baseline.name for key, baseline in BASELINES.items()},
}
_CALIBRATED = 1 / 3
_ROWS_AT_ONCE = 4000


def hold_out(codes: np.ndarray, share: float, rng: np.random.Generator) -> np.ndarray:
    """A random mask over that share of each class, rounded down so that no class is held out whole."""
    held = np.zeros(len(codes), dtype=bool)
    for code in np.unique(codes):
        rows = np.flatnonzero(codes == code)
        held[rng.permutation(rows)[: int(share * len(rows) + 1e-9)]] = True
    return held


def credal(
    model: CautiousClassifier, X: np.ndarray, codes: np.ndarray, points: np.ndarray
) -> tuple[Answers, np.ndarray]:
    """The pairs; the evidence alone; and that replaced by {UNKNOWN} beyond a distance, or beyond the model's score.

    Also how many samples count at each point.
    """
    fitted = clone(model).fit(X, codes)
    assessments = distances = list(assess(fitted, points).blocks())
    if model.conformity != "distance":
        distances = list(assess(_by_distance(model).fit(X, codes), points).blocks())

    def decided(key: str, share: float) -> np.ndarray:
        pair, sets = PAIRS[key], []
        for block in assessments:
            checkpoint()
            c = block.conformity_from(block.fitted.threshold(share, pair.operator, pair.rule))
            sets.append(decide_on_bounds(block.bounds, c, pair.operator, pair.rule))
        return np.concatenate(sets)

    known = np.concatenate([undominated(*block.bounds.intervals()) for block in assessments])
    plain = np.column_stack([known, np.zeros(len(known), dtype=bool)])
    unknown = np.arange(plain.shape[1]) == plain.shape[1] - 1

    def rejected(blocks: list[Assessment], share: float) -> np.ndarray:
        far = np.concatenate([b.conformity_from(b.fitted.conformity.threshold(share)) < 1 for b in blocks])
        return np.where(far[:, None], unknown, plain)

    def answers(share: float) -> dict[str, np.ndarray]:
        sets = {key: decided(key, share) for key in PAIRS}
        return sets | {
            "idm": plain,
            "rejection": rejected(distances, share),
            "rejection-score": rejected(assessments, share),
        }

    return answers, np.concatenate([block.n_counted for block in assessments])


def conformal(
    model: CautiousClassifier, X: np.ndarray, codes: np.ndarray, points: np.ndarray, rng: np.random.Generator
) -> Answers:
    """Split conformal prediction by crepes, on two scores. An empty set is read as {UNKNOWN}."""
    with warnings.catch_warnings():  # importing it changes the warning filters
        from crepes import ConformalClassifier

    held = hold_out(codes, _CALIBRATED, rng)
    fitted = _by_distance(model).fit(X[~held], codes[~held])
    near = [NeighbourDistance().fit(X[~held & (codes == code)], codes) for code in fitted.classes_]
    scores = {
        "conformal-probability": lambda rows: 1 - fitted.predict_proba(rows).round(12),
        "conformal-distance": lambda rows: -np.column_stack([score.score_samples(rows) for score in near]),
    }
    p_values = {}
    for key, score in scores.items():
        checkpoint()
        ordinary = score(X[held])[np.arange(held.sum()), codes[held]]
        # A p-value steps only at these scores. crepes takes long over each, so it is asked for the steps alone.
        steps = np.append(np.unique(ordinary), np.inf)
        p_at_step = ConformalClassifier().fit(ordinary).predict_p(steps[:, None], smoothing=False).ravel()
        parts = []
        for start in range(0, len(points), _ROWS_AT_ONCE):
            checkpoint()
            parts.append(p_at_step[np.searchsorted(steps, score(points[start : start + _ROWS_AT_ONCE]))])
        p_values[key] = np.concatenate(parts)

    def answers(share: float) -> dict[str, np.ndarray]:
        return {key: np.column_stack([p > share, (p <= share).all(axis=1)]) for key, p in p_values.items()}

    return answers


def least_conformal_level(codes: np.ndarray) -> float:
    """The smallest p-value that these training rows allow. At a lower level no class is ever ruled out."""
    return 1 / (1 + int(hold_out(codes, _CALIBRATED, np.random.default_rng(0)).sum()))


def _by_distance(model: CautiousClassifier) -> CautiousClassifier:
    return clone(model).set_params(conformity="distance", calibration="score")
