"""From a raw score to the conformity C. The paper leaves this open; the method is Belief Lab's."""

import numpy as np
from sklearn.base import clone

from ..belief.checks import as_numbers
from ..errors import InputError
from ..interruption import checkpoint
from .bounds import Bounds
from .neighbour_search import NearestNeighbors
from .operators import DECISION_RULES, OPERATORS
from .scores import ScoreEstimator
from .scores.distance import NeighbourDistance
from .units import upper_spread

CALIBRATIONS = {"score": "On the score", "decision": "On the decision"}
_FOLDS = 5
_LONELIEST = 100  # rows that are measured first, to rule out most others
_PAST_A_TIE = 1e-6  # in spreads; a tie keeps UNKNOWN, and on a lattice many points tie


class Folds:
    """The distinct rows of X, and the rows that each fold holds out. If all rows are equal, there is no fold."""

    def __init__(self, X: np.ndarray, seed: int) -> None:
        self.places, place = np.unique(X, axis=0, return_inverse=True)
        # Duplicates share a fold, so that no point is scored against a copy of itself.
        fold = (np.random.default_rng(seed).permutation(len(self.places)) % _FOLDS)[place.ravel()]
        self.held = [fold == k for k in np.unique(fold)] if len(self.places) > 1 else []


class Conformity:
    """A score fitted on training data, with the values that it gives to held-out ordinary points.

    C is 1 up to a threshold. Beyond it C = 1 / (1 + z²), where z is the excess in units of the held-out scores'
    spread. A raw p-value would not do: it is uniform on ordinary points, and would call about half of them unknown.
    """

    def __init__(
        self,
        score: ScoreEstimator,
        X: np.ndarray,
        y: np.ndarray,
        unit: float,
        folds: Folds,
        distances: list[np.ndarray],
        bounds: Bounds | None,
    ) -> None:
        """The score sees ``X`` times ``unit``.

        ``distances`` holds one array a fold: from each row that it holds out to the nearest of the other rows.
        ``bounds`` are what those other rows say of the held-out ones, for the first folds at least. Without them, the
        calibration is on the score.
        """
        self.unit, self._bounds = unit, bounds
        self._gaps = np.concatenate([of_fold[:, 0] for of_fold in distances] or [np.zeros(1)])
        self.widest_gap = _widest_gap(X, folds, self._gaps) if folds.held else 0.0
        X = X * unit
        self.score = _fitted(score, X, y)
        if not folds.held:
            scores = [_strangeness(self.score, X)]
        elif isinstance(score, NeighbourDistance):
            scores = [-score.from_distances(of_fold) for of_fold in distances]
        else:
            scores = [_strangeness(_fitted(score, X[~held], y[~held]), X[held]) for held in folds.held]
        self._held_out = np.concatenate(scores)
        self.ordinary = np.sort(self._held_out)
        self.spread = upper_spread(self.ordinary)
        self._limits: dict[tuple[str, str], np.ndarray] = {}

    def strangeness(self, X: np.ndarray, distances: np.ndarray) -> np.ndarray:
        """The raw score, higher for stranger points. ``distances`` are those to the nearest samples."""
        if isinstance(self.score, NeighbourDistance):
            return -self.score.from_distances(distances)
        return _strangeness(self.score, X * self.unit)

    def score_threshold(self, share: float) -> float:
        """The strangeness that at most ``share`` of ordinary points exceed, as far as their number tells."""
        return _conformal_quantile(self.ordinary, share)

    def threshold(self, share: float, operator: str, rule: str) -> float:
        """Where C must start to fall for at most ``share`` of the samples to be flagged, or as few as can be."""
        if self._bounds is None:
            return self.score_threshold(share)
        if (operator, rule) not in self._limits:
            self._limits[operator, rule] = np.sort(self._thresholds_with_unknown(self._bounds, operator, rule))
        limits = self._limits[operator, rule]
        avoidable = limits[np.isfinite(limits)]
        if not len(avoidable):
            return self.score_threshold(share)
        return min(_conformal_quantile(limits, share), float(avoidable[-1])) + _PAST_A_TIE * self.spread

    def by_score(self, strangeness: np.ndarray, threshold: float) -> np.ndarray:
        """The C that the score alone gives."""
        return _fade(strangeness - threshold, self.spread)

    def by_distance(self, gaps: np.ndarray) -> np.ndarray:
        """The most that C can be at these distances from the nearest sample.

        Some scores level off away from the data, as the isolation forest's does. So C also fades
        once a point is twice as far from the data as any training point is from the others.
        """
        return _fade(gaps - 2 * self.widest_gap, self.widest_gap)

    def _thresholds_with_unknown(self, bounds: Bounds, operator: str, rule: str) -> np.ndarray:
        """For each held-out sample, the highest threshold at which its answer holds UNKNOWN."""
        _, highest_c = DECISION_RULES[rule].ranges(OPERATORS[operator].along_c(bounds), len(bounds.frame))
        c, assessed = highest_c[:, -1], slice(len(highest_c))
        if np.isnan(c).all():  # a closed world, which takes the C of Cf2
            return self._thresholds_with_unknown(bounds, "cf2", "dominance")
        excess = self.spread * np.sqrt(1 / np.maximum(c, np.finfo(float).tiny) - 1)  # where by_score gives c
        always = self.by_distance(self._gaps[assessed]) <= c
        return np.where(always, np.inf, self._held_out[assessed] - excess)


def _conformal_quantile(rising: np.ndarray, share: float) -> float:
    n = len(rising)
    return float(rising[min(n, int(np.ceil((n + 1) * (1 - share)))) - 1])


def _widest_gap(X: np.ndarray, folds: Folds, at_most: np.ndarray) -> float:
    """The largest distance from a row to the nearest other place. It is never more than the row's fold found."""
    rows = np.concatenate([np.flatnonzero(held) for held in folds.held])
    index = NearestNeighbors(n_neighbors=2).fit(folds.places)  # the nearest is the row's own place
    widest = index.kneighbors(X[rows[np.argsort(at_most)[-_LONELIEST:]]])[0].max()
    rivals = rows[at_most > widest]
    return float(max(widest, index.kneighbors(X[rivals])[0].max()) if len(rivals) else widest)


def _fade(excess: np.ndarray, width: float) -> np.ndarray:
    with np.errstate(over="ignore"):
        return 1 / (1 + (np.maximum(excess, 0) / max(width, np.finfo(float).tiny)) ** 2)


def _fitted(score: ScoreEstimator, X: np.ndarray, y: np.ndarray) -> ScoreEstimator:
    checkpoint()
    fresh = clone(score, safe=False)
    fresh.fit(X, y)
    return fresh


def _strangeness(score: ScoreEstimator, X: np.ndarray) -> np.ndarray:
    values = as_numbers(score.score_samples(X), "The conformity score")
    if values.shape != (len(X),):
        raise InputError(f"The conformity score must give one number a row, not the shape {values.shape}.")
    return -values
